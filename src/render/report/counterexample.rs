//! A counterexample's files as text.

use crate::base::{counted, printable};
use crate::judge::Counterexample;
use std::fmt::{self, Display, Formatter};

/// A file is shown up to so many lines, each up to so many characters.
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
    let hidden = lines.len().saturating_sub(first + shown);
    if hidden > 0 { writeln!(f, "    ({})", counted(hidden, "more line")) } else { Ok(()) }
}

impl Counterexample {
    pub(super) fn is_small(&self) -> bool {
        self.input.lines().count() <= PRINTED_INPUT.0
            && self.input.lines().all(|line| line.len() <= PRINTED_INPUT.1)
    }

    pub(super) fn write_input(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_small() {
            writeln!(f, "input:")?;
            return self
                .input
                .trim_start()
                .lines()
                .try_for_each(|line| writeln!(f, "{}", format!("    {line}").trim_end()));
        }
        let (size, which) = (
            self.optimal_play.size(),
            if self.cases > 1 {
                format!("{} cases; case {} is ", self.cases, self.case)
            } else {
                String::new()
            },
        );
        let open = counted(self.open_cells, "open cell");
        let search = counted(self.positions, "position");
        writeln!(
            f,
            "input: {which}{} x {}, with {open} and a search of {search} (too large to print)",
            size.rows, size.cols
        )
    }

    pub(super) fn write_outputs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        excerpt(f, "expected:", &self.expected, Some(self.case as usize - 1))?;
        excerpt(f, "got:     ", &self.got, self.wrong_line)
    }

    /// The line that names the error, or else the end of standard error.
    pub(super) fn write_cause(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.cause.iter().try_for_each(|line| writeln!(f, "    {line}"))?;
        let errors: Vec<&str> = self.standard_error.lines().collect();
        match &errors[errors.len().saturating_sub(5)..] {
            last if last.is_empty() || !self.cause.is_empty() => Ok(()),
            last => excerpt(f, "end of standard error:", &last.join("\n"), None),
        }
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let place = self.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        write!(f, "{}{place} on this input:\n{}", self.reason, self.input)?;
        self.write_outputs(f)?;
        self.write_cause(f)
    }
}

/// The same as `Display`, so that `unwrap` in a fuzz target prints an input ready to paste.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
