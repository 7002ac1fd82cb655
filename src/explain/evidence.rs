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
    },
    /// It failed only from some size on.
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
        /// The boards on which its answer was too high, or on which it found no way.
        too_high: u64,
        /// Those on which its answer was too low.
        too_low: u64,
        /// The boards that it was asked about.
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
}

/// A board to draw, and perhaps moves on it.
#[derive(Clone, Debug)]
pub struct Figure {
    pub caption: String,
    pub play: Play,
    /// So many of the moves only lead up to those that matter.
    pub lead: usize,
}

impl Evidence {
    pub(crate) fn new(kind: EvidenceKind, text: String) -> Evidence {
        Evidence { kind, text, figures: Vec::new() }
    }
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
        }
    }
}
