//! Walks a user's folder and lists the files that may be test data. It skips hidden files, and the parts of ICPC
//! and Polygon packages that only look like tests.

use super::names::{lowered, recognise};
use std::io;
use std::path::{Path, PathBuf};

/// The folder to which `audit` writes the new tests that it suggests. They do not count as test data until
/// someone moves them out.
pub const OFFERS: &str = "gridjudge-offers";

/// An ICPC package keeps tests of its output validator here.
const VALIDATOR_TESTS: [&str; 6] = [
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
];
/// A Polygon package keeps its checker's tests, its validator's and copies of the samples here.
const POLYGON_EXTRAS: [&str; 3] = ["files", "statements", "statement-sections"];

pub fn is_icpc_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file() && folder.join("data").is_dir()
}

pub fn is_cph_problem(path: &Path) -> bool {
    let name = lowered(path.file_name());
    // CPH's own files are hidden, so a leading dot is not enough to rule a file out. Only the lock files of
    // editors and the metadata files of macOS are left out.
    name.ends_with(".prob") && !name.starts_with(".#") && !name.starts_with("._")
}

/// Every file in or below `root` that may be test data, in order of name.
pub fn files(root: &Path) -> io::Result<Vec<PathBuf>> {
    let (walk, mut files) = (walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name(), Vec::new());
    for entry in walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_passed_over(entry.path())) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_no_loss) => {}
            // The caller's message names the root, so return the bare error without the path.
            Err(error) if error.depth() == 0 => {
                return Err(error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into()));
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(files)
}

/// Whether an entry that cannot be read, such as an editor's lock link, was no test anyway.
fn is_no_loss(path: &Path) -> bool {
    is_passed_over(path) || !path.exists() && recognise(path).is_none()
}

fn is_passed_over(path: &Path) -> bool {
    let (name, parent) = (lowered(path.file_name()), path.parent().unwrap_or(path));
    name.starts_with('.') && name != ".cph" && !is_cph_problem(path)
        || name == OFFERS
        || VALIDATOR_TESTS.contains(&name.as_str())
        || POLYGON_EXTRAS.contains(&name.as_str()) && parent.join("problem.xml").is_file()
        || name != "data" && is_icpc_package(parent)
}
