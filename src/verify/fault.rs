//! Defines `Fault`, the ways in which a solver's output for one case can be wrong, from a missing answer to a
//! plan that is not the shortest. Each has the message that the user sees.

/// What is wrong with the output for a case. Moves are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// The output ends before this case.
    #[error("the output ends before this case")]
    Missing,
    /// The answer is not an integer as a judge spells it. `08`, `+8` and `8.0` are not.
    #[error("the answer is not a plain integer")]
    NotANumber,
    /// The output goes on after the last case.
    #[error("the output goes on after the last case")]
    ExtraOutput,
    /// The answer is a number, but not the right one.
    #[error("wrong answer")]
    WrongAnswer,
    /// A word of the plan is not a move.
    #[error("move {number} cannot be read: {why}")]
    #[non_exhaustive]
    UnreadableMove {
        /// Which move.
        number: usize,
        /// What a move looks like.
        why: String,
    },
    /// A move cannot be made.
    #[error("move {number} is illegal: {why} [{rule}]")]
    #[non_exhaustive]
    IllegalMove {
        /// Which move.
        number: usize,
        /// The name of the rule that forbids it.
        rule: &'static str,
        /// What is in the way.
        why: String,
    },
    /// A move loses the game.
    #[error("move {number} loses the game: {why} [{rule}]")]
    #[non_exhaustive]
    Lost {
        /// Which move.
        number: usize,
        /// The name of the rule that ends the game.
        rule: &'static str,
        /// What happens.
        why: String,
    },
    /// The plan goes on after it has won.
    #[error("the plan goes on after move {number} has won")]
    #[non_exhaustive]
    MovesAfterWin {
        /// The winning move.
        number: usize,
    },
    /// The number before the moves is not their count.
    #[error("the count does not match the moves, of which there are {listed}")]
    #[non_exhaustive]
    CountMismatch {
        /// The moves that follow it.
        listed: usize,
    },
    /// The game is still open after the last move.
    #[error("the plan stops short: the game is not won after its last move")]
    StopsShort,
    /// The plan wins, but a shorter one exists.
    #[error("the plan wins, but is not the shortest")]
    NotShortest,
}

impl Fault {
    /// Whether the output has the wrong shape, which testlib calls a presentation error.
    pub fn is_presentation(&self) -> bool {
        matches!(self, Fault::Missing | Fault::NotANumber | Fault::ExtraOutput | Fault::UnreadableMove { .. })
    }
}
