//! Finds and reads the case files (`NAME.case`) that `gridjudge test` runs: those at the paths that the user gave, or
//! else the manual's own, which are built into the program.

use crate::base::shown;
use crate::cases::case_file::stored::in_folder;
use crate::cli::files;
use crate::model::Puzzle;
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;

/// The most bytes read from a case file. Two of the largest mazes take less, so only an endless stream reaches it.
const MOST_BYTES: u64 = 512 << 20;

pub struct Found {
    pub path: PathBuf,
    built_in: Option<&'static str>,
}

impl Found {
    pub fn read(&self) -> anyhow::Result<Vec<u8>> {
        if let Some(text) = self.built_in {
            return Ok(text.into());
        }
        let (mut bytes, cannot) = (Vec::new(), || format!("cannot read {}", shown(&self.path)));
        let count = files::open(&self.path)?.take(MOST_BYTES).read_to_end(&mut bytes).with_context(cannot)?;
        ensure!((count as u64) < MOST_BYTES, "{}: it is too long for a case file", cannot());
        Ok(bytes)
    }
}

/// The manual's cases.
pub fn built_in<P: Puzzle>() -> Vec<Found> {
    let found =
        |&(name, text): &(&str, _)| Found { path: format!("{name}.case").into(), built_in: Some(text) };
    P::TEXTS.case_files.iter().map(found).collect()
}

/// Lists the given files, and each `NAME.case` in or below the given folders, without duplicates.
pub fn case_files(paths: &[PathBuf]) -> anyhow::Result<Vec<Found>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        files.extend(if path.is_dir() {
            in_folder(path).map_err(anyhow::Error::msg)?
        } else {
            vec![path.clone()]
        });
    }
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files.into_iter().map(|path| Found { path, built_in: None }).collect())
}
