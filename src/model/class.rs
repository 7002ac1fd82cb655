//! The classes of well-formed boards: what the statement covers, and what lies beyond it.

use crate::model::{Answer, Game};

/// Ordered from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Keeps every promise of the statement.
    Contest,
    /// Breaks a promise.
    Extended,
    /// Its answer may hang on a question that the statement leaves open.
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
