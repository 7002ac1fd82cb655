//! Where a play stands, as plain data: how soon it can be won, and what each next move would lead to.

use super::position::Position;
use crate::base::{Budget, BudgetExceeded};
use crate::model::{Answer, Puzzle, Status, length};

/// The fewest further moves, unless the search for them passed its budget.
pub type Remaining = Result<Answer, BudgetExceeded>;

pub struct Outlook {
    /// After the last move that was tried. An illegal one leaves the position as it was.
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
        // The number alone takes less memory than a plan does.
        let remaining =
            plan.as_ref().map(|plan| length(plan.as_deref())).or_else(|_| position.remaining(budget));
        let choice = |chosen: P::Move| {
            let step = position.step(chosen);
            // Where nothing wins now, nothing wins after any move.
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
