//! When a limit that was passed is not held against the solver.

use super::{Outcome, Runner, Stop, Verdict};
use crate::cases::Case;
use crate::cases::suite::LARGE_SEARCH;
use crate::model::Puzzle;
use std::ops::Range;

/// A limit counts as passed only on at most so many cases, with the allowance multiplied.
const FEW: usize = 4;
/// Time is multiplied in full, so a hang can safely be pinned on as many cases as a file of mazes has.
const FEW_FOR_TIME: usize = 15;

/// What comes of a file that passed a limit.
pub enum Review {
    /// These few cases passed it again.
    Stands(Range<usize>, Outcome),
    /// The one case is a large search, on which that is no fault.
    TooSlow,
    /// With the allowance multiplied, the whole file ended within the limits.
    Finished(Outcome),
    /// Only the length of the file is to blame.
    TooLong,
}

pub fn review<P: Puzzle>(runner: Runner<'_>, cases: &[Case<P>], verdict: Verdict) -> Result<Review, Stop> {
    let few = isolate(runner, cases, verdict)?;
    let is_forgiven = |cases: &[Case<P>]| {
        runner.terms.soft_limits.contains(&verdict) && cases.iter().any(|case| case.positions > LARGE_SEARCH)
    };
    if cases.len() == 1 && is_forgiven(cases) {
        return Ok(Review::TooSlow);
    }
    // A solver that starts slowly can lead the halving astray, so a short file is also tried whole.
    let most = if verdict == Verdict::TimeLimit { FEW_FOR_TIME } else { FEW };
    let tries = [Some(few), (few.len() < cases.len()).then_some(cases)].into_iter().flatten();
    for few in tries.filter(|few| few.len() <= most && !is_forgiven(few)) {
        let again = runner.run(few, runner.terms.limits.times(few.len()))?;
        if again.verdict.is_limit() {
            let start = cases.element_offset(&few[0]).unwrap_or(0);
            return Ok(Review::Stands(start..start + few.len(), again));
        }
        if few.len() == cases.len() {
            return Ok(Review::Finished(again));
        }
    }
    Ok(Review::TooLong)
}

/// Halves a file that passed a limit, for as long as a half does so too.
fn isolate<'c, P: Puzzle>(
    runner: Runner<'_>,
    mut cases: &'c [Case<P>],
    verdict: Verdict,
) -> Result<&'c [Case<P>], Stop> {
    let limits = runner.terms.limits;
    let limits = if verdict == Verdict::TimeLimit { limits.screening() } else { limits };
    'halving: while cases.len() > 1 {
        let middle = cases.len() / 2;
        let parts = [&cases[..middle], &cases[middle..], &cases[middle - 1..=middle]];
        for part in parts.into_iter().filter(|part| part.len() < cases.len()) {
            if runner.run(part, limits)?.verdict == verdict {
                cases = part;
                continue 'halving;
            }
        }
        break;
    }
    Ok(cases)
}
