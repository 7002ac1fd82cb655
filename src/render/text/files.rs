//! Prints the files that a report quotes as terminal text: inputs, outputs, diffs and source lines. Long files are cut
//! down to the part that matters.

use crate::base::{counted, joined, printable};
use crate::render::style::{Palette, painted};
use anstyle::Style;
use std::fmt::{self, Display, Formatter};

/// The most lines of a file that are shown, and the most characters of each.
const SHOWN: (usize, usize) = (16, 240);
/// An input with more lines or longer ones is described and saved, not printed.
const PRINTED_INPUT: (usize, usize) = (24, 100);

/// Writes a labelled file: beside the label if it is one line, and otherwise below it, around the marked line.
pub fn excerpt(f: &mut Formatter<'_>, label: &str, file: &str, marked: Option<usize>) -> fmt::Result {
    let clipped = |line: &str| match line.char_indices().nth(SHOWN.1) {
        Some((end, _)) => format!("{} ...", printable(&line[..end])),
        None => printable(line),
    };
    let lines: Vec<&str> = file.trim_end_matches(['\n', '\r']).lines().collect();
    match lines[..] {
        [] => return writeln!(f, "{label} (nothing)"),
        [line] => return writeln!(f, "{label} {}", clipped(line)),
        _ => writeln!(f, "{}", label.trim_end())?,
    }
    let shown = if marked.is_some() && lines.len() > SHOWN.0 { 3 } else { SHOWN.0 };
    let first = marked.map_or(0, |marked| (marked + 1).min(lines.len()).saturating_sub(shown));
    if first > 0 {
        writeln!(f, "    ({})", counted(first, "earlier line"))?;
    }
    for (index, line) in lines.iter().enumerate().skip(first).take(shown) {
        let mark = if marked == Some(index) { "  <-" } else { "" };
        writeln!(f, "{}{mark}", format!("    {}", clipped(line)).trim_end())?;
    }
    if marked >= Some(lines.len()) {
        writeln!(f, "    (nothing more)  <-")?;
    }
    let hidden = lines.len().saturating_sub(first + shown);
    if hidden > 0 { writeln!(f, "    ({})", counted(hidden, "more line")) } else { Ok(()) }
}

pub fn indented(f: &mut Formatter<'_>, lines: impl IntoIterator<Item = impl Display>) -> fmt::Result {
    lines.into_iter().try_for_each(|line| writeln!(f, "{}", format!("    {line}").trim_end()))
}

pub fn input(f: &mut Formatter<'_>, text: &str, description: &str) -> fmt::Result {
    if text.lines().count() > PRINTED_INPUT.0 || text.lines().any(|line| line.len() > PRINTED_INPUT.1) {
        return writeln!(f, "input: {description} (the file is too large to print)");
    }
    writeln!(f, "input:")?;
    indented(f, text.trim_start().lines())
}

/// A line of the user's source, with its tabs kept and other control characters escaped.
fn code(line: &str) -> String {
    joined(line.split('\t').map(printable), "\t")
}

pub fn diff(f: &mut Formatter<'_>, patch: &str, palette: Palette) -> fmt::Result {
    let header = patch.lines().take_while(|line| !line.starts_with("@@")).count();
    let line = |(index, line): (usize, &str)| {
        let style = match line.chars().next() {
            _ if index < header => palette.faint,
            Some('@') => palette.faint,
            Some('-') => palette.bad,
            Some('+') => palette.good,
            _ => Style::new(),
        };
        painted(style, code(line))
    };
    indented(f, patch.lines().enumerate().map(line))
}

pub fn numbered(f: &mut Formatter<'_>, lines: &[(usize, String)], palette: Palette) -> fmt::Result {
    let width = lines.iter().map(|(number, _)| number.to_string().len()).max().unwrap_or(0);
    let line = |(number, text): &(usize, String)| {
        format!("{} {}", painted(palette.faint, format!("{number:width$} |")), code(text))
    };
    indented(f, lines.iter().map(line))
}
