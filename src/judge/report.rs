//! The result of a campaign. With serde it is the JSON that `judge --json` prints.

use super::Judge;
use super::tally::Tally;
use crate::explain::{Counterexample, Diagnosis, Explanation};
use crate::model::{Class, Puzzle};
use crate::run::{RuleScore, Stop, Verdict};
use serde::Serialize;

/// What a campaign found. It prints as the text that `gridjudge judge` shows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    version: u32,
    /// `nut` or `robot`.
    pub puzzle: &'static str,
    /// The verdict.
    pub verdict: Verdict,
    /// Whether the failure did not repeat when the same file was sent again.
    pub flaky: bool,
    /// The seed of the generated cases.
    pub seed: u64,
    /// Whether cases beyond the statement's promises were sent.
    pub extended: bool,
    /// The cases that were run, not counting shrinking and diagnosis.
    pub cases: u64,
    /// Those of them that were seen to be right.
    pub passed: u64,
    /// The smallest failure that was found.
    pub counterexample: Option<Counterexample>,
    /// The known bugs that explain all of the solver's answers. Often one, and empty if none does.
    pub diagnosis: Vec<Diagnosis>,
    /// For each rule, how the solver did on the probes made for it. Empty unless a diagnosis was completed.
    pub probes: Vec<RuleScore>,
    /// For each rule, how the solver did on the cases that exercise it.
    pub rules: Vec<RuleScore>,
    /// How far the cases went.
    pub coverage: Coverage,
    /// Why the campaign ended early, if it did.
    pub error: Option<Stop>,
    #[serde(skip)]
    pub(crate) kept_going: bool,
    #[serde(skip)]
    pub(crate) ran_in_parallel: bool,
}

/// How far the cases of a campaign went.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The most moves that a case needed.
    pub longest_answer: u32,
    /// The most positions that a plain search of a case stores.
    pub largest_search: u64,
    /// The name of the slowest case that was sent alone.
    pub slowest_case: Option<String>,
    /// Its CPU time.
    pub slowest_case_seconds: Option<f64>,
    /// The peak resident memory of any run. `None` for a solver that is a function.
    pub peak_memory_bytes: Option<u64>,
    /// How many large searches the solver was too slow to be checked on.
    pub unchecked: u64,
    /// The first few of those.
    pub too_slow: Vec<TooSlow>,
    /// The last file that passed a limit only as a whole, after which smaller files were sent.
    pub split: Option<Split>,
}

/// A file that passed a limit, though no few of its cases did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Split {
    /// Which limit.
    pub verdict: Verdict,
    /// The number of cases in the file.
    pub cases: u64,
}

/// A large search on which the solver was not checked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TooSlow {
    /// The case's name.
    pub name: String,
    /// The size of its plain search.
    pub positions: u64,
    /// True if the solver passed a limit on it, and false if it was skipped.
    pub was_tried: bool,
}

impl Report {
    /// A failure that was confirmed stands, whatever stopped the campaign afterwards.
    pub(crate) fn new<P: Puzzle>(
        judge: &Judge<P>,
        tally: Tally<P>,
        failure: Option<Explanation>,
        error: Option<Stop>,
    ) -> Report {
        let report = Report {
            version: crate::model::JSON_VERSION,
            puzzle: P::NAME,
            verdict: if error.is_some() { Verdict::JudgeError } else { Verdict::Accepted },
            flaky: false,
            seed: judge.seed,
            extended: judge.terms.class > Class::Contest,
            cases: tally.cases,
            passed: tally.passed,
            counterexample: None,
            diagnosis: Vec::new(),
            probes: Vec::new(),
            rules: tally.scores.into_list(),
            coverage: tally.coverage,
            error,
            kept_going: judge.keep_going,
            ran_in_parallel: judge.jobs > 1,
        };
        let Some(Explanation { verdict, flaky, counterexample, diagnosis, probes }) = failure else {
            return report;
        };
        Report { verdict, flaky, counterexample: Some(counterexample), diagnosis, probes, ..report }
    }

    /// Whether the campaign ran to its end and found nothing.
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}
