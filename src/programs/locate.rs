//! Finds the file that the system would start for a program's name, by searching the folders in `PATH`.

use super::platform;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Whether the name has no folder before it.
pub fn is_bare(program: &OsStr) -> bool {
    Path::new(program).parent() == Some(Path::new(""))
}

/// The file that the system would start for this name.
pub fn locate(program: &OsStr) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = match std::env::var_os("PATH") {
        Some(path) if is_bare(program) => std::env::split_paths(&path).collect(),
        _ => vec![PathBuf::new()],
    };
    folders.iter().find_map(|folder| platform::executable(&folder.join(program)))
}
