//! The running counts of a campaign, in memory that does not grow.

use super::report::{Coverage, RuleScore, TooSlow};
use super::solver::Run;
use crate::cases::{Case, RuleSet};
use crate::puzzle::Puzzle;

/// So many of the cases that were too slow are listed by name.
const LISTED: usize = 30;

/// Passed and total, for each rule of a puzzle.
pub struct Scores(Vec<RuleScore>);

impl Scores {
    pub fn new<P: Puzzle>() -> Scores {
        Scores(P::RULES.iter().map(|rule| RuleScore { rule: rule.name, passed: 0, total: 0 }).collect())
    }

    pub fn add(&mut self, rules: RuleSet, passed: bool) {
        for index in rules.indexes() {
            self.0[index].total += 1;
            self.0[index].passed += u64::from(passed);
        }
    }

    pub fn into_list(self) -> Vec<RuleScore> {
        self.0
    }
}

pub struct Tally {
    pub cases: u64,
    pub passed: u64,
    pub scores: Scores,
    pub coverage: Coverage,
}

impl Tally {
    pub fn new<P: Puzzle>() -> Tally {
        Tally { cases: 0, passed: 0, scores: Scores::new::<P>(), coverage: Coverage::default() }
    }

    pub fn count<P>(&mut self, case: &Case<P>, passed: bool) {
        self.cases += 1;
        self.passed += u64::from(passed);
        self.scores.add(case.rules, passed);
        self.coverage.longest_answer = self.coverage.longest_answer.max(case.answer.unwrap_or(0));
        self.coverage.largest_search = self.coverage.largest_search.max(case.positions as u64);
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
