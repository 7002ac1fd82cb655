//! Implements `Judge::keep_failures` for users of the library. It runs a campaign that first retries the failures saved
//! in a folder, and then saves any new failure in the same folder.

use super::conditions::Conditions;
use super::saved::{self, CONDITIONS, FOUND, SHRUNK};
use super::{Counterexample, Effort, Judge, Report, Watcher};
use crate::base::shown;
use crate::grading::Solver;
use crate::model::Puzzle;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

struct Saver<'a> {
    root: &'a Path,
    puzzle: &'static str,
    /// The folders of the earlier failures, as a report prints them.
    earlier: Vec<String>,
    /// The folder of the first failure. It is saved as soon as it is found, in case shrinking hangs or aborts.
    first: OnceLock<io::Result<PathBuf>>,
}

impl Watcher for Saver<'_> {
    fn found(&self, failure: &Counterexample) {
        if !self.earlier.contains(&failure.origin) {
            let folder = || saved::new_folder(self.root, self.puzzle);
            self.first.get_or_init(|| folder().and_then(|folder| write(folder, FOUND, failure)));
        }
    }
}

fn write(folder: PathBuf, name: &str, failure: &Counterexample) -> io::Result<PathBuf> {
    for (extension, contents) in failure.files() {
        fs::write(folder.join(name).with_extension(extension), contents)?;
    }
    Ok(folder)
}

/// Runs the campaign with its failures kept under `root`. A failure that cannot be saved gives only a warning, since
/// the verdict matters more.
pub fn run<P: Puzzle>(mut judge: Judge<P>, solver: &dyn Solver, root: &Path) -> Report {
    if !matches!(judge.effort, Effort::Replay) {
        let unknown = || Conditions { are_unknown: true, ..Conditions::default() };
        let conditions =
            |folder: &Path| Some(saved::read_json(&folder.join(CONDITIONS)).unwrap_or_else(unknown));
        judge.earlier = saved::earlier(root, judge.terms.class, conditions);
    }
    let earlier = judge.earlier.iter().map(|earlier| earlier.name.clone()).collect();
    let mut saver = Saver { root, puzzle: P::NAME, earlier, first: OnceLock::new() };
    let mut report = judge.run_watched(solver, &saver);
    for failure in &mut report.failures {
        // A failing test is often run many times, so a failure that came from a saved folder is not saved again.
        if saver.earlier.contains(&failure.counterexample.origin) {
            failure.saved = Some(failure.counterexample.origin.clone());
            continue;
        }
        let folder = saver.first.take().unwrap_or_else(|| saved::new_folder(root, P::NAME));
        let conditions = Conditions::of(failure, judge.setting()).text();
        let folder = folder.and_then(|folder| write(folder, SHRUNK, &failure.counterexample));
        match folder
            .and_then(|folder| fs::write(folder.join(CONDITIONS), conditions).map(|()| shown(&folder)))
        {
            Ok(folder) => {
                report.notes.push(format!("the failure is saved in {folder}"));
                failure.saved = Some(folder);
            }
            Err(error) => {
                report.warnings.push(format!("cannot save the failure in {}: {error}", shown(root)))
            }
        }
    }
    report.saved = report.failures.first().and_then(|failure| failure.saved.clone());
    report
}
