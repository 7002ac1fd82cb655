//! A solver has passed a limit of time or memory that the user set. Unless it hangs, it is let finish.

use crate::cases::Case;
use crate::explain::ask::{Asked, Asker};
use crate::explain::decide::cost::MOST_MEMORY;
use crate::grading::forgive::ladder;
use crate::grading::{Limits, MARGIN, Outcome, Verdict, allowed, used};
use crate::model::Puzzle;
use std::time::Duration;

/// The failing file and the hardest case get so long between them.
const MOST_TIME: Duration = Duration::from_secs(30);
/// The smallest board gets so many times the limit, within these bounds. A solver that needs more for it hangs.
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

/// Whether smaller searches lead us to expect far less than the limit, so that more of it would not help.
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
    let (start_up, positions) =
        (used(&smallest.run, verdict), cases.iter().map(|case| case.positions).sum::<usize>());
    let limit = allowed(asker.log.failure.outcome.limits, verdict);
    // A cost that each case has, however small the case, looks like start-up.
    let base = 2.0 * start_up * cases.len() as f64;
    let mut expected = 0.0;
    for rung in rungs.take_while(|rung| base < limit && rung.positions <= positions / 2) {
        let (size, outcome) = (rung.positions, asker.file(&[rung], limits)?);
        // A smaller search that passes the limit too shows nothing either way, so the one before it has to tell.
        if !has_finished(&outcome) {
            break;
        }
        expected = (used(&outcome.run, verdict) - start_up).max(0.0) * positions as f64 / size as f64;
    }
    Ok(base + MARGIN * expected < limit)
}
