//! Finds the case files (`NAME.case`) in a folder on disk, and turns a case file into an input file that `judge`
//! can send to a solver.

use super::{CaseFile, UNKNOWN};
use crate::base::{InputError, printable, shown};
use crate::cases::{Case, MOST_POSITIONS, TestFile};
use crate::model::{Class, Puzzle, printed};
use crate::solve::Search;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Why a case file gives no test.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("it expects the answer {0}, but the right one is {1}; `gridjudge test --bless` corrects it")]
    WrongAnswer(String, i64),
}

pub fn is_named_as_case(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("case"))
}

/// Each `NAME.case` in or below a folder, in order of name. It is an error if the folder cannot be read or has none.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>, String> {
    // Editors and file systems keep their locks and copies under hidden names.
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let (mut files, name) = (Vec::new(), shown(folder));
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| format!("cannot read {name}: {}", printable(error.to_string())))?;
        // A broken link is kept, so that it is reported later. A named pipe is left out, because reading it could
        // block.
        if is_named_as_case(entry.path()) && (entry.path().is_file() || !entry.path().exists()) {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() { Err(format!("{name} holds no file named NAME.case")) } else { Ok(files) }
}

/// The board of a case file, as a test of its own. `None` if it is outside `class`, unsettled or too large.
pub fn test_in<P: Puzzle>(
    path: &Path,
    class: Class,
    search: &mut Search<P>,
) -> Result<Option<TestFile<P>>, Unusable> {
    let file = CaseFile::<P>::parse(std::fs::read(path).map_err(InputError::from)?)?;
    let Some(case) = Case::new(file.board, search, class, MOST_POSITIONS) else { return Ok(None) };
    let right = printed(case.answer);
    if let Some(stated) = file.answer.filter(|stated| stated != UNKNOWN && *stated != right.to_string()) {
        return Err(Unusable::WrongAnswer(printable(stated), right));
    }
    let case = case.made_for(file.rules.iter().map(String::as_str));
    Ok(Some(TestFile { name: shown(path), cases: vec![case] }))
}

/// The words that tell the user why some boards are not sent when `class` is the widest class allowed.
pub fn why_left_out(class: Class) -> &'static str {
    match class {
        Class::Contest => "outside the statement's promises, or unsettled",
        _ => "unsettled, or too large",
    }
}
