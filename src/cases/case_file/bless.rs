//! Implements `test --bless`, which replaces the expectations in a case file (`NAME.case`) with what the reference
//! really gives. Every other byte stays as it is, so the file keeps its encoding, spacing and line ends.

use super::CaseFile;
use super::lines::{Line, lines, trimmed};
use crate::model::Puzzle;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The bytes of `file` with its expectations changed from `stated` to `actual`. `None` if the file cannot be decoded.
pub fn blessed<P: Puzzle>(file: &[u8], stated: &CaseFile<P>, actual: &CaseFile<P>) -> Option<Vec<u8>> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&file[mark..])?;
    let lines = lines(&text);
    let separators: Vec<usize> = (0..lines.len()).filter(|&index| lines[index].is_separator()).collect();
    let mut new = String::new();
    for line in &lines[..separators[0]] {
        new += &header(line, stated, actual).unwrap_or_else(|| line.text.into());
        new += line.end;
    }
    let verbatim =
        |lines: &[Line<'_>]| String::from_iter(lines.iter().flat_map(|line| [line.text, line.end]));
    let upper = |case: &CaseFile<P>| case.after.as_ref().map(|rows| rows.join(" ").to_ascii_uppercase());
    match actual.after.as_ref().filter(|_| upper(actual) != upper(stated)) {
        None => new += &verbatim(&lines[separators[0]..]),
        Some(rows) => {
            // The blank lines round the old rows stay.
            let (separator, end) = (separators[1], lines[separators[0]].end);
            let written = || (separator + 1..lines.len()).filter(|&index| !lines[index].is_blank());
            let (first, last) = (written().next().unwrap_or(separator + 1), written().next_back());
            let last = last.unwrap_or(separator);
            new += &verbatim(&lines[separators[0]..first]);
            new += if lines[first - 1].end.is_empty() { end } else { "" };
            new += &(rows.join(end) + lines[last].end + &verbatim(&lines[last + 1..]));
        }
    }
    let bytes = match encoding {
        _ if encoding == UTF_16LE => new.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => new.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => new.into_bytes(),
    };
    Some([&file[..mark], &bytes].concat())
}

/// The header line with its value replaced, or `None` if its value stays the same.
fn header<P: Puzzle>(line: &Line<'_>, stated: &CaseFile<P>, actual: &CaseFile<P>) -> Option<String> {
    let (name, value) = line.header()?;
    let (old, new) = match name.to_lowercase().as_str() {
        "rules" if stated.rules != actual.rules => (value, actual.rules.join(" ")),
        "answer" if stated.answer != actual.answer => (value, actual.answer.clone()?),
        "play" if stated.ending != actual.ending => {
            (trimmed(value.split_once("=>")?.1), actual.ending.clone()?)
        }
        _ => return None,
    };
    let before = line.before(old);
    Some(format!("{before}{new}{}", &line.text[before.len() + old.len()..]))
}
