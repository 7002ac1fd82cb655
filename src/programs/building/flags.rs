//! Handles the compiler options that the user gives with `--build-flags`. It splits them into words, and finds the
//! folders and libraries that they name, so that a change to a library causes a new build.

use std::path::{Path, PathBuf};

/// The environment variables that add folders in which a compiler looks for headers and libraries.
const SEARCH_PATHS: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];
/// The options that a path may follow without a space.
const PREFIXES: [&str; 6] = ["-L", "-I", "-isystem", "-idirafter", "-iquote", "@"];
const LIBRARY_ENDINGS: [&str; 9] = ["a", "so", "o", "lib", "dll", "dylib", "rlib", "jar", "class"];

/// Splits a line as a shell would. `None` if a quote is left open.
pub fn split(line: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path.
    shlex::split(&if cfg!(windows) { line.replace('\\', r"\\") } else { line.into() })
}

/// Each path that may be meant within a flag, as in `-L.`, `-Wl,libh.a` or `--extern=h=libh.rlib`.
fn paths_within(flags: &[String]) -> impl Iterator<Item = PathBuf> {
    let pieces = flags.iter().flat_map(|flag| flag.split([',', '=']));
    pieces
        .map(|piece| PREFIXES.iter().find_map(|prefix| piece.strip_prefix(prefix)).unwrap_or(piece))
        .flat_map(std::env::split_paths)
}

/// The folders that the flags or the environment add to a compiler's own.
pub fn folders(flags: &[String]) -> Vec<PathBuf> {
    let variables = Vec::from_iter(SEARCH_PATHS.iter().filter_map(std::env::var_os));
    let inherited = variables.iter().flat_map(std::env::split_paths);
    paths_within(flags).chain(inherited).filter(|path| path.is_dir()).collect()
}

/// The files that a build may read because of the flags. A file that is itself a whole flag is left out, since hashing
/// the flags already covers it.
pub fn libraries(flags: &[String]) -> Vec<PathBuf> {
    let is_a_word = |path: &Path| flags.iter().any(|flag| path == flag);
    let is_a_library =
        |path: &PathBuf| LIBRARY_ENDINGS.iter().any(|it| path.extension() == Some(it.as_ref()));
    let mut files = Vec::from_iter(paths_within(flags).filter(|path| path.is_file() && !is_a_word(path)));
    // With no flags nothing of the user's is linked, whatever the environment says.
    for folder in folders(flags).iter().filter(|_| !flags.is_empty()) {
        let entries = walkdir::WalkDir::new(folder).max_depth(1).sort_by_file_name().into_iter().flatten();
        files.extend(entries.map(walkdir::DirEntry::into_path).filter(is_a_library));
    }
    files
}
