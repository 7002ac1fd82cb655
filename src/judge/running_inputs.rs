//! Wraps a solver so that each input is kept in a file while the solver runs on it. If a Rust function hangs or aborts
//! the whole process, there is no report, but the file that is left shows the input that caused it.

use super::saved::first_free;
use crate::grading::{Limits, Run, Solver, Stop};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct KeepsInputs<'a, S> {
    pub solver: S,
    /// Where the inputs are kept. With `None`, they are not kept.
    pub folder: Option<&'a Path>,
}

impl<S: Solver> Solver for KeepsInputs<'_, S> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        let kept = self.folder.map(|folder| keep(input, folder)).transpose();
        let kept =
            kept.map_err(|error| Stop::CannotRun(format!("cannot keep the running input: {error}")))?;
        let run = self.solver.run(input, limits);
        kept.into_iter().for_each(|path| _ = fs::remove_file(path));
        run
    }

    fn can_be_stopped(&self) -> bool {
        self.solver.can_be_stopped()
    }
}

/// Writes the input under the first free name, so that a file left by an earlier run is not overwritten.
fn keep(input: &str, folder: &Path) -> io::Result<PathBuf> {
    let write = |path: &Path| fs::File::create_new(path)?.write_all(input.as_bytes());
    first_free(folder, |number| format!("running-{number}.in"), write)
}
