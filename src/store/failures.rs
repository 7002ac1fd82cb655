//! Saves the files of a failure that `gridjudge judge` found, in a new folder. It also reads back which solver an
//! earlier failure belongs to and under what conditions it appeared, so that the failure can be retried.

use super::{old_conditions, write};
use crate::base::shown;
use crate::judge::Counterexample;
use crate::judge::conditions::Conditions;
use crate::judge::saved::{self, CONDITIONS, read_json};
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use saved::{FOUND, SHRUNK};

pub const REPORT: &str = "report.json";

pub struct SavedFailure {
    root: PathBuf,
    puzzle: &'static str,
    folder: OnceLock<PathBuf>,
}

impl SavedFailure {
    pub fn new(root: &Path, puzzle: &'static str) -> SavedFailure {
        SavedFailure { root: root.into(), puzzle, folder: OnceLock::new() }
    }

    /// The failure's folder, once something has been saved in it.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.get().map(PathBuf::as_path)
    }

    pub fn save(&self, name: &str, failure: &Counterexample) -> anyhow::Result<()> {
        let folder = match self.folder() {
            Some(folder) => folder.into(),
            None => saved::new_folder(&self.root, self.puzzle)
                .with_context(|| format!("cannot save the failure in {}", shown(&self.root)))?,
        };
        for (extension, contents) in failure.files() {
            write(&folder.join(name).with_extension(extension), contents)?;
        }
        self.folder.get_or_init(|| folder);
        Ok(())
    }
}

/// The fields that are read from a saved report, and from each failure in it. Earlier releases lack some of them.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct SavedReport {
    solver: Option<String>,
    verdict: String,
    flaky: bool,
    saved: Option<String>,
    replay: Option<String>,
    failures: Vec<SavedReport>,
}

/// The conditions of the failure in this folder, or `None` if another solver saved it.
///
/// A folder that cannot be read gives `None` too. It may be another campaign's, and half written.
pub fn conditions(folder: &Path, is_this_solver: impl Fn(&str) -> bool) -> Option<Conditions> {
    let report: SavedReport = read_json(&folder.join(REPORT))?;
    // The first release named the solver only in the replay command.
    let in_replay = || Some(report.replay.as_ref()?.split_once(" -- ")?.1);
    report.solver.as_deref().or_else(in_replay).filter(|solver| is_this_solver(solver))?;
    read_json(&folder.join(CONDITIONS)).or_else(|| {
        // Every folder of a campaign has the whole report, so this folder's own failure has to be picked out.
        let is_here = |it: &&SavedReport| {
            it.saved.as_ref().is_some_and(|it| Path::new(it).file_name() == folder.file_name())
        };
        let own = report.failures.iter().find(is_here).unwrap_or(&report);
        Some(old_conditions::recover(&own.verdict, own.flaky, own.replay.as_deref().unwrap_or_default()))
    })
}
