//! Tests `hunt`, the search for the hardest boards. Its backward search must find the hardest placement of the
//! animals, and a short hunt must reach hard boards. The record boards in `spec/records/` must have the figures
//! that the manual gives.

use gridjudge::properties::inside::{Case, Class, Game, Generator, Goal, Hunter, Material, Seeded};
use gridjudge::verify::Verifier;
use gridjudge::{Puzzle, Search, nut::Forest, parse, robot::Maze};
use std::sync::atomic::Ordering::Relaxed;

/// The longest answer among all settled placements of the squirrel, three pigs and at most one mouse.
fn longest_by_trying_all(forest: &Forest) -> Option<u32> {
    let mut placements = vec![forest.to_string().replace(['S', 'M', 'P'], ".")];
    for animal in ["S", "P", "P", "P", "M"] {
        let place = |board: &String| {
            Vec::from_iter(
                board.match_indices('.').map(|(at, _)| [&board[..at], animal, &board[at + 1..]].concat()),
            )
        };
        let with: Vec<String> = placements.iter().flat_map(place).collect();
        placements = if animal == "M" { [placements, with].concat() } else { with };
        placements.sort();
        placements.dedup();
    }
    let boards = placements
        .iter()
        .filter_map(|text| parse::<Forest>(text).ok()?.pop())
        .filter(|board| !board.is_unsettled());
    let mut search = Search::new();
    boards.filter_map(|board| search.answer(&board).unwrap()).max()
}

#[test]
#[ignore = "slow"]
fn a_guess_is_the_hardest_placement_on_its_terrain() {
    let (mut next_guess, dice, mut compared) =
        ((Forest::HUNT.guesser)(Goal::Moves, None), &mut Seeded::new(1, 0), 0);
    for case in Generator::<Forest>::new(1, Class::Contest, "cramped")
        .cases(&mut Search::new())
        .filter(|case| (9..14).contains(&case.board.to_string().matches(['.', 'S', 'M', 'P']).count()))
        .take(100)
    {
        if let Some(guess) = next_guess(&case.board, dice) {
            assert_eq!(Search::new().answer(&guess).unwrap(), longest_by_trying_all(&guess), "{guess:?}");
            compared += 1;
        }
    }
    assert!(compared > 30);
}

fn best<P: Puzzle>(hunter: Hunter<P>, guesses: u64) -> usize {
    hunter.work(0, || hunter.guesses.load(Relaxed) >= guesses || hunter.is_finished());
    hunter.best().unwrap().0
}

#[test]
#[ignore = "slow"]
fn a_short_hunt_gets_far_and_keeps_its_class() {
    assert_eq!(best(Hunter::<Forest>::new(Goal::Moves, false, 1), 5000), 30);
    assert!(best(Hunter::<Forest>::new(Goal::Moves, true, 1), 2000) > 30);
    assert!(best(Hunter::<Forest>::new(Goal::States, false, 1), 300) > 5000);
    assert!(best(Hunter::<Maze>::new(Goal::Moves, false, 1), 2000) > 12_000);
    assert!(best(Hunter::<Maze>::new(Goal::States, false, 1), 10) > 39_000);
}

#[test]
#[ignore = "slow"]
fn the_records_are_proved_by_the_certificate_checker() {
    fn proved<P: Puzzle>(input: &str) -> (i64, usize, Vec<String>) {
        let (verifier, mut certificate) = (Verifier::<P>::new(), Vec::new());
        verifier.certify(input.as_bytes(), &mut certificate).unwrap();
        let board = parse::<P>(input).unwrap().remove(0);
        let case = Case::new(board, &mut Search::new(), Class::Extended, usize::MAX);
        let problems = verifier.validate(input.as_bytes()).unwrap().problems;
        (
            verifier.check_certificate(input.as_bytes(), &certificate[..]).unwrap().answers[0],
            case.unwrap().positions,
            problems.into_iter().map(|it| it.message).collect(),
        )
    }
    let records = [
        ("nut-moves.in", proved::<Forest>(include_str!("../../spec/records/nut-moves.in"))),
        ("nut-states.in", proved::<Forest>(include_str!("../../spec/records/nut-states.in"))),
        ("robot-moves.in", proved::<Maze>(include_str!("../../spec/records/robot-moves.in"))),
        ("robot-states.in", proved::<Maze>(include_str!("../../spec/records/robot-states.in"))),
    ];
    let manual = include_str!("../../spec/hunting.md").replace(',', "");
    for (name, (answer, positions, problems)) in records {
        let row = format!("(records/{name}) | {answer} | {positions} |");
        assert!(manual.contains(&row), "spec/hunting.md needs {row}");
        let too_long = format!("{answer} moves are needed; the statement promises at most 30");
        assert_eq!(problems, Vec::from_iter((name == "nut-moves.in").then_some(too_long)));
    }
}
