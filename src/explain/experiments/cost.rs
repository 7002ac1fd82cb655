//! Measures how much time or memory a solver really needs, after it has exceeded a time or memory limit that the user
//! set. It is rerun with far higher limits on the failing file and on the hardest legal case, unless its speed on
//! smaller boards suggests that it hangs.

use crate::cases::Case;
use crate::explain::ask::{Asked, Asker};
use crate::explain::decide::cost::MOST_MEMORY;
use crate::grading::forgive::ladder;
use crate::grading::{Limits, MARGIN, Outcome, Verdict, allowed, used};
use crate::model::Puzzle;
use std::time::Duration;

/// The total time for the runs on the failing file and on the hardest case.
const MOST_TIME: Duration = Duration::from_secs(30);
/// The smallest board gets this multiple of the time limit, within these bounds. A solver that needs more is hanging.
const FOR_THE_SMALLEST: (u32, Duration, Duration) = (5, Duration::from_secs(2), Duration::from_secs(10));

pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>) -> Asked {
    let (cases, rungs) = (asker.log.cases(&asker.log.failure), &mut ladder::<P>());
    if hangs(asker, &cases, rungs)? {
        return Ok(());
    }
    let limits = asker.log.failure.outcome.limits;
    let generous = |time| Limits { memory: MOST_MEMORY, ..limits.with_time(time) };
    let here = asker.send(&cases, generous(MOST_TIME).most(limits))?;
    let left = MOST_TIME.saturating_sub(here.run.cpu.max(here.run.wall));
    if let Some(hardest) =
        ladder().last().filter(|_| has_finished(&here) && left > asker.runner.terms.limits.cpu)
    {
        asker.file(&[hardest], generous(left))?;
    }
    Ok(())
}

fn has_finished(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer)
}

/// Whether smaller searches predict a cost far below the limit that was exceeded, so that raising it would not help.
fn hangs<P: Puzzle>(
    asker: &mut Asker<'_, P>,
    cases: &[Case<P>],
    rungs: &mut dyn Iterator<Item = Case<P>>,
) -> Asked<bool> {
    let (verdict, limits) = (asker.log.verdict(), asker.runner.terms.limits);
    let (factor, least, most) = FOR_THE_SMALLEST;
    let patient = Limits {
        memory: (u64::from(factor) * limits.memory).clamp(MOST_MEMORY / 8, MOST_MEMORY - 1),
        ..limits.with_time((factor * limits.cpu).clamp(least, most))
    };
    let smallest = asker.send(&Vec::from_iter(rungs.next()), patient.most(limits))?;
    if !has_finished(&smallest) {
        return Ok(true);
    }
    let (start_up, positions) = (used(&smallest.run, verdict), crate::cases::positions(cases));
    let limit = allowed(asker.log.failure.outcome.limits, verdict);
    // A fixed cost for each case looks like start-up on a file of one case, so start-up is counted for every case.
    let base = 2.0 * start_up * cases.len() as f64;
    let mut expected = 0.0;
    for rung in rungs.take_while(|rung| base < limit && rung.positions <= positions / 2) {
        let (size, outcome) = (rung.positions, asker.file(&[rung], limits)?);
        // A smaller search that also exceeds the limit shows nothing, so the estimate from the one before it stands.
        if !has_finished(&outcome) {
            break;
        }
        expected = (used(&outcome.run, verdict) - start_up).max(0.0) * positions as f64 / size as f64;
    }
    Ok(base + MARGIN * expected < limit)
}
