//! Counts, for each rule of a puzzle, how many cases exercised the rule and how many of them the solver passed.

use crate::cases::RuleSet;
use crate::model::Puzzle;
use serde::Serialize;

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

pub struct Scores(Vec<RuleScore>);

impl Scores {
    pub fn new<P: Puzzle>() -> Scores {
        Scores(P::RULES.all.iter().map(|rule| RuleScore { rule: rule.name, passed: 0, total: 0 }).collect())
    }

    pub fn add(&mut self, rules: RuleSet, passed: bool) {
        for index in rules.indexes() {
            self.0[index].total += 1;
            self.0[index].passed += u64::from(passed);
        }
    }

    pub fn list(&mut self) -> &mut [RuleScore] {
        &mut self.0
    }

    pub fn into_list(self) -> Vec<RuleScore> {
        self.0
    }
}
