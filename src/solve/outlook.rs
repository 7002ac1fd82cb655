//! Analyses a game in progress: how many more moves it takes to win, a shortest plan from here, and what each
//! legal next move would lead to. The result is plain data, so it can be printed without knowing the puzzle.

use super::position::Position;
use crate::base::{Budget, BudgetExceeded};
use crate::model::{Answer, Puzzle, Status, length};

/// The fewest further moves that win, or an error if the search for them exceeded its memory budget.
pub type Remaining = Result<Answer, BudgetExceeded>;

pub struct Outlook {
    /// How the game stands after the last move that was tried. An illegal move leaves the position as it was.
    pub status: Status,
    pub remaining: Remaining,
    /// A shortest plan from here, if one is known.
    pub plan: Option<Vec<String>>,
    /// Each legal move, if they were asked for.
    pub choices: Option<Vec<Choice>>,
}

pub struct Choice {
    pub chosen: String,
    pub status: Status,
    pub rules: Vec<&'static str>,
    pub remaining: Remaining,
}

impl Outlook {
    pub fn new<P: Puzzle>(
        position: &Position<'_, P>,
        status: Status,
        lists_moves: bool,
        budget: Budget,
    ) -> Self {
        if matches!(status, Status::Won | Status::Lost) {
            let plan = (status == Status::Won).then(Vec::new);
            return Outlook {
                status,
                remaining: Ok(length(plan.as_deref())),
                plan,
                choices: lists_moves.then(Vec::new),
            };
        }
        let plan = position.plan(budget);
        // If the search for a plan ran out of memory, try for the answer alone, which takes less.
        let remaining =
            plan.as_ref().map(|plan| length(plan.as_deref())).or_else(|_| position.remaining(budget));
        let choice = |chosen: P::Move| {
            let step = position.step(chosen);
            // If nothing wins from this position, nothing wins after any move, so no search is needed.
            let after = if remaining == Ok(None) { remaining } else { step.remaining(budget) };
            Choice { chosen: chosen.to_string(), status: step.status, rules: step.rules, remaining: after }
        };
        Outlook {
            status,
            remaining,
            plan: plan.ok().flatten().map(|plan| plan.iter().map(ToString::to_string).collect()),
            choices: lists_moves.then(|| position.moves().into_iter().map(choice).collect()),
        }
    }

    /// Whether some shortest plan begins with this move.
    pub fn is_best(&self, choice: &Choice) -> bool {
        matches!((self.remaining, choice.remaining), (Ok(Some(now)), Ok(Some(after))) if after + 1 == now)
    }
}
