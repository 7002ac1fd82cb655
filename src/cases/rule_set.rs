//! Defines `RuleSet`, a set of a puzzle's named rules that is stored as a bit mask, so that it is cheap to copy
//! and to compare. It records which rules a case or a move exercises.

use crate::model::Puzzle;

/// A set of one puzzle's rules, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet(u64);

impl RuleSet {
    pub fn add<P: Puzzle>(&mut self, name: &str) {
        self.0 |= P::RULES.all.iter().position(|rule| rule.name == name).map_or(0, |index| 1 << index);
    }

    /// The indexes of the rules in their puzzle's list of all rules.
    pub fn indexes(self) -> impl Iterator<Item = usize> {
        crate::base::ones(self.0)
    }
}
