//! Holds the text of a solver's source files (its *listing*), and finds the source lines that a compiler's error or a
//! stack trace refers to. With it, a report can quote the user's own line and skip the lines of libraries.

use crate::base::printable;
use regex_lite::Regex;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// The most characters that are shown of a line from a solver or a compiler.
const LONGEST_LINE: usize = 300;
/// The most source locations that are kept from one trace.
const MOST_PLACES: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    /// The file's own name, safe to print.
    pub name: String,
    /// The name under which it was built, which traces use.
    pub built_as: String,
    /// The contents, with bytes that are not UTF-8 replaced.
    pub text: String,
    /// The contents with such bytes kept, for a file in another encoding.
    pub bytes: Vec<u8>,
    /// Each line with its macros expanded, by line number. Only C and C++ fill this in.
    pub expanded: HashMap<usize, String>,
}

impl SourceFile {
    pub fn read(path: &Path) -> std::io::Result<SourceFile> {
        if !path.metadata()?.is_file() {
            return Err(std::io::Error::other("it is not a file"));
        }
        Ok(SourceFile::new(path, &std::fs::read(path)?))
    }

    /// Normalises the contents: a byte-order mark is obeyed, each line ends in `\n`, and a final Ctrl-Z is dropped.
    pub fn new(path: &Path, contents: &[u8]) -> SourceFile {
        let decoded = encoding_rs::Encoding::for_bom(contents).map(|(it, _)| it.decode(contents).0);
        let contents = decoded.as_ref().map_or(contents, |text| text.as_bytes());
        let mut bytes = Vec::new();
        for (index, &byte) in contents.iter().enumerate() {
            match (byte, contents.get(index + 1)) {
                (b'\r', Some(b'\n')) => {}
                (b'\r', _) => bytes.push(b'\n'),
                _ => bytes.push(byte),
            }
        }
        while bytes.pop_if(|byte| *byte == 0x1a).is_some() {}
        let name = printable(path.file_name().unwrap_or_default().as_encoded_bytes());
        let text = String::from_utf8_lossy(&bytes).into();
        SourceFile { built_as: name.clone(), name, text, bytes, expanded: HashMap::new() }
    }

    /// Finds this file's name before a line number, as in `a.cpp:28` or `"a.py", line 28`. Returns the text from the
    /// number on.
    fn numbers_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.match_indices(&self.built_as).find_map(|(start, name)| {
            let is_whole =
                text[..start].chars().next_back().is_none_or(|before| " \t/\\(\"".contains(before));
            let rest = &text[start + name.len()..];
            let rest = [":", "\", line ", ", line "].iter().find_map(|link| rest.strip_prefix(link))?;
            (is_whole && rest.starts_with(|it: char| it.is_ascii_digit())).then_some(rest)
        })
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub line: usize,
    /// The column in bytes, from 1.
    pub column: Option<usize>,
}

impl Place {
    /// `numbers` starts with the line and perhaps the column, as in `28` or `28:5`.
    fn new(file: Arc<SourceFile>, numbers: &str) -> Option<Place> {
        let number = |text: &str| text.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok();
        let column = numbers.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix(':');
        Some(Place { file, line: number(numbers)?, column: column.and_then(number) })
    }

    pub fn name(&self) -> String {
        format!("{}:{}", self.file.name, self.line)
    }

    /// The text of the source line, if that is known.
    pub fn code(&self) -> Option<&str> {
        self.file.text.lines().nth(self.line.checked_sub(1)?)
    }

    /// The file name and line number, followed by the text of the line if that is known.
    pub fn quoted(&self) -> Option<String> {
        Some(format!("{} | {}", self.name(), shown(self.code()?)))
    }
}

/// What is known of a solver's files.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The source file, and then the user's files that it includes. For a command it is empty.
    pub files: Vec<Arc<SourceFile>>,
    /// Texts that mark a line of a stack trace as being about a library, and not about the solver.
    pub libraries: Vec<&'static str>,
    /// With no `files`, a file with one of these endings is taken for the solver's.
    pub endings: Vec<&'static str>,
}

impl Listing {
    /// The first few different source locations in the solver that these lines of output name.
    pub fn places<'a>(&self, lines: impl IntoIterator<Item = &'a str>) -> Vec<Place> {
        let is_own = |line: &&str| line.len() < 4096 && !self.libraries.iter().any(|it| line.contains(it));
        let (lines, mut places) = (lines.into_iter().filter(is_own), Vec::<Place>::new());
        let mut found: Vec<_> = match self.files.is_empty() {
            true => lines.filter_map(|line| self.place_on_disk(line)).take(20).collect(),
            false => lines.filter_map(|line| self.listed_place(line)).collect(),
        };
        // A file that could be read is more likely the solver's than one that could not.
        if found.iter().any(|place| !place.file.text.is_empty()) {
            found.retain(|place| !place.file.text.is_empty());
        }
        for place in found {
            if places.len() < MOST_PLACES && places.iter().all(|other| other.name() != place.name()) {
                places.push(place);
            }
        }
        places
    }

    /// Formats a compiler's error: the headline, and then the first source line that any of `lines` names.
    pub fn with_source_line<'a>(&self, headline: &str, lines: impl IntoIterator<Item = &'a str>) -> String {
        match self.places(lines).first().and_then(Place::quoted) {
            Some(code) => format!("{}\n{code}", shown(headline)),
            None => shown(headline),
        }
    }

    /// The location in one of `files` that a line names. If both `sol.c` and `lib/sol.c` fit, the longer is meant.
    fn listed_place(&self, line: &str) -> Option<Place> {
        let named = self.files.iter().rev().filter_map(|file| Some((file, file.numbers_in(line)?)));
        let (file, numbers) = named.max_by_key(|(file, _)| file.built_as.len())?;
        Place::new(file.clone(), numbers)
    }

    fn place_on_disk(&self, line: &str) -> Option<Place> {
        static PLACE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?:File "([^"]+)"|([^\s"'(]+\.\w+))(?::|, line )(\d+(?::\d+)?)"#)
                .expect("it is valid")
        });
        let has_known_ending =
            |path: &&str| self.endings.iter().any(|it| path.rsplit('.').next() == Some(it));
        let (path, numbers) = PLACE.captures_iter(line).find_map(|found| {
            let [quoted, bare, numbers] = [1, 2, 3].map(|group| found.get(group).map(|it| it.as_str()));
            quoted.or(bare.filter(has_known_ending)).zip(numbers)
        })?;
        let path = Path::new(path.trim_start_matches("file://"));
        Place::new(SourceFile::read(path).unwrap_or_else(|_| SourceFile::new(path, b"")).into(), numbers)
    }
}

/// Makes a line from a solver or a compiler safe to print, and cuts it if it is long.
pub fn shown(line: &str) -> String {
    let line = line.trim();
    let start: String = line.chars().take(LONGEST_LINE).collect();
    printable(start.replace('\t', " ")) + if start.len() < line.len() { "..." } else { "" }
}
