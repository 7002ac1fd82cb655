//! Lays out a failing input for a report: the input file, the expected and the actual output with the wrong line
//! marked, and the error if the solver crashed. It also gives `Counterexample` its printed form.

use crate::base::counted;
use crate::judge::Counterexample;
use crate::render::document::{Block, Tone};
use crate::render::style::Palette;
use crate::render::text;
use std::fmt::{self, Display, Formatter};

/// If the cause of a crash is not known, this many of the last lines of standard error are shown instead.
const LAST_ERRORS: usize = 5;

impl Counterexample {
    pub(super) fn input_block(&self) -> Block {
        let size = self.optimal_play.size();
        let which = if self.cases > 1 {
            format!("{} cases; case {} is ", self.cases, self.case)
        } else {
            String::new()
        };
        let (open, search) = (counted(self.open_cells, "open cell"), counted(self.positions, "position"));
        let description =
            format!("{which}{} x {}, with {open} and a search of {search}", size.rows, size.cols);
        Block::Input { text: self.input.clone(), description }
    }

    pub(super) fn output_blocks(&self) -> [Block; 2] {
        let listing = |label, text: &String, line: usize, tone| Block::Listing {
            label,
            text: text.clone(),
            marked: Some((line, tone)),
        };
        // An output with no line for the wrong case is marked where it ends.
        let wrong_line = self.wrong_line.unwrap_or(self.got.trim_end().lines().count());
        [
            listing("expected", &self.expected, self.case as usize - 1, Tone::Good),
            listing("got", &self.got, wrong_line, Tone::Bad),
        ]
    }

    /// The line that names the error, or else the end of standard error.
    pub(super) fn cause_blocks(&self) -> Vec<Block> {
        let errors = Vec::from_iter(self.standard_error.lines());
        let shown = if self.cause.is_empty() { errors.len().min(LAST_ERRORS) } else { 0 };
        let mut blocks = Vec::new();
        if !self.cause.is_empty() {
            blocks.push(Block::Quote { title: "How the run ended", text: self.cause.join("\n") });
        } else if shown > 0 {
            let text = errors[errors.len() - shown..].join("\n");
            blocks.push(Block::Listing { label: "end of standard error", text, marked: None });
        }
        if shown < errors.len() {
            let all = Block::Quote { title: "", text: self.standard_error.clone() };
            blocks.push(Block::Folded { title: "More of standard error".into(), blocks: vec![all] });
        }
        blocks
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let place = self.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        write!(f, "{}{place} on this input:\n{}", self.reason, self.input)?;
        text::write(f, &[Block::Row { blocks: self.output_blocks().into() }], Palette::PLAIN)?;
        text::write(f, &self.cause_blocks(), Palette::PLAIN)
    }
}

/// The same as `Display`, so that `unwrap` in a fuzz target prints an input ready to paste.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
