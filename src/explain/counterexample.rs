//! Defines `Counterexample`, the part of a report that shows a failure: the input file, the right output, what the
//! solver printed, and why that is wrong. It is plain data, which is printed, saved and serialised to JSON.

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
    /// The solver's output, with control characters and bytes that are not UTF-8 escaped. A long one is cut.
    pub got: String,
    /// The number of cases in `input`.
    pub cases: u64,
    /// The first wrong case, from 1. If the solver did not finish, the last case.
    pub case: u64,
    /// What went wrong, in words.
    pub reason: String,
    /// The end of the solver's standard error, escaped like `got`.
    pub standard_error: String,
    /// The name of the input file in which the failure first showed.
    pub origin: String,
    /// What is known of why the run ended as it did, such as the line that names the error.
    pub cause: Vec<String>,
    /// The source line at which the solver crashed, such as `sol.cpp:28`.
    pub place: Option<String>,
    /// The number of positions that a plain breadth-first search of the wrong case visits.
    pub positions: u64,
    /// For a TLE or an MLE, what the solver used on this input when it was allowed to finish.
    pub needed: Option<Needed>,
    #[serde(skip)]
    pub(crate) open_cells: usize,
    #[serde(skip)]
    pub(crate) attachments: Vec<(&'static str, Vec<u8>)>,
    /// The line of `got`, from 0, that answers the wrong case.
    #[serde(skip)]
    pub(crate) wrong_line: Option<usize>,
    /// A shortest plan for the wrong case, played out.
    #[serde(skip)]
    pub(crate) optimal_play: Play,
    /// The plan that the solver printed for the wrong case, played out as far as it can be read.
    #[serde(skip)]
    pub(crate) solvers_play: Option<Play>,
}

/// What a solver used when it was given far more than the time limit and the memory limit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Needed {
    /// CPU time, or wall time if the solver mostly waited.
    pub seconds: f64,
    /// Peak resident memory, if that can be measured.
    pub memory_bytes: Option<u64>,
}

impl Counterexample {
    /// The files that `gridjudge judge` saves for this failure, each with its extension: `in`, `ans`, `got`, `plan`,
    /// and others where they apply.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let texts = [("in", self.input.as_bytes()), ("ans", self.expected.as_bytes())];
        texts.into_iter().chain(self.attachments.iter().map(|(extension, bytes)| (*extension, &bytes[..])))
    }
}
