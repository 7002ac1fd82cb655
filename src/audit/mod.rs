//! Finds the gaps in a user's test data, for the `audit` command. It simulates each wrong solver of the catalogue of
//! known bugs on the tests. For each one that would pass them all, it offers a small input file that catches it.

pub mod solution;

use crate::cases::suite::Suite;
use crate::cases::{Case, TestFile, answers_of, input_of};
use crate::explain::Diagnosis;
use crate::explain::catalogue::{KnownBug, known_bugs};
use crate::model::{Class, Puzzle};
use crate::solve::workers::Workers;
use std::slice;

/// Misreadings are not simulated on a case with more positions than this, where each would take seconds.
pub const MOST_PLAYED: usize = 50_000;

/// A wrong solver that passes every test, and a small test that it would fail.
#[derive(serde::Serialize)]
pub struct Gap {
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    pub input: String,
    pub answers: String,
}

/// The gaps in `tests`, and how many wrong solvers were tried.
pub fn gaps<P: Puzzle>(tests: &[TestFile<P>], workers: &Workers<P>) -> (Vec<Gap>, usize) {
    let mut singles: Vec<&Case<P>> =
        tests.iter().flat_map(|test| &test.cases).filter(|case| case.positions <= MOST_PLAYED).collect();
    singles.sort_by_key(|case| case.positions);
    let is_caught = |bug: &KnownBug<P>, flavour| {
        let catches = |file: &[Case<P>]| bug.fails(flavour, file) == Some(true);
        if bug.is_slip() {
            tests.iter().any(|test| !test.cases.is_empty() && catches(&test.cases))
        } else {
            singles.iter().any(|case| catches(slice::from_ref(case)))
        }
    };
    let (known_bugs, mut probes) = (known_bugs::<P>(Class::Contest), Suite::<P>::new(Class::Contest).probes);
    probes.sort_by_key(|case| case.board.weight());
    let gaps = workers.map(&known_bugs, |_, bug| {
        let open: Vec<usize> = (0..bug.flavours).filter(|&flavour| !is_caught(bug, flavour)).collect();
        let caught =
            |file: &[Case<P>]| open.iter().filter(|&&flavour| bug.fails(flavour, file) == Some(true)).count();
        // Offer the input file that catches the most of the remaining flavours. It has one case if that will do,
        // and two for a bug that shows only in a sequence of cases.
        let mut best = (0, &probes[..0]);
        for file in probes.chunks(1).chain(probes.windows(2).filter(|_| bug.is_slip())) {
            if best.0 == open.len() {
                break;
            }
            best = std::cmp::max_by_key((caught(file), file), best, |&(count, _)| count);
        }
        (!open.is_empty()).then(|| Gap {
            diagnosis: bug.diagnosis(),
            input: input_of(best.1),
            answers: answers_of(best.1),
        })
    });
    (gaps.into_iter().flatten().collect(), known_bugs.len())
}
