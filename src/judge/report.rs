//! The result of a campaign. With serde it is the JSON that `judge --json` prints.

use super::Judge;
use super::solver::Stop;
use super::tally::Tally;
use crate::class::Class;
use crate::puzzle::Puzzle;
use crate::style::Palette;
use serde::Serialize;

/// The verdict on a solver. It prints as its abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Verdict {
    /// AC: no failure was found.
    Accepted,
    /// WA: the output is wrong.
    WrongAnswer,
    /// TLE: the solver passed the limit on CPU time or on wall time.
    TimeLimit,
    /// MLE: the solver passed the limit on resident memory.
    MemoryLimit,
    /// OLE: the solver passed the limit on output.
    OutputLimit,
    /// RTE: the solver crashed, panicked, or ended with a status other than 0.
    RuntimeError,
    /// JE: the campaign could not be finished, which says nothing about the solver.
    JudgeError,
}

impl Verdict {
    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
    }
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> &'static str {
        ["AC", "WA", "TLE", "MLE", "OLE", "RTE", "JE"][verdict as usize]
    }
}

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
    #[serde(skip)]
    pub(crate) palette: Palette,
}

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
    #[serde(skip)]
    pub(crate) trace: String,
}

/// A known bug that explains the solver's answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Its name in the catalogue, such as `pig-eats-one`.
    pub name: &'static str,
    /// The rule that it misreads. `None` for a slip that misreads none.
    pub rule: Option<&'static str>,
    /// The finding as a sentence.
    pub text: String,
}

/// How the solver did on the cases for one rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleScore {
    /// The rule's name.
    pub rule: &'static str,
    /// The cases answered rightly.
    pub passed: u64,
    /// The cases run.
    pub total: u64,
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
    pub(crate) fn new<P: Puzzle>(judge: &Judge<P>, tally: Tally) -> Report {
        Report {
            version: crate::JSON_VERSION,
            puzzle: P::NAME,
            verdict: Verdict::Accepted,
            flaky: false,
            seed: judge.seed,
            extended: judge.class > Class::Contest,
            cases: tally.cases,
            passed: tally.passed,
            counterexample: None,
            diagnosis: Vec::new(),
            probes: Vec::new(),
            rules: tally.scores.into_list(),
            coverage: tally.coverage,
            error: None,
            kept_going: judge.keep_going,
            ran_in_parallel: judge.jobs > 1,
            palette: judge.palette,
        }
    }

    /// A failure that was confirmed stands, whatever stopped the campaign afterwards.
    pub(crate) fn ended_by(self, stop: Option<Stop>) -> Report {
        let verdict =
            if stop.is_some() && self.counterexample.is_none() { Verdict::JudgeError } else { self.verdict };
        Report { verdict, error: stop, ..self }
    }

    /// Whether the campaign ran to its end and found nothing.
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}
