//! Defines `Search`, which finds the answer or a shortest plan for a board of either puzzle, with the fast engine
//! or with the simple reference engine. The submodules replay moves and spread searches over several threads.

#[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
pub mod outlook;
pub mod plain;
pub mod play;
pub mod position;
pub mod replay;
pub mod workers;

use crate::base::{Budget, BudgetExceeded};
use crate::model::{Measure, Puzzle, length};
use crate::solve::plain::explore;
use fearless_simd::Level;
use std::fmt;

/// Which of the two independent implementations does the work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The optimised search, which works on bit masks.
    #[default]
    Fast,
    /// A plain breadth-first search over the reference simulator, whose code follows the rules line by line.
    Reference,
}

/// Solves boards one after another, keeping its memory between them.
///
/// ```
/// use gridjudge::{Engine, Search, nut::Forest};
///
/// let rows = "S..M...# ###.##N# ######## ######## ######## ########";
/// let forest = &gridjudge::parse::<Forest>(rows)?[0];
/// let plan = Search::new().plan(forest)?.unwrap();
/// assert_eq!(plan[0].to_string(), "1,4:D");
/// assert_eq!(Search::new().engine(Engine::Reference).answer(forest)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<P: Puzzle> {
    engine: Engine,
    budget: Budget,
    pub(crate) scratch: P::Scratch,
}

impl<P: Puzzle> Search<P> {
    /// The fast engine, with the default budget.
    pub fn new() -> Self {
        Search::at_level(Level::new())
    }

    pub(crate) fn at_level(level: Level) -> Self {
        Search { engine: Engine::default(), budget: Budget::default(), scratch: level.into() }
    }

    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Search { engine, ..self }
    }

    /// Sets the memory that one board's search may take.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Search { budget, ..self }
    }

    /// The fewest moves that win, or `None` where the contest prints `-1`.
    pub fn answer(&mut self, board: &P) -> Result<Option<u32>, BudgetExceeded> {
        match self.engine {
            Engine::Fast => board.fast_answer(&mut self.scratch, self.budget),
            Engine::Reference => Ok(length(self.plan(board)?.as_deref())),
        }
    }

    /// A shortest winning list of moves, or `None` if nothing wins.
    pub fn plan(&mut self, board: &P) -> Result<Option<Vec<P::Move>>, BudgetExceeded> {
        match self.engine {
            Engine::Fast => board.fast_plan(&mut self.scratch, self.budget),
            Engine::Reference => Ok(explore(board, self.budget)?.plan),
        }
    }

    /// The answer and the size of a plain search, unless that is above `most` positions.
    pub(crate) fn measure(&mut self, board: &P, most: usize) -> Option<Measure> {
        board.measure(&mut self.scratch, most)
    }
}

impl<P: Puzzle> Default for Search<P> {
    fn default() -> Self {
        Search::new()
    }
}

impl<P: Puzzle> fmt::Debug for Search<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("engine", &self.engine)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
