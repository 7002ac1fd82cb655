//! Lists the verdicts that a solver can get, such as accepted or wrong answer, with their abbreviations (AC, WA).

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
    /// TLE: the solver exceeded the limit on CPU time or on wall time.
    TimeLimit,
    /// MLE: the solver exceeded the limit on resident memory.
    MemoryLimit,
    /// OLE: the solver exceeded the limit on output.
    OutputLimit,
    /// RTE: the solver crashed, panicked, or ended with a status other than 0.
    RuntimeError,
    /// JE: the campaign could not be finished, which says nothing about the solver.
    JudgeError,
    /// CE: the source file does not build.
    CompileError,
}

impl Verdict {
    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
    }
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> &'static str {
        ["AC", "WA", "TLE", "MLE", "OLE", "RTE", "JE", "CE"][verdict as usize]
    }
}
