//! The solvers that the arguments name.

use crate::base::joined;
use crate::cli::files::sources_in;
use crate::programs::{is_source, quoted};
use crate::store::shown;
use anyhow::{Context, bail, ensure};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

pub enum Entrant {
    Source(PathBuf),
    Command(Vec<OsString>),
}

impl Entrant {
    /// The path as it was given, or the command as a shell takes it.
    pub fn name(&self) -> String {
        match self {
            Entrant::Source(path) => shown(path),
            Entrant::Command(words) => joined(words.iter().map(quoted), " "),
        }
    }

    /// Whether a name from an earlier campaign is this solver's.
    pub fn is_named(&self, name: &str) -> bool {
        let is_the_same_path = || path::absolute(name).ok() == path::absolute(self.name()).ok();
        name == self.name() || matches!(self, Entrant::Source(_)) && is_the_same_path()
    }
}

/// The given files, and the source files in and below the given folders.
pub fn source_files(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.metadata().with_context(|| format!("cannot read {}", shown(path)))?.is_dir() {
            let found = sources_in(path)?;
            ensure!(
                !found.is_empty(),
                "{} holds no source file in C, C++, Python, Java or Rust",
                shown(path)
            );
            files.extend(found);
        } else if is_source(path) {
            files.push(path.clone());
        } else {
            let program =
                quoted(if path.components().count() > 1 { path.clone() } else { Path::new(".").join(path) });
            bail!(
                "{} is no source file in C, C++, Python, Java or Rust; to run it as a program, end the command with -- {program}",
                shown(path)
            );
        }
    }
    Ok(files)
}
