//! Defines `Report`, the result of judging one solver: its verdict, its failures with their explanations, and what was
//! covered. It is plain data, and serialises to the JSON that `judge --json` prints.

use super::Judge;
use super::advice::Advice;
use super::spread::Breadth;
use crate::explain::{Counterexample, Diagnosis, Evidence, Explanation};
use crate::grading::{Limits, RuleScore, Stop, Verdict};
use crate::model::{Class, Puzzle};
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
    /// How many of those cases were seen to be right.
    pub passed: u64,
    /// The smallest failure that was found.
    pub counterexample: Option<Counterexample>,
    /// The known bugs that explain all of the solver's answers. Often one, and empty if none does.
    pub diagnosis: Vec<Diagnosis>,
    /// What experiments on the solver showed about that failure.
    pub evidence: Vec<Evidence>,
    /// One entry for each distinct failure. The first is the one above, and only a campaign that keeps going has more.
    pub failures: Vec<Explanation>,
    /// For each rule, how the solver did on the small boards made to test it. Empty unless a diagnosis was completed.
    pub probes: Vec<RuleScore>,
    /// For each rule, how the solver did on the cases that exercise it.
    pub rules: Vec<RuleScore>,
    /// How hard the cases were, what they cost the solver, and which went unchecked.
    pub coverage: Coverage,
    /// Why the campaign ended early, if it did.
    pub error: Option<Stop>,
    /// Suspicious things that do not fail the solver, such as an overflow that left the answers right.
    pub warnings: Vec<String>,
    /// The number of cases that every solver gets under these settings. `None` if it depends on the solver's speed.
    pub(crate) total: Option<u64>,
    /// Whether a campaign that should have kept going ended early, because the failures took too long.
    pub(crate) gave_up: bool,
    /// What the deadline left out, in words.
    pub(crate) left_out: Vec<String>,
    pub(crate) earlier_failures: Vec<EarlierFailure>,
    pub(crate) timings: Vec<Timing>,
    // The command line fills in the following fields.
    pub(crate) solver: Option<String>,
    pub(crate) compile_error: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) saved: Option<String>,
    pub(crate) replay: Option<String>,
    #[serde(flatten)]
    pub(crate) advice: Advice,
    #[serde(skip)]
    pub(crate) kept_going: bool,
    #[serde(skip)]
    pub(crate) ran_in_parallel: bool,
    /// What `--contest-limits` lets a solver in this language use.
    #[serde(skip)]
    pub(crate) contest_limits: Limits,
    #[serde(skip)]
    pub(crate) soft_limits: Vec<Verdict>,
}

/// How hard a campaign's cases were, what they cost the solver, and which went unchecked.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The most moves that a case needed.
    pub longest_answer: u32,
    /// The most positions that a plain search of a case stores.
    pub largest_search: u64,
    /// The name of the slowest case that was sent alone.
    pub slowest_case: Option<String>,
    /// The CPU time of that case.
    pub slowest_case_seconds: Option<f64>,
    /// The peak resident memory of any run. `None` for a solver that is a function.
    pub peak_memory_bytes: Option<u64>,
    /// How many of the cases were also run by the checked build.
    pub(crate) checked_build_cases: u64,
    /// How many large searches the solver was too slow to be checked on.
    pub unchecked: u64,
    /// The first few of those searches.
    pub too_slow: Vec<TooSlow>,
    /// The last input file that exceeded a limit only because of its length, after which shorter files were sent.
    pub split: Option<Split>,
    #[serde(flatten)]
    pub(crate) breadth: Breadth,
}

/// An input file that exceeded a time, memory or output limit as a whole, though no small part of it did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Split {
    /// The verdict that names the limit.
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
    /// True if the solver exceeded a limit on it, and false if it was skipped.
    pub was_tried: bool,
}

/// What became of a failure that an earlier campaign saved.
#[derive(Clone, Debug, Serialize)]
pub struct EarlierFailure {
    pub saved: String,
    /// `mended`, `still fails` or `unchecked`.
    pub outcome: &'static str,
    /// Why it is `unchecked`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<&'static str>,
}

/// What the solver used on one rung of the ladder, a fixed list of boards with ever larger searches.
#[derive(Clone, Debug, Serialize)]
pub struct Timing {
    pub positions: u64,
    /// `None` if the rung was not run, as when a smaller one exceeded a limit.
    pub verdict: Option<Verdict>,
    /// CPU time. Like the memory, it is `None` unless the run finished.
    pub seconds: Option<f64>,
    pub memory_bytes: Option<u64>,
}

impl Report {
    /// The report of a campaign in which nothing has run yet.
    pub(crate) fn empty<P: Puzzle>(judge: &Judge<P>) -> Report {
        Report {
            version: crate::model::JSON_VERSION,
            puzzle: P::NAME,
            verdict: Verdict::JudgeError,
            flaky: false,
            seed: judge.seed,
            extended: judge.terms.class > Class::Contest,
            cases: 0,
            passed: 0,
            counterexample: None,
            diagnosis: Vec::new(),
            evidence: Vec::new(),
            failures: Vec::new(),
            probes: Vec::new(),
            rules: Vec::new(),
            coverage: Coverage::default(),
            error: None,
            warnings: Vec::new(),
            total: None,
            gave_up: false,
            left_out: Vec::new(),
            earlier_failures: Vec::new(),
            timings: Vec::new(),
            solver: None,
            compile_error: None,
            notes: Vec::new(),
            saved: None,
            replay: None,
            advice: Advice::default(),
            kept_going: judge.keep_going,
            ran_in_parallel: judge.jobs > 1,
            contest_limits: Limits::contest(1),
            soft_limits: judge.terms.soft_limits.clone(),
        }
    }

    /// Sets the verdict. A confirmed failure decides it, even if an error stopped the campaign afterwards.
    pub(super) fn concluded(self, failures: Vec<Explanation>, error: Option<Stop>) -> Report {
        let (first, verdict) = (
            failures.first().cloned(),
            if error.is_some() { Verdict::JudgeError } else { Verdict::Accepted },
        );
        let report = Report { verdict, failures, error, ..self };
        let Some(Explanation { verdict, flaky, counterexample, diagnosis, probes, evidence, .. }) = first
        else {
            return report;
        };
        Report { verdict, flaky, counterexample: Some(counterexample), diagnosis, probes, evidence, ..report }
    }

    /// Whether the campaign ran to its end and found nothing.
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}
