//! Wraps a solver so that it is not run after a deadline, such as the one that `--deadline` sets.
//!
//! A run that the deadline cuts short gives an error and no [`Run`], so it can never be mistaken for one that exceeded
//! the time limit.

use super::{Deadline, Limits, Run, Solver, Stop};
use std::time::Duration;

pub struct Timed<'a> {
    solver: &'a dyn Solver,
    end: Deadline<'a>,
    /// The checked build under the same deadline. It is `None` in the wrapper that itself stands for the checked build.
    checked: Option<Box<Timed<'a>>>,
}

impl<'a> Timed<'a> {
    pub fn new(solver: &'a dyn Solver, end: Deadline<'a>) -> Self {
        Timed { solver, end, checked: Some(Box::new(Timed { solver, end, checked: None })) }
    }
}

impl Solver for Timed<'_> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        if self.end.has_passed() {
            return Err(Stop::OutOfTime("there was no time left to run the solver".into()));
        }
        let solver = if self.checked.is_some() { None } else { self.solver.checked() };
        let started = self.clock();
        // At the deadline, a program's last run is ended as if by Ctrl-C. Only the clock tells the two apart.
        solver.unwrap_or(self.solver).run(input, limits).map_err(|stop| match stop {
            Stop::Interrupted if self.end.has_passed() => {
                let seconds = (self.clock() - started).as_secs_f64();
                Stop::OutOfTime(format!("the solver had been running for {seconds:.1} s"))
            }
            other => other,
        })
    }

    fn can_be_stopped(&self) -> bool {
        self.solver.can_be_stopped()
    }

    fn checked(&self) -> Option<&dyn Solver> {
        self.solver.checked()?;
        Some(self.checked.as_deref()?)
    }

    fn clock(&self) -> Duration {
        self.solver.clock()
    }
}
