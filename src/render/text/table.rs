//! Prints a report's tables as terminal text, with each column as wide as its longest cell. It also prints the two-line
//! tables that count cases by range.

use crate::render::document::{Column, Entry, Tone};
use crate::render::style::{Palette, painted};
use std::fmt::{self, Formatter};

pub fn write(
    f: &mut Formatter<'_>,
    columns: &[Column],
    rows: &[Vec<Entry>],
    palette: Palette,
) -> fmt::Result {
    let width = |(index, column): (usize, &Column)| {
        let widths = rows.iter().map(|row| row[index].line().chars().count());
        widths.chain(column.number_width).fold(column.title.len(), usize::max)
    };
    let widths = Vec::from_iter(columns.iter().enumerate().map(width));
    let padded = |index: usize, text: &str| match (columns[index].number_width, widths[index]) {
        (Some(_), width) => format!("{text:>width$}"),
        (None, width) => format!("{text:width$}"),
    };
    let titles =
        Vec::from_iter(columns.iter().enumerate().map(|(index, column)| padded(index, column.title)));
    writeln!(f, "{}", painted(palette.heading, titles.join("  ").trim_end()))?;
    rows.iter().try_for_each(|row| {
        let cell = |(index, entry): (usize, &Entry)| {
            painted(palette.of(entry.tone.unwrap_or(Tone::Plain)), padded(index, &entry.line()))
        };
        writeln!(f, "{}", Vec::from_iter(row.iter().enumerate().map(cell)).join("  ").trim_end())
    })
}

/// Prints the names of the ranges in one line, and below each its number of cases.
pub fn spread(f: &mut Formatter<'_>, measure: &str, bands: &[(String, u64)]) -> fmt::Result {
    let (mut names, mut counts) = (measure.to_string(), format!("{:1$}", "cases", measure.len()));
    for (name, cases) in bands {
        let width = name.len().max(cases.to_string().len());
        names += &format!("  {name:>width$}");
        counts += &format!("  {cases:>width$}");
    }
    writeln!(f, "{names}\n{counts}")
}
