//! Prints a report as text for a terminal. The report arrives as a list of blocks, such as a verdict, findings and
//! boards. Each kind is drawn here, except those that only the web page shows.

mod boards;
mod files;
mod table;

use super::document::{Block, Figure, Finding};
use super::style::{Palette, painted};
use crate::grading::RuleScore;

use std::fmt::{self, Formatter};

/// Sentences are wrapped to fit this many columns.
const WIDTH: usize = 100;

pub fn write(f: &mut Formatter<'_>, blocks: &[Block], palette: Palette) -> fmt::Result {
    // Consecutive findings are read together, so their illustrations are written after the last of them.
    for run in blocks.chunk_by(|one, next| matches!((one, next), (Block::Finding(_), Block::Finding(_)))) {
        run.iter().try_for_each(|block| write_block(f, block, palette))?;
        for block in run {
            if let Block::Finding(finding) = block {
                write(f, &finding.blocks, palette)?;
            }
        }
    }
    Ok(())
}

fn write_block(f: &mut Formatter<'_>, block: &Block, palette: Palette) -> fmt::Result {
    match block {
        Block::Verdict { verdict, tone, text } => {
            writeln!(f, "{}: {text}", painted(palette.of(*tone), verdict))
        }
        Block::Failure { number, verdict, headline, blocks, .. } => {
            // The report's own first line tells of the first failure.
            if *number > 1 {
                writeln!(f, "\nalso {}: {headline}", painted(palette.bad, verdict))?;
            }
            write(f, blocks, palette)
        }
        #[cfg(feature = "cli")]
        Block::Solver { .. } => Ok(()),
        Block::Section { blocks, .. } | Block::Advice { blocks, .. } => write(f, blocks, palette),
        Block::Row { blocks } => row(f, blocks, palette),
        Block::Detail { .. } | Block::Folded { .. } | Block::Rule { .. } | Block::Chart { .. } => Ok(()),

        Block::Text { text } => writeln!(f, "{text}"),
        Block::Finding(it) => finding(f, it, palette),
        Block::Remark { label, text, items } => {
            writeln!(f, "{label}: {text}")?;
            files::indented(f, items)
        }
        Block::Figures { figures: all } => figures(f, all),
        Block::Spread { measure, bands } => table::spread(f, measure, bands),
        Block::Scores { title, scores } => {
            writeln!(f, "{title}:")?;
            let line = |RuleScore { rule, passed, total }: &_| format!("{rule:24} {passed} of {total}");
            files::indented(f, scores.iter().filter(|score| score.total > 0).map(line))
        }
        Block::Table { columns, rows } => table::write(f, columns, rows, palette),

        Block::Quote { text, .. } => files::indented(f, text.lines()),
        Block::Listing { .. } => row(f, std::slice::from_ref(block), palette),
        Block::Input { text, description } => files::input(f, text, description),
        Block::Saved { folder, replay } => writeln!(f, "saved:  {folder}\nreplay: {replay}"),
        Block::Diff { patch } => files::diff(f, patch, palette),
        Block::Lines { lines } => files::numbered(f, lines, palette),

        Block::Moves(moves) => boards::moves(f, moves, palette),
        Block::Boards(all) => boards::side_by_side(f, all, palette),
        Block::Plans(plans) => boards::plans(f, plans, palette),
    }
}

/// Writes blocks one below the other. Labels are padded, so that one-line files line up and are easy to compare.
fn row(f: &mut Formatter<'_>, blocks: &[Block], palette: Palette) -> fmt::Result {
    let room = |block: &Block| if let Block::Listing { label, .. } = block { label.len() + 1 } else { 0 };
    let room = blocks.iter().map(room).max().unwrap_or(0);
    blocks.iter().try_for_each(|block| match block {
        Block::Listing { label, text, marked } => {
            files::excerpt(f, &format!("{:room$}", format!("{label}:")), text, marked.map(|(line, _)| line))
        }
        other => write(f, std::slice::from_ref(other), palette),
    })
}

fn finding(f: &mut Formatter<'_>, finding: &Finding, palette: Palette) -> fmt::Result {
    let Finding { label, claim, more, guess, .. } = finding;
    let text = more.iter().fold(claim.clone(), |claim, more| format!("{claim} {more}"));
    paragraph(f, label, &text, palette)?;
    guess.iter().try_for_each(|guess| paragraph(f, "guess", guess, palette))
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

fn figures(f: &mut Formatter<'_>, figures: &[Figure]) -> fmt::Result {
    let room = figures.iter().map(|figure| figure.label.len() + 1).max().unwrap_or(0);
    figures.iter().try_for_each(|Figure { label, value, aside }| {
        let aside = aside.as_ref().map(|aside| format!(" ({aside})")).unwrap_or_default();
        writeln!(f, "{:room$} {value}{aside}", format!("{label}:"))
    })
}
