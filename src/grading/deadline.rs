//! A moment on the [solver's clock](Solver::clock) at which some work has to end.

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

    /// Puts it off, if less than so much time is left.
    pub fn at_least(self, left: Duration) -> Self {
        Deadline { end: self.end.max(self.solver.clock().saturating_add(left)), ..self }
    }

    /// Brings it forward, if more than so much time is left.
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
