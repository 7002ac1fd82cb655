//! Property checks that compare each puzzle's fast engine with the simple reference engine. Their answers, plans,
//! counts of positions and single moves must agree, on every SIMD instruction set that the processor has.

use super::{Trial, small_budget};
use crate::base::Budget;
use crate::model::{Answer, Measure, Puzzle, Status, length, mirrors, varied};
use crate::solve::Search;
use crate::solve::plain::explore;
use crate::solve::replay::wins;
use fearless_simd::Level;
use std::cell::RefCell;

/// The checks that need the internals of one puzzle's fast engine, which each puzzle implements separately.
pub trait FastPaths: Puzzle {
    /// A search for each instruction set. They are reused from trial to trial, so that state left over from an
    /// earlier board causes a failure.
    fn searches() -> &'static std::thread::LocalKey<RefCell<Vec<Search<Self>>>>;
    /// Checks each way to an answer that the engine might choose, and each pruning, on its own.
    fn check_each_path(&self, scratch: &mut Self::Scratch, answer: Answer);
    /// Checks that the engine sees the same as the reference at this position.
    fn check_position(&self, scratch: &mut Self::Scratch, position: &Self::Position, moves_made: usize);
}

/// The instruction sets that this processor has.
pub fn levels() -> impl Iterator<Item = Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        Some(Level::baseline()),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten()
}

pub fn at_each_level<P: Puzzle>() -> RefCell<Vec<Search<P>>> {
    RefCell::new(levels().map(Search::at_level).collect())
}

/// Checks that answers, plans and counts of positions agree on every instruction set. Returns the number of
/// boards that were small enough to compare.
pub fn fast_matches_reference<P: FastPaths>(trial: &Trial<P>) -> usize {
    trial.boards.iter().filter(|&board| compare(board, small_budget::<P>())).count()
}

/// Like [`fast_matches_reference`], on the one instruction set that the trial's first choice picks, and for the
/// boards that fit `budget`.
pub fn fast_matches_reference_at_one_level<P: FastPaths>(trial: &Trial<P>, budget: Budget) {
    for_each_board(trial, |search, board| _ = compare_with(std::slice::from_mut(search), board, budget));
}

fn for_each_board<P: FastPaths>(trial: &Trial<P>, check: impl Fn(&mut Search<P>, &P)) {
    P::searches().with_borrow_mut(|searches| {
        let level = trial.choices.first().map_or(0, |&choice| usize::from(choice) % searches.len());
        trial.boards.iter().for_each(|board| check(&mut searches[level], board));
    });
}

/// Compares the engines on one board. Returns false, with nothing compared, if the reference needs more than `budget`.
pub fn compare<P: FastPaths>(board: &P, budget: Budget) -> bool {
    P::searches().with_borrow_mut(|searches| compare_with(searches, board, budget))
}

fn compare_with<P: FastPaths>(searches: &mut [Search<P>], board: &P, budget: Budget) -> bool {
    let Ok(found) = explore(board, budget) else { return false };
    let answer = length(found.plan.as_deref());
    let positions =
        found.seen.values().filter(|arrival| answer.is_none_or(|answer| arrival.depth < answer)).count();
    assert!(found.plan.is_none_or(|plan| wins(board, &plan)), "the reference's plan does not win{board:?}");
    for search in searches {
        assert_finds(search, board, answer);
        assert_eq!(
            search.measure(board, positions),
            Some(Measure { answer, positions }),
            "counts differ{board:?}"
        );
        assert_eq!(search.measure(board, positions - 1), None, "a count passes its cap{board:?}");
    }
    true
}

fn assert_finds<P: FastPaths>(search: &mut Search<P>, board: &P, answer: Answer) {
    assert_eq!(search.answer(board), Ok(answer), "the answers differ{board:?}");
    let plan = search.plan(board).expect("the default budget is ample");
    assert_eq!(length(plan.as_deref()), answer, "the plan has another length{board:?}");
    assert!(plan.is_none_or(|plan| wins(board, &plan)), "the plan does not win{board:?}");
    board.check_each_path(&mut search.scratch, answer);
}

/// The pruned searches find the answer of the unpruned one, on the board and on a mirrored or shifted copy.
/// The reference only replays the plans, so in the same time this reaches larger searches.
pub fn fast_searches_agree<P: FastPaths>(trial: &Trial<P>, most_positions: usize) {
    for_each_board(trial, |search, board| {
        let Some(Measure { answer, .. }) = search.measure(board, most_positions) else { return };
        assert_finds(search, board, answer);
        let image = varied(board, &mut &trial.choices[..]);
        assert_eq!(search.answer(&image), Ok(answer), "{board:?}differs from{image:?}");
    });
}

/// The positions of a game whose moves are picked by `choices`, each with the number of moves made so far. A move
/// that is illegal or ends the game is skipped.
fn play<P: Puzzle>(board: &P, choices: &[u8]) -> Vec<(P::Position, usize)> {
    let mut positions = vec![(board.start(), 0)];
    for &choice in choices.iter().take(40) {
        let position = &positions[positions.len() - 1].0;
        let moves: Vec<_> = board.moves(position).collect();
        let played = board.play(position, moves[usize::from(choice) % moves.len()]);
        if played.status == Status::Playing {
            positions.push((played.position, positions.len()));
        }
    }
    positions
}

/// The engines agree at each position of a play, on each instruction set in turn.
pub fn fast_matches_reference_move_by_move<P: FastPaths>(trial: &Trial<P>) {
    P::searches().with_borrow_mut(|searches| {
        for board in &trial.boards {
            for (position, moves_made) in play(board, &trial.choices) {
                let level = moves_made % searches.len();
                board.check_position(&mut searches[level].scratch, &position, moves_made);
            }
        }
    });
}

/// Checks that the engines agree at the last position of a play. A fuzzer reaches the earlier positions by
/// dropping choices.
pub fn fast_matches_reference_after_a_play<P: FastPaths>(trial: &Trial<P>) {
    for_each_board(trial, |search, board| {
        let choices = trial.choices.get(1..).unwrap_or_default();
        let (position, moves_made) = play(board, choices).pop().expect("a play has a start");
        board.check_position(&mut search.scratch, &position, moves_made);
    });
}

/// Mirroring or shifting a board changes neither its answer nor the size of its search.
pub fn mirrors_keep_the_answer<P: FastPaths>(trial: &Trial<P>) {
    P::searches().with_borrow_mut(|searches| {
        for board in &trial.boards {
            let Some(measure) = searches[0].measure(board, 20_000) else { continue };
            for image in mirrors(board).iter().chain([&varied(board, &mut &trial.choices[..])]) {
                assert_eq!(
                    searches[0].measure(image, 20_000),
                    Some(measure),
                    "{board:?}differs from{image:?}"
                );
                assert_eq!(searches[0].answer(image), Ok(measure.answer), "{board:?}differs from{image:?}");
            }
        }
    });
}
