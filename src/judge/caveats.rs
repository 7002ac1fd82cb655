//! Counts what a campaign forgave or did not check: runs that exceeded a limit but were excused, and cases that the
//! checked build (the one with sanitizers) did not finish. None of these fails the solver, but the report lists them so
//! that a pass does not claim too much.

use crate::base::{counted, printable};
use crate::grading::Verdict;
use serde::{Deserialize, Serialize};

/// These counts are stored with a campaign's progress, so fields may be added but never removed or renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caveats {
    /// The runs that exceeded a limit and were forgiven.
    pub forgiven: u64,
    /// The verdict and the file of the first forgiven run.
    pub first_forgiven: String,
    /// The runs that used up their CPU time on a file that the solver otherwise finishes in a tenth of that time.
    pub spins: u64,
    /// The cases that the checked build ran to their end.
    pub checked: u64,
    /// The cases that the checked build should have run, but skipped because the solver is slow on them.
    pub checks_skipped: u64,
    /// The cases in the files on which the checked build stopped early.
    pub checks_cut_short: u64,
}

impl Caveats {
    pub fn forgive(&mut self, verdict: Verdict, file: &str) {
        if self.forgiven == 0 {
            self.first_forgiven = format!("{} on {file}", <&str>::from(verdict));
        }
        self.forgiven += 1;
    }

    pub fn warning(&self) -> Option<String> {
        let first = printable(&self.first_forgiven);
        match self.forgiven {
            0 => None,
            1 => Some(format!("1 run exceeded a limit and was forgiven: {first}")),
            runs => Some(format!("{runs} runs exceeded a limit and were forgiven; the first was {first}")),
        }
    }

    /// The report's notes on the cases that the checked build skipped or did not finish.
    pub fn notes(&self) -> Vec<String> {
        let gaps = [
            (self.checks_skipped, "was not run on", "on which the solver is slow"),
            (
                self.checks_cut_short,
                "stopped early on files of",
                "in all, at a limit, a warning or the deadline",
            ),
        ];
        let note = |(cases, what, why): (u64, &str, &str)| {
            let cases = counted(cases, "case");
            format!("the checked build {what} {cases} {why}, so bad memory accesses there may go unseen")
        };
        gaps.into_iter().filter(|&(cases, ..)| cases > 0).map(note).collect()
    }

    #[cfg(feature = "__json")]
    pub fn counts(&self) -> [&u64; 5] {
        [&self.forgiven, &self.spins, &self.checked, &self.checks_skipped, &self.checks_cut_short]
    }
}
