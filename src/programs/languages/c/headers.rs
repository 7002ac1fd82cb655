//! Parses the C preprocessor's output to find which of the user's own headers a source includes, and what each line
//! looks like with its macros expanded. The headers go into the build cache's key, and the expanded lines help to judge
//! a sanitizer's report.

use crate::base::{printable, shown};
use crate::programs::building::{BuildError, flags};
use crate::programs::language::Order;
use crate::programs::listing::{Listing, SourceFile};
use indexmap::IndexMap;
use regex_lite::Regex;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A header of the user's, as it was when the build began.
#[derive(Clone)]
pub struct Header {
    path: PathBuf,
    pub contents: Vec<u8>,
}

impl Header {
    /// Fails if the header has changed. A build that read it would be of another solver, and cached under the wrong
    /// key.
    pub fn ensure_unchanged(&self) -> Result<(), BuildError> {
        if std::fs::read(&self.path).is_ok_and(|contents| contents == self.contents) {
            return Ok(());
        }
        let name = shown(&self.path);
        Err(BuildError::CannotBuild(format!("{name} changed while gridjudge was running")))
    }
}

/// The listing of the source file and its own headers.
pub fn list(order: &Order, preprocessed: &str) -> (Listing, Vec<Header>) {
    let mut expansions = expansions(preprocessed, &flags::folders(&order.options.flags));
    let expanded = expansions.shift_remove(Path::new(&order.file.name)).unwrap_or_default();
    let (mut files, mut headers) = (vec![SourceFile { expanded, ..order.file.clone() }], Vec::new());
    for path in behind_pragmas(&order.file.text, order.folder()) {
        expansions.entry(path).or_default();
    }
    for (path, expanded) in expansions.into_iter().filter(|(path, _)| path.is_file()) {
        let Ok(contents) = std::fs::read(&path) else { continue };
        let mut file = SourceFile { expanded, ..SourceFile::new(&path, &contents) };
        if files.iter().any(|other| other.name == file.name) {
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            file.name = format!("{}/{}", printable(folder.as_encoded_bytes()), file.name);
            file.built_as = file.name.clone();
        }
        files.push(file);
        headers.push(Header { path, contents });
    }
    (Listing { files: files.into_iter().map(Into::into).collect(), ..order.listing_as("") }, headers)
}

/// The expanded lines of each of the user's files, with the files in the order in which they were entered.
///
/// A line `# 7 "path" 1 3` says that line 7 of that file follows. The 1 means that the file is entered here, and the 3
/// that it is a system header. Headers in a folder that the user has `added` may have the 3 too.
fn expansions(preprocessed: &str, added: &[PathBuf]) -> IndexMap<PathBuf, HashMap<usize, String>> {
    let (mut files, mut current, mut number) = (IndexMap::<PathBuf, HashMap<_, String>>::new(), None, 0);
    let mut system = std::collections::HashSet::new();
    for line in preprocessed.lines() {
        if let Some((next, path, marks)) = line_marker(line) {
            if marks.starts_with(" 1 3") && !added.iter().any(|folder| path.starts_with(folder)) {
                system.insert(path.clone());
            }
            // The first marker names the copy, whose `#line` then gives the source's own name.
            let is_own = !system.contains(&path) && !path.to_string_lossy().contains("gridjudge-copy");
            current = is_own.then(|| {
                let entry = files.entry(path);
                let index = entry.index();
                entry.or_default();
                index
            });
            number = next;
        } else {
            if let Some(index) = current.filter(|_| !line.is_empty()) {
                files[index].entry(number).or_default().push_str(line);
            }
            number += 1;
        }
    }
    files
}

fn line_marker(line: &str) -> Option<(usize, PathBuf, &str)> {
    let (number, rest) = line.strip_prefix("# ")?.split_once(" \"")?;
    let (path, marks) = rest.rsplit_once('"')?;
    Some((number.parse().ok()?, unescaped(path).into(), marks))
}

/// Undoes the escapes in a path. GCC escapes quotes and backslashes, and Clang also writes non-ASCII bytes in octal.
fn unescaped(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while let Some((byte, after)) = match *rest {
        [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ref after @ ..] => {
            Some(((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), after))
        }
        [b'\\', byte, ref after @ ..] | [byte, ref after @ ..] => Some((byte, after)),
        [] => None,
    } {
        bytes.push(byte);
        rest = after;
    }
    String::from_utf8_lossy(&bytes).into()
}

/// The headers that the source includes, if it has a GCC pragma. Run alone, the preprocessor does not define a pragma's
/// macros, so it may have skipped an `#include` that depends on them.
fn behind_pragmas(text: &str, folder: &Path) -> Vec<PathBuf> {
    let include = Regex::new(r#"(?m)^\s*#\s*include\s*"([^"]+)""#).expect("it is valid");
    let may_hide = text.contains("GCC target") || text.contains("GCC optimize");
    include.captures_iter(text).filter(|_| may_hide).map(|found| folder.join(&found[1])).collect()
}
