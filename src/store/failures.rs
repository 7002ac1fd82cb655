//! Saving failures. Each gets a new numbered folder, so no earlier one is ever written over.

use super::{old_conditions, shown, write};
use crate::judge::Counterexample;
use crate::judge::conditions::Conditions;
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

/// The failure as it was found, and after shrinking. The second sorts first, so a replay sends it first.
pub const FOUND: &str = "found";
pub const SHRUNK: &str = "counterexample";
pub const REPORT: &str = "report.json";
pub const CONDITIONS: &str = "conditions.json";

pub struct SavedFailure {
    root: PathBuf,
    puzzle: &'static str,
    folder: OnceLock<PathBuf>,
}

impl SavedFailure {
    pub fn new(root: &Path, puzzle: &'static str) -> SavedFailure {
        SavedFailure { root: root.into(), puzzle, folder: OnceLock::new() }
    }

    /// Where this campaign's failure is, once one has been saved.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.get().map(PathBuf::as_path)
    }

    /// Creating the folder is what claims its number, so campaigns that run at once do not collide.
    fn claim(&self) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.root)?;
        let mut number = 0u64;
        loop {
            number += 1;
            let folder = self.root.join(format!("{}-{number}", self.puzzle));
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created.map(|()| folder),
            }
        }
    }

    pub fn save(&self, name: &str, failure: &Counterexample) -> anyhow::Result<()> {
        let folder = match self.folder() {
            Some(folder) => folder.into(),
            None => {
                self.claim().with_context(|| format!("cannot save the failure in {}", shown(&self.root)))?
            }
        };
        for (extension, contents) in failure.files() {
            write(&folder.join(name).with_extension(extension), contents)?;
        }
        self.folder.get_or_init(|| folder);
        Ok(())
    }
}

/// A failure that an earlier campaign saved.
pub struct Stored {
    pub folder: PathBuf,
    pub inputs: Vec<Vec<u8>>,
    pub conditions: Conditions,
}

/// What is read of a saved report, and of each failure in it. Earlier releases lack some of the fields.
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

fn read_json<T: serde::de::DeserializeOwned>(path: PathBuf) -> Option<T> {
    serde_json::from_str(&encoding_rs::UTF_8.decode(&fs::read(path).ok()?).0).ok()
}

/// The failures that a solver has saved under `root`, the latest first.
///
/// A folder that cannot be read is passed over. It may be another campaign's, and half written.
pub fn earlier(root: &Path, puzzle: &str, is_this_solver: impl Fn(&str) -> bool) -> Vec<Stored> {
    let number = |path: &Path| {
        path.file_name()?.to_str()?.strip_prefix(puzzle)?.strip_prefix('-')?.parse::<u64>().ok()
    };
    let mut folders: Vec<PathBuf> =
        fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    folders.retain(|folder| number(folder).is_some());
    folders.sort_by_key(|folder| std::cmp::Reverse(number(folder)));
    let stored = |folder: PathBuf| {
        let report: SavedReport = read_json(folder.join(REPORT))?;
        // The first release named the solver only in the replay command.
        let in_replay = || Some(report.replay.as_ref()?.split_once(" -- ")?.1);
        report.solver.as_deref().or_else(in_replay).filter(|solver| is_this_solver(solver))?;
        let read = |name| fs::read(folder.join(name).with_extension("in")).ok();
        let inputs = [SHRUNK, FOUND].into_iter().filter_map(read).collect();
        let conditions = read_json(folder.join(CONDITIONS)).unwrap_or_else(|| {
            // Each folder of a campaign has the whole report.
            let is_here = |it: &&SavedReport| {
                it.saved.as_ref().is_some_and(|it| number(it.as_ref()) == number(&folder))
            };
            let own = report.failures.iter().find(is_here).unwrap_or(&report);
            old_conditions::recover(&own.verdict, own.flaky, own.replay.as_deref().unwrap_or_default())
        });
        Some(Stored { folder, inputs, conditions })
    };
    folders.into_iter().filter_map(stored).collect()
}
