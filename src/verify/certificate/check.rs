//! Checks a certificate's proof that the answer for one board is the minimum. A proof of the answer D has a
//! winning plan of D moves, and a table of positions, each with a depth. The names below are those of the
//! `Condition`s that it must meet.
//!
//! If [`check`] passes a proof of the answer D, then D moves win and no fewer do. By `start-listed`,
//! `closed` and `one-deeper`, each position that k <= D - 2 moves reach is listed at depth k or less. By
//! `no-early-win` none of them wins in one more move, so every win takes D or more. For -1 the same holds
//! with no bound on k.
//!
//! It trusts the reference simulator and the reading of the board, and nothing in the proof: it lists the
//! moves itself. It cannot show that the reference matches the statement.

use super::depths::Depths;
use crate::base::joined;
use crate::model::{Answer, Game, Piece, Played, Status};
use crate::solve::replay::wins;

/// What a certificate says about one case.
pub struct Proof<'a, P: Game> {
    pub answer: Answer,
    pub plan: Vec<P::Move>,
    pub depths: Depths<'a, P>,
}

/// A condition that a certificate has to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Condition {
    /// The text follows the format, has a proof for each case, and lists positions of that case's board.
    WellFormed,
    /// The plan has as many moves as the answer says.
    PlanLength,
    /// The plan's last move wins.
    PlanWins,
    /// The start is listed at depth 0, unless the answer is 1.
    StartListed,
    /// No listed position has a winning move.
    NoEarlyWin,
    /// Each successor of a position below the last depth is listed, unless it is lost.
    Closed,
    /// Such a successor is listed at most one deeper.
    OneDeeper,
}

impl Condition {
    /// The name in the manual and in JSON, such as `no-early-win`.
    pub fn name(self) -> &'static str {
        ["well-formed", "plan-length", "plan-wins", "start-listed", "no-early-win", "closed", "one-deeper"]
            [self as usize]
    }
}

pub fn check<P: Game>(
    board: &P,
    Proof { answer, plan, depths }: &Proof<'_, P>,
) -> Result<(), (Condition, String)> {
    if let Some(answer) = *answer {
        if plan.len() != answer as usize {
            return Err((
                Condition::PlanLength,
                format!("the answer is {answer}, and the plan's length is {}", plan.len()),
            ));
        }
        if !wins(board, plan) {
            return Err((Condition::PlanWins, "the plan does not win with its last move".into()));
        }
    }
    let start = board.start();
    let named = |position: &P::Position| joined(board.pieces(position).iter().map(Piece::to_string), " ");
    if *answer != Some(1) && depths.get(&start) != Some(0) {
        return Err((Condition::StartListed, format!("`{}` is not listed at depth 0", named(&start))));
    }
    for (position, depth) in depths.iter() {
        let needs_successors = answer.is_none_or(|answer| depth < answer.saturating_sub(2));
        for chosen in board.moves(position) {
            let Played { position: next, status, .. } = board.play(position, chosen);
            let fail = |condition, what: &str| {
                Err((condition, format!("{chosen} from `{}` {what}", named(position))))
            };
            if status == Status::Won {
                return fail(Condition::NoEarlyWin, "wins");
            }
            if status == Status::Playing && needs_successors {
                match depths.get(&next) {
                    None => return fail(Condition::Closed, "leads to a position that is not listed"),
                    Some(listed) if answer.is_some() && listed > depth + 1 => {
                        return fail(
                            Condition::OneDeeper,
                            &format!("leads from depth {depth} to depth {listed}"),
                        );
                    }
                    Some(_) => {}
                }
            }
        }
    }
    Ok(())
}
