//! Saving failures. Each gets a new numbered folder, so no earlier one is ever written over.

use super::{shown, write};
use crate::judge::Counterexample;
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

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
        let files = [
            ("in", failure.input.as_bytes()),
            ("ans", failure.expected.as_bytes()),
            ("got", &failure.raw_output),
        ];
        for (extension, contents) in files {
            write(&folder.join(name).with_extension(extension), contents)?;
        }
        self.folder.get_or_init(|| folder);
        Ok(())
    }

    /// Adds the shrunk failure and the report. Its name sorts before `found`, so a replay sends it first.
    pub fn finish(&self, failure: &Counterexample, report: &str) -> anyhow::Result<()> {
        self.save("counterexample", failure)?;
        self.folder().map_or(Ok(()), |folder| write(&folder.join("report.json"), report))
    }
}
