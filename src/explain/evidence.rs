//! What experiments on a solver have shown, as plain data.

use crate::solve::play::Play;
use serde::Serialize;

/// One result of the experiments on a wrong solver. Each statement in it rests on runs that were made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// Its kind, with the figures and boards that go with that.
    #[serde(flatten)]
    pub kind: EvidenceKind,
    /// What was seen. The first sentence stands alone.
    pub text: String,
    /// What to look at in the solver. It fits what was seen, but was not itself observed.
    pub guess: Option<String>,
    /// The first sentence of the text, and the others.
    #[serde(skip)]
    pub(crate) claim: String,
    #[serde(skip)]
    pub(crate) more: Option<String>,
    #[serde(skip)]
    pub(crate) figures: Vec<Figure>,
}

/// The kinds of [`Evidence`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EvidenceKind {
    /// The solver's own answers contradict each other at this move.
    #[non_exhaustive]
    Move {
        /// A file of one case that it gets wrong.
        input: String,
        /// For a forest, the roll at fault or two candidates. For a maze, the instructions at fault.
        moves: Vec<String>,
        /// The rules that bear on them.
        rules: Vec<&'static str>,
        /// The moves from the start of `input` up to them.
        lead: Vec<String>,
    },
    /// Its failures begin at some size, and go on above it.
    #[non_exhaustive]
    Limit {
        /// Which size, such as `answer`, `rows` or `cases`.
        measure: &'static str,
        /// The smallest value at which it was seen to fail.
        wrong_from: u64,
        /// The largest value below that at which it was tried.
        right_up_to: u64,
        /// The values at which it was right on some input.
        right_at: Vec<u64>,
        /// The values at which it failed on some input.
        wrong_at: Vec<u64>,
    },
    /// It plays the moves rightly, but now and then misses the shortest way.
    #[non_exhaustive]
    Search {
        /// The boards on which its answer was too high, or on which it printed -1 or no answer.
        too_high: u64,
        /// Those on which it printed a number from 0 up that is below the right one.
        too_low: u64,
        /// The boards that it answered.
        probes: u64,
    },
    /// It is right on the same board mirrored or shifted, and so on other boards that it fails.
    #[non_exhaustive]
    Place {
        /// A file of the board on which it is right.
        input: String,
    },
    /// It is right on the wrong case alone.
    EarlierCase,
    /// The trouble is the shape of the output, or input that was never read.
    Output,
    /// It is wrong on a board that comes first in its file, and right on the same board later in a file.
    FirstCase,
    /// It fails at some sizes alone, and is right at larger ones.
    #[non_exhaustive]
    Size {
        /// Which size, as for a limit.
        measure: &'static str,
        /// The smallest value at which it was seen to fail.
        wrong_from: u64,
        /// The largest such value.
        wrong_up_to: u64,
        /// The values at which it was right on some input.
        right_at: Vec<u64>,
        /// The values at which it failed on some input.
        wrong_at: Vec<u64>,
    },
    /// It fails only on boards that have something in common, which the text names.
    #[non_exhaustive]
    Condition {
        /// The boards with it on which the solver failed.
        failed: u64,
        /// All boards with it that were tried.
        probes: u64,
    },
    /// No cause was found, so this only counts its answers.
    #[non_exhaustive]
    Answers {
        /// As for a search.
        too_high: u64,
        /// As for a search, and with the boards for which it printed such a number though nothing wins.
        too_low: u64,
        /// The boards that it answered.
        probes: u64,
    },
    /// It passed a limit of time or memory, and was let finish to see how much it needs.
    Cost,
}

/// A board to draw, and perhaps moves on it.
#[derive(Clone, Debug)]
pub struct Figure {
    pub caption: String,
    pub play: Play,
    /// So many of the moves only lead up to those that matter.
    pub lead: usize,
}

impl EvidenceKind {
    /// Its `kind` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            EvidenceKind::Move { .. } => "move",
            EvidenceKind::Limit { .. } => "limit",
            EvidenceKind::Search { .. } => "search",
            EvidenceKind::Place { .. } => "place",
            EvidenceKind::EarlierCase => "earlier-case",
            EvidenceKind::Output => "output",
            EvidenceKind::FirstCase => "first-case",
            EvidenceKind::Size { .. } => "size",
            EvidenceKind::Condition { .. } => "condition",
            EvidenceKind::Answers { .. } => "answers",
            EvidenceKind::Cost => "cost",
        }
    }
}
