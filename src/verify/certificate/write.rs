//! Writes the part of a certificate that proves one board's answer to be the minimum: a shortest plan, and a
//! table of positions with their depths. It uses the reference search, which prunes nothing, so the table has
//! every position that the checker asks for.

use crate::base::{Budget, joined};
use crate::model::{Game, length, printed};
use crate::solve::plain::explore;
use crate::verify::VerifyError;
use std::io::Write;

pub fn prove<P: Game>(board: &P, case: u64, budget: Budget, out: &mut impl Write) -> Result<(), VerifyError> {
    let found = explore(board, budget).map_err(VerifyError::in_case(case))?;
    let answer = length(found.plan.as_deref());
    writeln!(out, "answer {}", printed(answer))?;
    if let Some(plan) = &found.plan {
        writeln!(out, "plan {}", joined(plan, " "))?;
    }
    for (position, arrival) in &found.seen {
        if answer.is_none_or(|answer| arrival.depth + 2 <= answer) {
            writeln!(out, "{} {}", arrival.depth, joined(board.pieces(position), " "))?;
        }
    }
    Ok(writeln!(out, "end")?)
}
