//! A report as text.

mod counterexample;
mod explanation;
mod figure;
mod pass;
#[cfg(feature = "cli")]
pub mod table;

use super::style::{Palette, painted};
use crate::base::{counted, joined};
use crate::judge::{Report, RuleScore, Verdict};
use std::fmt::{self, Display, Formatter};

/// Sentences are broken to fit so many columns.
const WIDTH: usize = 100;

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str((*self).into())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, Palette::PLAIN)
    }
}

impl Report {
    /// The first line, after the verdict.
    pub(crate) fn headline(&self) -> String {
        let unchecked = match self.coverage.unchecked {
            0 => String::new(),
            cases => format!(
                ", but {} too slow to check",
                counted(cases, "legal case") + if cases == 1 { " was" } else { " were" }
            ),
        };
        let what = match (self.failures.first(), &self.compile_error, &self.error) {
            (Some(failure), ..) => failure.headline(),
            (_, Some(_), _) => return "the source file does not build".into(),
            (.., Some(error)) => error.to_string(),
            _ => format!("no failure found{unchecked}"),
        };
        format!("{what} ({}, seed {})", counted(self.cases, "case"), self.seed)
    }

    /// The lines that are about the whole campaign, each with its label.
    pub(crate) fn remarks(&self) -> Vec<(&'static str, String)> {
        let mut remarks = Vec::new();
        for outcome in ["mended", "still fails", "unchecked"] {
            let folders = self.earlier_failures.iter().filter(|earlier| earlier.outcome == outcome);
            let folders = joined(folders.map(|earlier| &earlier.saved), ", ");
            remarks.extend((!folders.is_empty()).then_some((outcome, folders)));
        }
        remarks.extend(self.warnings.iter().map(|warning| ("warning", warning.clone())));
        remarks.extend(self.notes.iter().map(|note| ("note", note.clone())));
        let notes = [
            (
                self.flaky && self.ran_in_parallel,
                "copies of the solver ran at once; if they share a file or other state, use --jobs 1",
            ),
            (
                self.gave_up,
                "the campaign was cut short, since nearly every run failed or the failures took too long",
            ),
            (
                self.extended,
                "these cases go beyond the statement's promises, and take -1 as the answer where nothing wins",
            ),
        ];
        remarks
            .extend(notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| ("note", note.into())));
        remarks.extend(
            self.error
                .iter()
                .filter(|_| !self.failures.is_empty())
                .map(|error| ("stopped early", error.to_string())),
        );
        remarks
    }

    pub(crate) fn write(&self, f: &mut Formatter<'_>, palette: Palette) -> fmt::Result {
        let style = if self.is_accepted() { palette.good } else { palette.bad };
        writeln!(f, "{}: {}", painted(style, self.verdict), self.headline())?;
        self.compile_error
            .iter()
            .flat_map(|error| error.lines())
            .try_for_each(|line| writeln!(f, "    {line}"))?;
        if self.is_accepted() {
            pass::write(f, self)?;
        }
        for (index, failure) in self.failures.iter().enumerate() {
            if index > 0 {
                writeln!(f, "\nalso {}: {}", painted(style, failure.verdict), failure.headline())?;
            }
            failure.write(f, palette)?;
            if self.failures.len() > 1 {
                whereabouts(f, &failure.saved, &failure.replay)?;
            }
        }
        if self.kept_going && self.cases > 0 {
            writeln!(f, "passed {} of {}; by rule:", self.passed, self.total.unwrap_or(self.cases))?;
            for RuleScore { rule, passed, total } in self.rules.iter().filter(|score| score.total > 0) {
                writeln!(f, "    {rule:24} {passed} of {total}")?;
            }
        }
        self.remarks().iter().try_for_each(|(label, text)| writeln!(f, "{label}: {text}"))?;
        if self.failures.len() == 1 { whereabouts(f, &self.saved, &self.replay) } else { Ok(()) }
    }
}

fn whereabouts(f: &mut Formatter<'_>, saved: &Option<String>, replay: &Option<String>) -> fmt::Result {
    saved.iter().zip(replay).try_for_each(|(saved, replay)| writeln!(f, "saved:  {saved}\nreplay: {replay}"))
}

/// Writes a labelled text, broken between words, with its later lines indented.
fn paragraph(f: &mut Formatter<'_>, label: &str, text: &str, palette: Palette) -> fmt::Result {
    write!(f, "{}", painted(palette.heading, format!("{label}:")))?;
    let mut column = label.len() + 1;
    for word in text.split(' ') {
        if column + 1 + word.chars().count() > WIDTH {
            write!(f, "\n   ")?;
            column = 3;
        }
        write!(f, " {word}")?;
        column += 1 + word.chars().count();
    }
    writeln!(f)
}
