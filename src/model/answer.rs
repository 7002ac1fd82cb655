//! Converts answers and plans to and from the text that a solver prints. An answer is the fewest moves that win,
//! printed as -1 if nothing wins, and a plan is a list of winning moves.

use crate::model::{Answer, Game};
use std::fmt;

/// The answer that a shortest plan stands for.
pub fn length<M>(plan: Option<&[M]>) -> Answer {
    plan.map(|moves| moves.len() as u32)
}

/// An answer as the contest prints it.
pub fn printed(answer: Answer) -> i64 {
    answer.map_or(-1, i64::from)
}

/// A plan as one line: the answer, then the moves.
pub fn plan_line<M: fmt::Display>(plan: Option<&[M]>) -> String {
    let mut line = printed(length(plan)).to_string();
    line.extend(plan.unwrap_or_default().iter().map(|chosen| format!(" {chosen}")));
    line
}

/// The largest number that a solver could mean as a count of moves on this board. A larger one is taken to be the
/// solver's value for infinity.
pub fn most_plausible<P: Game>(board: &P) -> u32 {
    P::FORMAT.most_moves.unwrap_or(4 * board.size().area() as u32)
}

/// Parses a word of output as an answer. The outer `None` means that the word is not an answer.
pub fn parse_answer(token: &[u8]) -> Option<Answer> {
    match crate::base::integer(token)? {
        -1 => Some(None),
        moves => u32::try_from(moves).ok().map(Some),
    }
}
