//! Defines `Fast`, the trait for a puzzle's optimised solver, which is called the fast engine. It finds a board's
//! answer, a shortest plan, and the number of positions that a plain breadth-first search would visit.

use super::{Answer, Game};
use crate::base::{Budget, BudgetExceeded};
use fearless_simd::Level;

/// A board's answer, and how much work a plain search does to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub answer: Answer,
    /// The number of positions that take fewer moves than the answer. If nothing wins, all reachable positions count.
    pub positions: usize,
}

/// The fast engine.
pub trait Fast: Game {
    /// Working memory that is reused from one board to the next. It is made for one SIMD instruction set.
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
