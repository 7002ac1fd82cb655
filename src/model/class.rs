//! Sorts well-formed boards into three classes: within the statement's limits (contest), beyond them (extended),
//! or dependent on a rule that the statement leaves open (unsettled). The class decides whether a board may be
//! sent to a solver.

use crate::model::{Answer, Game};

/// The class of a board. The variants are ordered from the narrowest class to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// The board keeps every promise of the statement, such as its limits on size and on the answer.
    Contest,
    /// The board breaks a promise of the statement.
    Extended,
    /// The board's answer may depend on a question that the statement leaves open.
    Unsettled,
}

pub fn class_of<P: Game>(board: &P, answer: Answer) -> Class {
    if board.is_unsettled() {
        Class::Unsettled
    } else if board.broken_promises().is_empty() && broken_move_promise::<P>(answer).is_none() {
        Class::Contest
    } else {
        Class::Extended
    }
}

pub fn broken_move_promise<P: Game>(answer: Answer) -> Option<String> {
    let most = P::FORMAT.most_moves?;
    match answer {
        None => Some("no solution; the statement promises one".into()),
        Some(moves) if moves > most => {
            Some(format!("{moves} moves are needed; the statement promises at most {most}"))
        }
        Some(_) => None,
    }
}
