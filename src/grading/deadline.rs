//! A deadline that does not come nearer while the campaign is suspended, as by Ctrl-Z.

use super::Solver;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    solver: &'a dyn Solver,
    started: Instant,
    suspended_before: Duration,
    time: Duration,
}

impl<'a> Deadline<'a> {
    pub fn after(time: Duration, solver: &'a dyn Solver) -> Self {
        Deadline { solver, started: Instant::now(), suspended_before: solver.time_suspended(), time }
    }

    /// Puts it off, if less than so much time is left.
    pub fn at_least(self, left: Duration) -> Self {
        Deadline { time: self.time.max(self.spent() + left), ..self }
    }

    pub fn has_passed(&self) -> bool {
        self.spent() >= self.time
    }

    fn spent(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.solver.time_suspended() - self.suspended_before)
    }
}
