//! A folder of test data: `NAME.in`, each perhaps with `NAME.ans` or `NAME.out`.

use super::{Case, MOST_POSITIONS};
use crate::base::InputError;
use crate::model::{Class, Puzzle, read};
use crate::solve::Search;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub struct DataFile {
    pub input: PathBuf,
    pub answers: Option<PathBuf>,
}

/// The inputs in `folder` and below it, in order of name.
pub fn list(folder: &Path) -> io::Result<Vec<DataFile>> {
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        // macOS leaves a hidden `._NAME.in` beside each file that it copies.
        if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.into_path());
        }
    }
    let has = |path: &Path, wanted: &str| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    let data_file = |input: &PathBuf| {
        let answers = ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension));
        DataFile { input: input.clone(), answers: answers.into_iter().find(|path| path.is_file()) }
    };
    Ok(paths.iter().filter(|path| has(path, "in")).map(data_file).collect())
}

impl DataFile {
    /// Each case of the input, or `None` for one that is outside `class` or too large to solve.
    pub fn cases<P: Puzzle>(
        &self,
        class: Class,
        search: &mut Search<P>,
    ) -> Result<Vec<Option<Case<P>>>, InputError> {
        read(File::open(&self.input)?)
            .map(|board| Ok(Case::new(board?, search, class, MOST_POSITIONS)))
            .collect()
    }
}
