//! Defines `Evidence`, one finding in a report about what a failing solver does wrong, such as a move that it plays
//! wrongly or a size from which it fails. Each finding has its sentences and the figures that go into the JSON.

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
    /// The first sentence of `text`. The other sentences are in `more`.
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
    /// The solver goes wrong at one move, or finds a way that the rules do not allow.
    #[non_exhaustive]
    Move {
        /// An input file of one case that the solver gets wrong.
        input: String,
        /// For a forest, the roll at fault or two candidates. For a maze, the instructions at fault.
        moves: Vec<String>,
        /// The rules that apply to those moves.
        rules: Vec<&'static str>,
        /// The moves that lead from the start of `input` up to those moves.
        lead: Vec<String>,
    },
    /// The solver's failures begin at some size threshold, and go on above it.
    #[non_exhaustive]
    Limit {
        /// Which size, such as `answer`, `rows` or `cases`.
        measure: &'static str,
        /// The smallest value at which the solver was seen to fail.
        wrong_from: u64,
        /// The largest value below `wrong_from` at which the solver was seen to be right.
        right_up_to: u64,
        /// The values at which the solver was right on some input.
        right_at: Vec<u64>,
        /// The values at which the solver failed on some input.
        wrong_at: Vec<u64>,
    },
    /// The solver now and then misses the shortest way, and no single move was found to blame.
    #[non_exhaustive]
    Search {
        /// The number of boards on which its answer was too high, or on which it wrongly printed -1 or no answer.
        too_high: u64,
        /// The number of boards on which it printed a number from 0 up that is below the right one.
        too_low: u64,
        /// The number of boards that it answered.
        probes: u64,
    },
    /// The solver is right on the same board mirrored or shifted, and that change also cures its other failures.
    #[non_exhaustive]
    Place {
        /// An input file of the changed board, on which the solver is right.
        input: String,
    },
    /// The solver is right on the failing case when that case is alone in its file.
    EarlierCase,
    /// The output has the wrong form, or the solver never read its input.
    Output,
    /// The solver is wrong on a board that comes first in its file, and right on the same board later in a file.
    FirstCase,
    /// The solver fails only at certain sizes, and is right at larger ones.
    #[non_exhaustive]
    Size {
        /// Which size, such as `answer`, `rows` or `columns`.
        measure: &'static str,
        /// The smallest value at which the solver was seen to fail.
        wrong_from: u64,
        /// The largest value at which the solver was seen to fail.
        wrong_up_to: u64,
        /// The values at which the solver was right on some input.
        right_at: Vec<u64>,
        /// The values at which the solver failed on some input.
        wrong_at: Vec<u64>,
    },
    /// The solver fails only on boards that have some property in common, which the text names.
    #[non_exhaustive]
    Condition {
        /// The number of boards with that property on which the solver failed.
        failed: u64,
        /// The number of boards with that property that were tried.
        probes: u64,
    },
    /// No cause was found, so this only counts the solver's answers.
    #[non_exhaustive]
    Answers {
        /// The number of boards on which its answer was too high, or on which it wrongly printed -1 or no answer.
        too_high: u64,
        /// The number of boards on which it printed a number from 0 up that is below the right one, or printed such a
        /// number though there is no solution.
        too_low: u64,
        /// The number of boards that it answered.
        probes: u64,
    },
    /// The solver exceeded the time limit or the memory limit, and was allowed to finish to see how much it needs.
    Cost,
}

/// A board to draw, and perhaps moves on it.
#[derive(Clone, Debug)]
pub struct Figure {
    pub caption: String,
    pub play: Play,
    /// The number of moves at the start that only lead up to those that matter.
    pub lead: usize,
}

impl EvidenceKind {
    /// The value of the field `kind` in JSON.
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
