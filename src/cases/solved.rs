//! Looks up the precomputed solutions of the built-in hard cases that are slow to solve, so that `judge` need not
//! search them on every run.
//!
//! `tests/tools/data.rs` writes the list with the fast engine, and a test checks that the engine still agrees with it.

use crate::base::joined;
use crate::model::{Measure, Puzzle, case_text};

/// How a board's line begins: its rows, with `/` between them.
pub fn key<P: Puzzle>(board: &P) -> String {
    joined(case_text(board).split_whitespace(), "/") + " "
}

/// The board's answer and size of search, with a shortest plan, if it is in the list.
pub fn look_up<P: Puzzle>(board: &P) -> Option<(Measure, Vec<P::Move>)> {
    let key = (!P::TEXTS.solved.is_empty()).then(|| key(board))?;
    let mut words = P::TEXTS.solved.lines().find_map(|line| line.strip_prefix(&key))?.split(' ');
    let (positions, answer) = (words.next()?.parse().ok()?, words.next()?.parse().ok());
    Some((Measure { answer, positions }, words.map(|word| word.parse().ok()).collect::<Option<_>>()?))
}
