//! Defines the *blocks* that a report is made of, such as a verdict, a table or a board. A *document* is a list of
//! blocks. It holds all that a report says and nothing about how that looks, so the terminal and the web page can share
//! it.
//!
//! `text/` draws each kind of block in a terminal. The page gets the blocks as JSON, and `page/script/blocks.js` draws
//! each kind. A label or a title may begin with a small letter, which the page makes a capital.

mod boards;
mod chart;
mod scene;
mod steps;
mod table;
mod tone;

pub use boards::{Board, Boards, Moves, Plans};
pub use chart::Chart;
#[cfg(feature = "cli")]
pub use chart::Series;
#[cfg(feature = "cli")]
pub use scene::Scene;
pub use table::{Column, Entry};
pub use tone::Tone;

use crate::grading::{RuleScore, Verdict};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Block {
    /// The first line of a report.
    Verdict {
        verdict: Verdict,
        tone: Tone,
        text: String,
    },
    /// One of `count` failures, numbered from 1. A link may lead to its `id`.
    Failure {
        id: String,
        number: usize,
        count: usize,
        verdict: Verdict,
        headline: String,
        blocks: Vec<Block>,
    },
    /// The report on one solver of a table. Only the page shows it, under a bar with the solver's name and verdict.
    #[cfg(feature = "cli")]
    Solver {
        id: String,
        name: String,
        verdict: Verdict,
        tone: Tone,
        blocks: Vec<Block>,
    },
    /// A group of blocks. Only the page shows the title. A link may lead to its `id`.
    Section {
        id: String,
        title: String,
        blocks: Vec<Block>,
    },
    /// A repair, or suspect lines. The page shows them right under the verdict, since they say what to change.
    Advice {
        id: String,
        blocks: Vec<Block>,
    },
    /// Blocks that stand side by side on the page, and one below the other in a terminal.
    Row {
        blocks: Vec<Block>,
    },
    /// Blocks that only the page shows, since a terminal has no room for them.
    Detail {
        blocks: Vec<Block>,
    },
    /// Blocks that only the page shows, hidden until their title is clicked.
    Folded {
        title: String,
        blocks: Vec<Block>,
    },

    Text {
        text: String,
    },
    Finding(Finding),
    /// A labelled line that is never wrapped, since it may hold a path. Its items are listed below it.
    Remark {
        label: &'static str,
        text: String,
        items: Vec<String>,
    },
    /// The text of a rule. Only on the page, since `gridjudge rule` prints it in a terminal.
    Rule {
        name: &'static str,
    },
    Figures {
        figures: Vec<Figure>,
    },
    /// How many cases fall in each named range of a measure, such as the answer.
    Spread {
        measure: &'static str,
        bands: Vec<(String, u64)>,
    },
    /// How many cases were right for each rule.
    Scores {
        title: String,
        scores: Vec<RuleScore>,
    },
    Table {
        columns: Vec<Column>,
        rows: Vec<Vec<Entry>>,
    },

    /// What another program, such as a compiler, printed, in full. Only the page shows the title.
    Quote {
        title: &'static str,
        text: String,
    },
    /// A file, of which a terminal shows only the part around the marked line. Lines are counted from 0.
    Listing {
        label: &'static str,
        text: String,
        marked: Option<(usize, Tone)>,
    },
    /// An input file, which can be copied from the page byte for byte. If it is large, a terminal shows `description`.
    Input {
        text: String,
        description: String,
    },
    /// Where a failure was saved, and the command that repeats it.
    Saved {
        folder: String,
        replay: String,
    },
    /// A change to a source file, as a unified diff.
    Diff {
        patch: String,
    },
    /// Some lines of a source file, each with its number.
    Lines {
        lines: Vec<(usize, String)>,
    },

    Moves(Moves),
    Boards(Boards),
    Plans(Plans),
    /// A chart. Only the page shows it, so the text beside it must say the same.
    Chart {
        chart: Chart,
    },
}

/// One statement about what a solver does wrong, with its label, details and illustrations.
#[derive(Serialize)]
pub struct Finding {
    pub label: &'static str,
    /// One sentence that stands alone. The page makes it bold, and a table of solvers shows nothing else.
    pub claim: String,
    /// Further sentences about what was seen.
    pub more: Option<String>,
    /// Advice that was not measured. It is always marked as a guess.
    pub guess: Option<String>,
    /// The blocks that illustrate the finding, such as boards or a diff.
    pub blocks: Vec<Block>,
}

impl Finding {
    pub fn new(label: &'static str, claim: impl Into<String>) -> Finding {
        Finding { label, claim: claim.into(), more: None, guess: None, blocks: Vec::new() }
    }
}

/// A labelled value, and perhaps a few words about it.
#[derive(Serialize)]
pub struct Figure {
    pub label: &'static str,
    pub value: String,
    pub aside: Option<String>,
}

impl Block {
    pub fn text(text: impl Into<String>) -> Block {
        Block::Text { text: text.into() }
    }

    pub fn remark(label: &'static str, text: impl Into<String>) -> Block {
        Block::Remark { label, text: text.into(), items: Vec::new() }
    }

    /// Leaves the block out of a terminal.
    pub fn only_on_the_page(self) -> Block {
        Block::Detail { blocks: vec![self] }
    }
}
