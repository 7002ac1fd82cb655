//! A set of rules that is cheap to copy and to compare.

use crate::model::Puzzle;

/// A set of one puzzle's rules, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet(u64);

impl RuleSet {
    pub fn add<P: Puzzle>(&mut self, name: &str) {
        self.0 |= P::RULES.all.iter().position(|rule| rule.name == name).map_or(0, |index| 1 << index);
    }

    /// The places of the rules in their puzzle's list.
    pub fn indexes(self) -> impl Iterator<Item = usize> {
        crate::base::ones(self.0)
    }
}
