//! Decides whether a solver behaves like a known misreading of the rules on some boards, though not on all.
//!
//! The report cannot name that bug, since the solver is right on some boards where the misreading is wrong. But where
//! the solver is wrong, it prints what the misreading would, so the report can offer the misreading as a guess.

use super::thresholds::{ENOUGH, MOSTLY, SOMETIMES, TINY_SEARCH};
use crate::explain::catalogue::{KnownBug, matches, said_by};
use crate::explain::claim::Share;
use crate::explain::log::{Log, Sample, Seen};
use crate::model::Puzzle;
use std::slice;

/// A misreading is compared with the solver on about this many boards of each sort.
const WITNESSES: usize = 24;

/// Picks up to about `WITNESSES` boards with tiny searches, evenly spaced among the given ones.
pub fn spread<'a, P: Puzzle>(boards: impl Iterator<Item = Seen<'a, P>>) -> Vec<Seen<'a, P>> {
    let tiny = Vec::from_iter(boards.filter(|seen| seen.case.positions <= TINY_SEARCH));
    let stride = tiny.len() / WITNESSES + 1;
    tiny.into_iter().step_by(stride).collect()
}

pub fn is_like<P: Puzzle>(log: &Log<P>, bug: &KnownBug<P>, flavour: usize) -> bool {
    let is_given = |seen: &Seen<'_, P>| {
        let said = said_by(&[(bug, flavour)], slice::from_ref(seen.case));
        said.is_some_and(|said| matches(&said, seen.reply.word.as_slice()))
    };
    let wrong = spread(log.legal().filter(|seen| seen.fails));
    let given = wrong.iter().filter(|seen| is_given(seen)).count();
    if given < ENOUGH || (given as f64) < MOSTLY * wrong.len() as f64 {
        return false;
    }
    // A misreading that gets most boards wrong would fit any failures. So it must get few of the survey's boards wrong,
    // and the solver must fail on a fair share of those few.
    let survey = log.sample(Sample::Survey).filter(|seen| seen.case.positions <= TINY_SEARCH);
    let spoilt: Share =
        survey.clone().filter(|seen| seen.fails == is_given(seen)).map(|it| it.fails).collect();
    spoilt.all as f64 <= SOMETIMES * survey.count() as f64 && spoilt.rate() >= SOMETIMES
}
