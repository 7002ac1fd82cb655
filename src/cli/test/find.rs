//! The case files that `test` is given.

use crate::cases::case_file::stored::in_folder;
use crate::cli::files;
use crate::model::Puzzle;
use crate::store::shown;
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;

/// More than two of the largest mazes take, so that only an endless stream passes it.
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

/// The files as they are given, and each `NAME.case` in or below the folders. None comes twice.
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
