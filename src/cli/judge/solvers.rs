//! Works out which solvers `gridjudge judge` was given (source files, folders of them, or a command), and how each is
//! named in reports and in saved files.

use crate::base::{joined, shown};
use crate::cli::files::submissions_in;
use crate::programs::{is_source, languages, quoted, quoted_for_storing};
use anyhow::{Context, ensure};
use std::ffi::OsString;
use std::path::{self, PathBuf};

pub enum Entrant {
    Source(PathBuf),
    Command(Vec<OsString>),
}

impl Entrant {
    /// The path as it was given, or the command as it would be typed in a shell.
    pub fn name(&self) -> String {
        match self {
            Entrant::Source(path) => shown(path),
            Entrant::Command(words) => joined(words.iter().map(quoted), " "),
        }
    }

    /// The name under which its campaigns are stored.
    pub fn stored_name(&self) -> String {
        match self {
            Entrant::Source(_) => self.name(),
            Entrant::Command(words) => joined(words.iter().map(quoted_for_storing), " "),
        }
    }

    /// Whether a name from an earlier campaign is this solver's.
    pub fn is_named(&self, name: &str) -> bool {
        let is_the_same_path = || path::absolute(name).ok() == path::absolute(self.name()).ok();
        name == self.name()
            || name == self.stored_name()
            || matches!(self, Entrant::Source(_)) && is_the_same_path()
    }
}

/// Lists the given files, and the submissions in and below the given folders.
///
/// A file in a language that gridjudge cannot build is an error if it is given alone. Among several, it gets a row that
/// says why it was not judged.
pub fn source_files(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.metadata().with_context(|| format!("cannot read {}", shown(path)))?.is_dir() {
            let found = submissions_in(path)?;
            ensure!(!found.is_empty(), "{} holds no source file in {}", shown(path), languages::names());
            files.extend(found);
        } else {
            let is_taken = is_source(path) || paths.len() > 1 && languages::is_submission(path);
            ensure!(is_taken, languages::why_not_judged(path));
            files.push(path.clone());
        }
    }
    Ok(files)
}
