//! Splits the text of a case file (`NAME.case`) into lines and words. Each line keeps its number, so that an
//! error can point at it, and its line end, so that the file can be rewritten without other changes.

use crate::base::{InputError, Malformed, NOT_UTF8, is_undecoded, printable};

/// An error quotes at most this many characters of a line after the start of the fault.
const QUOTED: usize = 120;

pub struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    /// LF, CRLF or CR. The last line may have none.
    #[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
    pub end: &'a str,
}

/// Splits a file into lines. An empty file gives one empty line.
pub fn lines(mut file: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while !file.is_empty() || lines.is_empty() {
        let (text, rest) = file.split_at(file.find(['\r', '\n']).unwrap_or(file.len()));
        let end_length = if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) };
        lines.push(Line {
            number: lines.len() as u64 + 1,
            text,
            #[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
            end: &rest[..end_length],
        });
        file = &rest[end_length..];
    }
    lines
}

/// Whitespace, and the invisible marks that editors leave.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

pub fn trimmed(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

pub fn is_dashes(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte == b'-')
}

impl<'a> Line<'a> {
    pub fn is_blank(&self) -> bool {
        trimmed(self.text).is_empty()
    }

    pub fn is_separator(&self) -> bool {
        is_dashes(trimmed(self.text))
    }

    /// A header's name and value.
    pub fn header(&self) -> Option<(&'a str, &'a str)> {
        self.text.split_once(':').map(|(name, value)| (trimmed(name), trimmed(value)))
    }

    /// What stands before `part`, which is a slice of this line.
    pub fn before(&self, part: &str) -> &'a str {
        &self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()]
    }

    /// An error that points at `part`, which is a slice of this line. If `part` is not UTF-8, the error says that
    /// in place of `message`.
    pub fn fault(&self, part: &str, message: impl Into<String>) -> InputError {
        let before = self.before(part);
        let after: String = self.text[before.len()..].chars().take(QUOTED).collect();
        let fault = Malformed {
            message: if is_undecoded(part.as_bytes()) { NOT_UTF8.into() } else { message.into() },
            case: 1,
            line: self.number,
            column: before.chars().count() as u64 + 1,
            excerpt: printable(before) + &printable(after),
            excerpt_offset: printable(before).len(),
        };
        Box::new(fault).into()
    }
}
