//! Defines `Built`, one runnable form of a solver: its plain build, its build with run-time checks, or a command that
//! the user gave. Running it passes the limits to the language's runtime, and reads any crash from standard error.

use super::crash;
use super::language::{Executable, Language, stack_for};
use super::launch::Launcher;
use super::listing::Listing;
use super::trace::Crash;
use crate::grading::{Limits, Run, Stop};

pub struct Built<'a> {
    pub launcher: Launcher<'a>,
    pub executable: Executable,
    /// The solver's language, or `None` for a command.
    pub language: Option<&'static Language>,
    pub listing: Listing,
}

impl Built<'_> {
    /// The limits on the process as a whole. The memory limit is raised to leave room for a runtime such as Java's.
    pub fn enforced(&self, limits: Limits) -> Limits {
        Limits { memory: limits.memory + self.executable.runtime_memory, ..limits }
    }

    /// Runs the solver once. Returns the run, and the error that its standard error shows, if any.
    pub fn run(&self, input: &str, limits: Limits) -> Result<(Run, Option<Crash>), Stop> {
        let mut launch = self.executable.launch.clone();
        launch.stack.get_or_insert(stack_for(limits));
        if let Some(language) = self.language {
            (language.pass_limits)(&mut launch, limits);
        }
        let mut run = self.launcher.run(launch, input, self.enforced(limits))?;
        if let Some(why) = self.language.and_then(|language| (language.failure_to_start)(&run)) {
            return Err(Stop::CannotRun(why));
        }
        let crash = crash::explain(&mut run, self.language, &self.listing);
        Ok((run, crash))
    }
}
