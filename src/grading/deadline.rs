//! `Deadline` is the moment at which some work, such as shrinking a failure, has to end. It is measured on the
//! [solver's clock](Solver::clock), so time during which the user has suspended the program does not count.

use super::Solver;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    solver: &'a dyn Solver,
    end: Duration,
}

impl<'a> Deadline<'a> {
    pub fn after(time: Duration, solver: &'a dyn Solver) -> Self {
        Deadline { solver, end: solver.clock().saturating_add(time) }
    }

    /// Postpones the deadline, if need be, so that at least `left` remains.
    pub fn at_least(self, left: Duration) -> Self {
        Deadline { end: self.end.max(self.solver.clock().saturating_add(left)), ..self }
    }

    /// Brings the deadline forward, if need be, so that at most `left` remains.
    pub fn at_most(self, left: Duration) -> Self {
        Deadline { end: self.end.min(self.solver.clock().saturating_add(left)), ..self }
    }

    pub fn left(&self) -> Duration {
        self.end.saturating_sub(self.solver.clock())
    }

    pub fn has_passed(&self) -> bool {
        self.solver.clock() >= self.end
    }
}
