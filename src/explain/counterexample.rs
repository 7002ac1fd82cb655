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
    /// The cases among which the failure first showed.
    pub origin: String,
    /// What is known of why the run ended as it did, such as the line that names the error.
    pub cause: Vec<String>,
    /// Where the solver crashed, as `sol.cpp:28`.
    pub place: Option<String>,
    /// The size of the wrong case's plain search.
    pub positions: u64,
    /// For a failure of time or memory, what the solver used for this input when it was let finish.
    pub needed: Option<Needed>,
    #[serde(skip)]
    pub(crate) open_cells: usize,
    #[serde(skip)]
    pub(crate) attachments: Vec<(&'static str, Vec<u8>)>,
    /// The line of `got`, from 0, that answers the wrong case.
    #[serde(skip)]
    pub(crate) wrong_line: Option<usize>,
    /// On the wrong case.
    #[serde(skip)]
    pub(crate) optimal_play: Play,
    /// The plan that the solver printed for it, as far as that can be read.
    #[serde(skip)]
    pub(crate) solvers_play: Option<Play>,
}

/// What a solver used when it was given far more than the limits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Needed {
    /// CPU time, or the time on the clock if it mostly waited.
    pub seconds: f64,
    /// Peak resident memory, if that can be measured.
    pub memory_bytes: Option<u64>,
}

impl Counterexample {
    /// What `gridjudge judge` saves of it, by extension: `in`, `ans`, `got`, `plan`, and others where they apply.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let texts = [("in", self.input.as_bytes()), ("ans", self.expected.as_bytes())];
        texts.into_iter().chain(self.attachments.iter().map(|(extension, bytes)| (*extension, &bytes[..])))
    }
}
