//! A solver's source text, and the places in it that a compiler or a trace names.

use crate::base::printable;
use regex_lite::Regex;
use std::path::Path;
use std::sync::LazyLock;

/// So many letters of a foreign line are shown.
const LONGEST_LINE: usize = 300;
/// A line of a trace with one of these is about a library, not about the solver.
const LIBRARIES: [&str; 13] = [
    "/usr/include/",
    "/usr/lib/",
    "include/c++/",
    "sanitizer/",
    "compiler-rt/",
    "sysdeps/",
    "/rustc/",
    "/lib/python",
    "\\Lib\\",
    "at java.",
    "at jdk.",
    "at sun.",
    "node_modules",
];

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The file's own name, printable.
    pub name: String,
    /// The name under which it was built, which traces use.
    pub built_as: String,
    pub text: String,
}

impl SourceFile {
    /// Bytes that are not UTF-8 can hardly be anywhere but in comments, so they are replaced.
    pub fn read(path: &Path) -> std::io::Result<SourceFile> {
        if !path.metadata()?.is_file() {
            return Err(std::io::Error::other("it is not a file"));
        }
        let name = printable(path.file_name().unwrap_or_default().as_encoded_bytes());
        let text =
            encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.replace("\r\n", "\n").replace('\r', "\n");
        Ok(SourceFile { built_as: name.clone(), name, text: text.trim_end_matches('\x1a').into() })
    }

    fn place(&self, line: usize) -> Place {
        let code = line.checked_sub(1).and_then(|index| self.text.lines().nth(index));
        Place { file: self.name.clone(), line, code: code.map(shown) }
    }

    /// The number after this file's name, as in `a.cpp:28` or `"a.py", line 28`.
    fn line_named_in(&self, text: &str) -> Option<usize> {
        text.match_indices(&self.built_as).find_map(|(start, name)| {
            let is_whole = text[..start].chars().next_back().is_none_or(|before| " /\\(\"".contains(before));
            let rest = &text[start + name.len()..];
            let rest = [":", "\", line ", ", line "].iter().find_map(|link| rest.strip_prefix(link))?;
            rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok().filter(|_| is_whole)
        })
    }
}

#[derive(Debug)]
pub struct Place {
    pub file: String,
    pub line: usize,
    code: Option<String>,
}

impl Place {
    pub fn name(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    /// The place with its source line, if that is known.
    pub fn quoted(&self) -> Option<String> {
        Some(format!("{} | {}", self.name(), self.code.as_ref()?))
    }
}

/// The first of these lines that names a place in the solver. With no `files`, that is any but a library's.
pub fn first_place<'a>(files: &[SourceFile], lines: impl Iterator<Item = &'a str>) -> Option<Place> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"\.(?:c|cc|cpp|cxx|h|hpp|rs|java|kt|js|mjs|cjs|ts|py|go|rb)";
        Regex::new(&format!(r#"(?:File "([^"]+)"|([^\s"'(]+{name}))(?::|, line )(\d+)"#))
            .expect("it is valid")
    });
    let mut lines = lines.filter(|line| line.len() < 4096 && !LIBRARIES.iter().any(|it| line.contains(it)));
    if !files.is_empty() {
        return lines
            .find_map(|line| files.iter().find_map(|file| Some(file.place(file.line_named_in(line)?))));
    }
    let places = lines.filter_map(|line| {
        let found = PLACE.captures(line)?;
        let (path, line) = (Path::new(found.get(1).or(found.get(2))?.as_str()), found[3].parse().ok()?);
        let unread = Place { file: printable(path.file_name()?.as_encoded_bytes()), line, code: None };
        Some(SourceFile::read(path).map_or(unread, |file| file.place(line)))
    });
    // A file that is here is more likely the solver's than one that is not.
    places.take(20).min_by_key(|place| place.code.is_none())
}

/// A foreign line, safe and short enough to show.
pub fn shown(line: &str) -> String {
    let line = line.trim();
    let start: String = line.chars().take(LONGEST_LINE).collect();
    printable(start.replace('\t', " ")) + if start.len() < line.len() { "..." } else { "" }
}
