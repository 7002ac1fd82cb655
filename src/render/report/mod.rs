//! Decides what the report on a solver says and in what order: the verdict, the failures, any repair, the scores and
//! the warnings. The result is a list of blocks, so whatever is added here shows both in the terminal and on the web
//! page.

mod counterexample;
mod evidence;
mod explanation;
#[cfg(feature = "cli")]
mod outlook;
mod pass;
mod repair;
#[cfg(feature = "cli")]
pub mod sheets;
#[cfg(feature = "cli")]
pub mod table;

use super::document::{Block, Column, Entry, Tone};
use super::style::Palette;
use super::text;
use crate::base::{counted, joined};
use crate::judge::{Explanation, Report, Verdict};
use std::fmt::{self, Display, Formatter};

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
    fn headline(&self) -> String {
        let unchecked = match self.coverage.unchecked {
            0 => String::new(),
            cases => format!(
                ", but {} too slow to check",
                counted(cases, "legal case") + if cases == 1 { " was" } else { " were" }
            ),
        };
        let but = if unchecked.is_empty() { "but" } else { "and" };
        let left_out = self.left_out_text().map_or(String::new(), |text| format!(", {but} {text}"));
        let what = match (self.failures.first(), &self.compile_error, &self.error) {
            (Some(failure), ..) => failure.headline(),
            (_, Some(_), _) => return "the source file does not build".into(),
            (.., Some(error)) => error.to_string(),
            _ => format!("no failure found{unchecked}{left_out}"),
        };
        format!("{what} ({}, seed {})", counted(self.cases, "case"), self.seed)
    }

    fn left_out_text(&self) -> Option<String> {
        let (last, others) = self.left_out.split_last()?;
        let others = if others.is_empty() { String::new() } else { joined(others, ", ") + " and " };
        Some(format!("the deadline left out {others}{last}"))
    }

    /// The lines that are about the whole campaign, each with its label.
    fn remarks(&self) -> Vec<(&'static str, String)> {
        let mut remarks = Vec::new();
        for outcome in ["mended", "still fails", "unchecked"] {
            let folders = self.earlier_failures.iter().filter(|earlier| earlier.outcome == outcome);
            let why = |why: Option<&str>| why.map_or(String::new(), |why| format!(" ({why})"));
            let folders = joined(folders.map(|earlier| earlier.saved.clone() + &why(earlier.why)), ", ");
            remarks.extend((!folders.is_empty()).then_some((outcome, folders)));
        }
        remarks.extend(self.warnings.iter().map(|warning| ("warning", warning.clone())));
        remarks.extend(self.notes.iter().map(|note| ("note", note.clone())));
        remarks.extend(self.left_out_text().filter(|_| !self.is_accepted()).map(|text| ("note", text)));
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
        text::write(f, &self.document(""), palette)
    }

    /// All that the report says. `prefix` keeps the ids apart where a page has several reports.
    pub(super) fn document(&self, prefix: &str) -> Vec<Block> {
        let verdict = self.verdict;
        let mut blocks = vec![Block::Verdict { verdict, tone: Tone::of(verdict), text: self.headline() }];
        blocks
            .extend(self.compile_error.clone().map(|text| Block::Quote { title: "The compiler says", text }));
        if self.is_accepted() {
            blocks.extend(pass::blocks(self));
        }
        blocks.extend(self.failure_blocks(prefix));
        blocks.extend(self.advice.blocks(prefix));
        blocks.extend((self.cases > 0).then(|| self.scores(prefix)));
        blocks.extend(self.remarks().into_iter().map(|(label, text)| Block::remark(label, text)));
        if self.failures.len() == 1 {
            blocks.extend(whereabouts(&self.saved, &self.replay));
        }
        blocks.extend(self.advice.offer());
        blocks
    }

    /// The blocks for the failures. If there are several, a list of them comes first, and each says where it is saved.
    fn failure_blocks(&self, prefix: &str) -> Vec<Block> {
        let (count, mut blocks, mut rows) = (self.failures.len(), Vec::new(), Vec::new());
        for ((number, failure), (summary, id)) in (1..).zip(&self.failures).zip(self.links(prefix)) {
            let (verdict, headline, mut parts) = (failure.verdict, failure.headline(), failure.blocks(&id));
            parts.extend(whereabouts(&failure.saved, &failure.replay).filter(|_| count > 1));
            rows.push(vec![
                Entry::of(verdict),
                Entry { links: vec![(summary, id.clone())], ..Entry::default() },
            ]);
            blocks.push(Block::Failure { id, number, count, verdict, headline, blocks: parts });
        }
        if count > 1 {
            let columns = ["verdict", "failure"].map(Column::of_words).into();
            blocks.insert(0, Block::Table { columns, rows }.only_on_the_page());
        }
        blocks
    }

    /// Each failure in one line, with the id of its block.
    fn links(&self, prefix: &str) -> Vec<(String, String)> {
        let link = |(number, it): (usize, &Explanation)| (it.summary(), format!("{prefix}failure-{number}"));
        (1..).zip(&self.failures).map(link).collect()
    }

    fn scores(&self, prefix: &str) -> Block {
        let total = self.total.filter(|_| self.kept_going).unwrap_or(self.cases);
        let passed = format!("passed {} of {total}; by rule", self.passed);
        let (title, blocks) =
            ("All the cases".into(), vec![Block::Scores { title: passed, scores: self.possible_rules() }]);
        // The totals are folded away if the campaign stopped at its first failure, or if a table already has them.
        if !(self.kept_going || self.is_accepted()) || !prefix.is_empty() {
            return Block::Folded { title, blocks };
        }
        let section = Block::Section { id: "cases".into(), title, blocks };
        if self.kept_going { section } else { section.only_on_the_page() }
    }
}

fn whereabouts(saved: &Option<String>, replay: &Option<String>) -> Option<Block> {
    saved.clone().zip(replay.clone()).map(|(folder, replay)| Block::Saved { folder, replay })
}
