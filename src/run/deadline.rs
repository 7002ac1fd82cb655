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

    pub fn has_passed(&self) -> bool {
        self.started.elapsed().saturating_sub(self.solver.time_suspended() - self.suspended_before)
            >= self.time
    }
}
