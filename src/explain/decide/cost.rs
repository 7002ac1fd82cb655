//! Decides the claim about how much time or memory a solver really needs, after it has exceeded the time limit or the
//! memory limit. The figures come from logged runs in which it was given far more and allowed to finish.

use crate::explain::claim::{Claim, Need};
use crate::explain::log::{Log, Sent};
use crate::grading::{Verdict, used};
use crate::model::Puzzle;

/// Returns `None` if the failing file was not rerun with higher limits, as happens when the solver seems to hang.
pub fn claim<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let generous = |boards: &[usize]| log.run_of(boards).filter(|it| it.outcome.limits.memory >= MOST_MEMORY);
    let here = generous(&log.failure.boards).filter(|it| it.outcome.limits != log.failure.outcome.limits)?;
    let hardest = P::ladder().last().and_then(|board| generous(&[log.id(board)?]));
    Some(Claim::Cost { here: need(here)?, hardest: hardest.and_then(need) })
}

/// The memory limit for a run in which the solver is allowed to finish.
pub const MOST_MEMORY: u64 = 4 << 30;

/// What a run shows the solver to need. `None` if it crashed or printed too much.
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
