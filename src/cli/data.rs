//! Reading a folder of the user's own test data.

use super::files::Name;
use super::terminal::warn;
use crate::base::counted;
use crate::cases::folder::{self, DataFile};
use crate::cases::{Case, TestFile};
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use crate::store::shown;
use crate::verify::Verifier;
use anyhow::Context;
use std::path::Path;

pub fn data_files(folder: &Path) -> anyhow::Result<Vec<DataFile>> {
    let files =
        folder::list(folder).map_err(|error| anyhow::anyhow!(crate::base::printable(error.to_string())));
    let files = files.with_context(|| format!("cannot read {}", shown(folder)))?;
    anyhow::ensure!(!files.is_empty(), "{} holds no file named NAME.in", shown(folder));
    Ok(files)
}

/// The user's own cases. Their answer files must be right, and cases outside `class` are left out.
pub fn own_cases<P: Puzzle>(folder: &Path, class: Class) -> anyhow::Result<Vec<TestFile<P>>> {
    let (search, mut files) = (&mut Search::new(), Vec::new());
    for file in data_files(folder)? {
        let name = Name::of(&file.input);
        let read = file.cases::<P>(class, search).map_err(|error| name.input_error(error))?;
        if let Some(answers) = &file.answers {
            let open = super::files::open;
            let checked =
                Verifier::<P>::new().verify_with_answers(open(&file.input)?, open(answers)?, open(answers)?);
            checked.map_err(|error| Name::of(answers).verify_error(error))?;
        }
        let cases: Vec<Case<P>> = read.iter().flatten().cloned().collect();
        if cases.len() < read.len() {
            let why = if class == Class::Contest {
                "outside the statement's promises, or unsettled"
            } else {
                "unsettled, or too large"
            };
            warn(format!(
                "{}: left out {} ({why})",
                shown(&file.input),
                counted(read.len() - cases.len(), "case")
            ));
        }
        files.extend(TestFile::legal_files(&shown(&file.input), &cases, class));
    }
    Ok(files)
}
