//! A failure as plain data.

use crate::solve::play::Play;
use serde::Serialize;

/// An input file on which the solver fails. It prints with its input ready to paste.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The whole input file.
    pub input: String,
    /// A right output file.
    pub expected: String,
    /// The solver's output, with control characters and bytes that are not UTF-8 escaped.
    pub got: String,
    /// The number of cases in `input`.
    pub cases: u64,
    /// The first wrong case, from 1. If the solver did not finish, the last case.
    pub case: u64,
    /// What went wrong, in words.
    pub reason: String,
    /// The end of the solver's standard error, escaped like `got`.
    pub standard_error: String,
    /// The cases among which the failure first showed.
    pub origin: String,
    #[serde(skip)]
    pub(crate) raw_output: Vec<u8>,
    /// On the wrong case.
    #[serde(skip)]
    pub(crate) optimal_play: Play,
    /// The plan that the solver printed for it, as far as that can be read.
    #[serde(skip)]
    pub(crate) solvers_play: Option<Play>,
}

/// A known bug that explains the solver's answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Its name in the catalogue, such as `pig-eats-one`.
    pub name: &'static str,
    /// The rule that it misreads. `None` for a slip that misreads none.
    pub rule: Option<&'static str>,
    /// The failure as a sentence.
    pub text: String,
}
