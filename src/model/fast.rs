//! The part of a puzzle that finds answers quickly.

use super::{Answer, Game};
use crate::base::{Budget, BudgetExceeded};
use fearless_simd::Level;

/// A board's answer, and how much work a plain search does to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub answer: Answer,
    /// The positions that take fewer moves than the answer; all that can be reached if there is none.
    pub positions: usize,
}

/// The fast engine.
pub trait Fast: Game {
    /// Memory kept from one board to the next, for one instruction set.
    type Scratch: From<Level> + Send;

    fn fast_answer(&self, scratch: &mut Self::Scratch, budget: Budget) -> Result<Answer, BudgetExceeded>;
    fn fast_plan(
        &self,
        scratch: &mut Self::Scratch,
        budget: Budget,
    ) -> Result<Option<Vec<Self::Move>>, BudgetExceeded>;
    /// Searches without pruning. `None` if that takes more than `most` positions.
    fn measure(&self, scratch: &mut Self::Scratch, most: usize) -> Option<Measure>;
}
