//! Tests the public type `Position`, a game in progress, on generated boards. The outcome of each move and the
//! number of moves left to win must match an independent breadth-first search in this file.

use gridjudge::properties::inside::{Class, Game, Generator, MIXED};
use gridjudge::{Budget, Drawing, Position, Puzzle, Search, Status};
use std::collections::HashSet;

crate::for_both!(each_move_has_the_references_outcome_and_distance);

/// The fewest moves that win, by the reference's rules alone.
fn distance<P: Game>(board: &P, start: P::Position) -> Option<u32> {
    let (mut seen, mut level) = (HashSet::from([start.clone()]), vec![start]);
    for moves in 1.. {
        let tried = level.iter().flat_map(|at| board.moves(at).map(move |chosen| board.play(at, chosen)));
        let tried = Vec::from_iter(tried);
        if tried.iter().any(|played| played.status == Status::Won) {
            return Some(moves);
        }
        let going_on = tried.into_iter().filter(|played| played.status == Status::Playing);
        level = going_on.map(|played| played.position).filter(|at| seen.insert(at.clone())).collect();
        if level.is_empty() {
            break;
        }
    }
    None
}

fn each_move_has_the_references_outcome_and_distance<P: Puzzle>() {
    let (generator, search, budget) =
        (Generator::<P>::new(5010, Class::Extended, MIXED), &mut Search::new(), Budget::default());
    let cases = (0..).flat_map(|number| Vec::from_iter(generator.group(search, number).take(5)));
    let mut answers = HashSet::new();
    for (number, case) in cases.filter(|case| case.positions < 1000).take(300).enumerate() {
        // A few moves lead away from the start, so that the robot faces every way.
        let board = &case.board;
        let (mut position, mut pieces) = (Position::start(board), board.start());
        for turn in 0..number % 5 {
            let Some(&chosen) = position.moves().iter().cycle().nth(number / 5 * (turn + 1)) else { break };
            if let Some(after) = position.step(chosen).after {
                (position, pieces) = (after, board.play(&pieces, chosen).position);
            }
        }
        let drawing = Drawing::<P>::parse(position.to_string()).unwrap();
        assert_eq!(drawing.position().rows(), position.rows());

        let (fewest, plan) = (distance(board, pieces.clone()), position.plan(budget).unwrap());
        assert_eq!(
            [position.remaining(budget), drawing.position().remaining(budget)],
            [Ok(fewest); 2],
            "{position:?}"
        );
        assert_eq!(plan.as_ref().map(|plan| plan.len() as u32), fewest, "{position:?}");
        if let Some((last, lead)) = plan.as_deref().and_then(<[_]>::split_last) {
            let before_last =
                lead.iter().fold(position.clone(), |at, &chosen| at.step(chosen).after.unwrap());
            assert_eq!(before_last.step(*last).status, Status::Won);
        }

        let outlook = gridjudge::properties::inside::Outlook::new(&position, Status::Playing, true, budget);
        let listed =
            outlook.choices.iter().flatten().map(|it| (it.chosen.clone(), it.status, it.remaining.unwrap()));
        let expected = board.moves(&pieces).filter_map(|chosen| {
            let played = board.play(&pieces, chosen);
            let after = match played.status {
                Status::Playing => distance(board, played.position),
                Status::Won => Some(0),
                Status::Lost => None,
                _ => return None,
            };
            Some((chosen.to_string(), played.status, after))
        });
        assert_eq!(Vec::from_iter(listed), Vec::from_iter(expected), "{position:?}");
        answers.insert(fewest);
    }
    assert!(answers.contains(&None) && answers.len() > 8, "{answers:?}");
}
