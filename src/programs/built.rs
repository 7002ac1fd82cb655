//! One build of a solver, or a command, ready to run.

use super::crash;
use super::language::{Executable, Language, stack_for};
use super::launch::Launcher;
use super::listing::Listing;
use super::trace::Crash;
use crate::grading::{Limits, Run, Stop};

pub struct Built<'a> {
    pub launcher: Launcher<'a>,
    pub executable: Executable,
    /// `None` for a command.
    pub language: Option<&'static Language>,
    pub listing: Listing,
}

impl Built<'_> {
    /// The limits on the process as a whole, which leave room for its runtime.
    pub fn enforced(&self, limits: Limits) -> Limits {
        Limits { memory: limits.memory + self.executable.runtime_memory, ..limits }
    }

    /// Gives the run, and the error that its standard error shows.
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
