//! What a solver needs when it is let finish, after it has passed a limit of time or memory.

use crate::explain::claim::{Claim, Need};
use crate::explain::log::{Log, Sent};
use crate::grading::{Verdict, used};
use crate::model::Puzzle;

/// The failing file has been sent again only if smaller cases did not show the solver to hang.
pub fn claim<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let generous = |boards: &[usize]| log.run_of(boards).filter(|it| it.outcome.limits.memory >= MOST_MEMORY);
    let here = generous(&log.failure.boards).filter(|it| it.outcome.limits != log.failure.outcome.limits)?;
    let hardest = P::ladder().last().and_then(|board| generous(&[log.id(board)?]));
    Some(Claim::Cost { here: need(here)?, hardest: hardest.and_then(need) })
}

/// A solver is let finish only within this much memory.
pub const MOST_MEMORY: u64 = 4 << 30;

/// `None` if it crashed or printed too much.
fn need(Sent { outcome, .. }: &Sent) -> Option<Need> {
    match outcome.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => Some(Need::Finished {
            seconds: used(&outcome.run, Verdict::TimeLimit),
            memory: outcome.run.memory,
            is_right: outcome.verdict == Verdict::Accepted,
        }),
        Verdict::TimeLimit => Some(Need::MoreTimeThan(outcome.limits.cpu.as_secs_f64())),
        Verdict::MemoryLimit => Some(Need::MoreMemoryThan(outcome.limits.memory)),
        _ => None,
    }
}
