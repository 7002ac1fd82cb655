//! The running counts of a campaign, in memory that does not grow.

use super::report::{Coverage, Split, TooSlow};
use crate::cases::Case;
use crate::explain::Failure;
use crate::model::Puzzle;
use crate::run::{Outcome, Run, Scores, Verdict};

/// So many of the cases that were too slow are listed by name.
const LISTED: usize = 30;
/// `--keep-going` gives up after so many passed limits, since each takes long.
const MOST_LIMIT_FAILURES: usize = 5;

pub struct Tally<P: Puzzle> {
    pub keeps_going: bool,
    pub cases: u64,
    pub passed: u64,
    pub scores: Scores,
    pub coverage: Coverage,
    /// The first one.
    pub failure: Option<Failure<P>>,
    limit_failures: usize,
}

impl<P: Puzzle> Tally<P> {
    pub fn new(keeps_going: bool) -> Self {
        let (scores, coverage) = (Scores::new::<P>(), Coverage::default());
        Tally { keeps_going, cases: 0, passed: 0, scores, coverage, failure: None, limit_failures: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.failure.is_some() && !self.keeps_going || self.limit_failures >= MOST_LIMIT_FAILURES
    }

    pub fn failed(&self) -> u64 {
        self.cases - self.passed
    }

    pub fn count(&mut self, cases: &[Case<P>], outcome: &Outcome) {
        for (index, case) in cases.iter().enumerate() {
            self.cases += 1;
            self.passed += u64::from(outcome.passed(index));
            self.scores.add(case.rules, outcome.passed(index));
            self.coverage.longest_answer = self.coverage.longest_answer.max(case.answer.unwrap_or(0));
            self.coverage.largest_search = self.coverage.largest_search.max(case.positions as u64);
        }
    }

    pub fn fail(&mut self, name: &str, cases: &[Case<P>], outcome: &Outcome) {
        self.limit_failures += usize::from(outcome.verdict.is_limit());
        self.failure.get_or_insert_with(|| Failure::new(name, cases, outcome.clone()));
    }

    pub fn split(&mut self, verdict: Verdict, cases: usize) {
        self.coverage.split = Some(Split { verdict, cases: cases as u64 });
    }

    /// Only a file of one case shows what that case costs.
    pub fn measure(&mut self, name: &str, cases: usize, run: &Run) {
        let (coverage, seconds) = (&mut self.coverage, run.cpu.as_secs_f64());
        coverage.peak_memory_bytes = coverage.peak_memory_bytes.max(run.memory);
        if cases == 1 && coverage.slowest_case_seconds.is_none_or(|slowest| slowest < seconds) {
            (coverage.slowest_case, coverage.slowest_case_seconds) = (Some(name.into()), Some(seconds));
        }
    }

    pub fn too_slow(&mut self, name: &str, positions: usize, was_tried: bool) {
        self.coverage.unchecked += 1;
        if self.coverage.too_slow.len() < LISTED {
            self.coverage.too_slow.push(TooSlow {
                name: name.into(),
                positions: positions as u64,
                was_tried,
            });
        }
    }
}
