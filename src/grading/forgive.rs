//! Decides whether a run that exceeded a time, memory or output limit is a failure or is forgiven.
//!
//! These limits are meant for one case, and the default ones are not meant for large searches. So a long input file or
//! a large search may exceed them, but only by as much as can be predicted. The cost of a file is predicted from its
//! halves. The cost of a search is predicted from the *ladder*, a fixed list of boards (the *rungs*) whose searches get
//! ever larger.

use super::cost::{Prediction, allowed, used};
use super::{Limits, Outcome, Run, Runner, Stop, Terms, Verdict};
use crate::cases::Case;
use crate::cases::suite::LARGE_SEARCH;
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use std::ops::Range;
use std::time::Duration;

/// A file with at most this many cases may simply be given the sum of its cases' limits.
const FEW: usize = 4;
/// The same for the time limit. Each case adds its full time, so a hang can safely be blamed on a whole file of mazes.
const FEW_FOR_TIME: usize = 15;
/// The cost of a search is predicted from this many rungs: the largest ones that are at most half its size.
const RUNGS: usize = 3;
/// The time of a run shorter than this may be mostly noise, so a rung that is this quick is run `TRIES` times.
const NOISY: Duration = Duration::from_millis(400);
const TRIES: usize = 3;

/// The decision on an input file that exceeded a time, memory or output limit.
pub enum Review {
    /// The cases in this range exceeded a limit again, even with the full allowance that they are due.
    Stands(Range<usize>, Outcome),
    /// The file's only case is a large search, and the solver would need more for it than we can allow.
    TooSlow,
    /// With the allowance that is due, the whole file ended within the limits.
    Finished(Outcome),
    /// Only the length of the file is to blame.
    TooLong,
}

/// The cases of the puzzle's ladder, with the smallest search first.
pub fn ladder<P: Puzzle>() -> impl Iterator<Item = Case<P>> {
    let mut search = Search::new();
    P::ladder()
        .into_iter()
        .filter_map(move |board| Case::shipped(board, &mut search, Class::Contest, usize::MAX))
}

/// Reviews runs that exceeded a limit. It runs rungs of the ladder as it needs them, and those count in no score.
pub struct Reviewer<'a, P> {
    runner: Runner<'a>,
    /// The search size of each rung that has been tried, and its run if the solver passed. The first rung is tiny, so
    /// it shows the cost of starting the solver.
    rungs: Vec<(usize, Option<Run>)>,
    /// A run that failed during a review, for a reason that the review does not report. The caller must deal with it.
    pub stray: Option<(Vec<Case<P>>, Outcome)>,
}

impl<'a, P: Puzzle> Reviewer<'a, P> {
    pub fn new(runner: Runner<'a>) -> Self {
        Reviewer { runner, rungs: Vec::new(), stray: None }
    }

    pub fn review(&mut self, cases: &[Case<P>], verdict: Verdict) -> Result<Review, Stop> {
        let terms = self.runner.terms;
        if terms.limits_whole_files && !terms.soft_limits.contains(&verdict) {
            // The limit is for the whole file, so there is no allowance. A second run only rules out a busy machine.
            let again = self.runner.run(cases, terms.limits)?;
            return match again.verdict {
                other if terms.soft_limits.contains(&other) => self.review(cases, other),
                other if other.is_limit() => Ok(Review::Stands(0..cases.len(), again)),
                _ => Ok(Review::Finished(again)),
            };
        }
        let (part, halves) = self.isolate(cases, verdict)?;
        let is_whole = part.len() == cases.len();
        let mut again = self.retry(part, &halves, verdict)?;
        if !is_whole {
            if let Some(outcome) = again.filter(|outcome| outcome.verdict.is_limit()) {
                let start = cases.element_offset(&part[0]).unwrap_or(0);
                return Ok(Review::Stands(start..start + part.len(), outcome));
            }
            // A solver that starts slowly can lead the halving astray, so a short file is also tried whole.
            again = self.retry(cases, &[], verdict)?;
        }
        Ok(match again {
            Some(outcome) if outcome.verdict.is_limit() => Review::Stands(0..cases.len(), outcome),
            Some(outcome) => Review::Finished(outcome),
            None if cases.len() == 1 => Review::TooSlow,
            None => Review::TooLong,
        })
    }

    /// Runs the cases again, with the allowance that is due for each limit that they exceed. Returns `None` if an
    /// allowance is too large to try.
    fn retry(
        &mut self,
        cases: &[Case<P>],
        halves: &[Outcome],
        mut verdict: Verdict,
    ) -> Result<Option<Outcome>, Stop> {
        let terms = self.runner.terms;
        let (mut limits, mut allowed_for) = (terms.limits, Vec::new());
        loop {
            let prediction = match cases {
                [case] if is_soft(terms, cases, verdict) => self.predict_search(case, verdict)?,
                _ => self.predict_file(halves, verdict)?,
            };
            let predicted = prediction.and_then(|prediction| prediction.allowance(terms.limits));
            let Some(due) = least([predicted, multiplied(terms, cases, verdict)], verdict) else {
                return Ok(None);
            };
            limits = limits.most(due);
            allowed_for.push((verdict, prediction));
            let mut again = self.run(cases, limits)?;
            if let Some((_, prediction)) = allowed_for.iter().find(|(limit, _)| *limit == again.verdict) {
                let basis = if cases.len() == 1 { "smaller searches" } else { "the halves of this file" };
                again
                    .run
                    .cause
                    .extend(prediction.map(|it| format!("{basis} led us to expect {}", it.amount())));
            } else if again.verdict.is_limit() {
                verdict = again.verdict;
                continue;
            }
            return Ok(Some(again));
        }
    }

    fn run(&mut self, cases: &[Case<P>], limits: Limits) -> Result<Outcome, Stop> {
        let outcome = self.runner.run(cases, limits)?;
        if matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            self.stray = Some((cases.into(), outcome.clone()));
        }
        Ok(outcome)
    }

    /// Halves a file that exceeded a limit, for as long as a half, or the two cases at the cut, exceeds it too. Returns
    /// the cases that are left, and the runs of their two halves.
    fn isolate<'c>(
        &mut self,
        mut cases: &'c [Case<P>],
        verdict: Verdict,
    ) -> Result<(&'c [Case<P>], Vec<Outcome>), Stop> {
        let limits = self.runner.terms.limits;
        let limits = if verdict == Verdict::TimeLimit { limits.screening() } else { limits };
        'halving: while cases.len() > 1 {
            let (middle, mut outcomes) = (cases.len() / 2, Vec::new());
            let parts = [&cases[..middle], &cases[middle..], &cases[middle - 1..=middle]];
            for part in parts.into_iter().filter(|part| part.len() < cases.len()) {
                outcomes.push(self.run(part, limits)?);
                if outcomes[outcomes.len() - 1].verdict == verdict {
                    cases = part;
                    continue 'halving;
                }
            }
            outcomes.truncate(2);
            return Ok((cases, outcomes));
        }
        Ok((cases, Vec::new()))
    }

    fn predict_file(&mut self, halves: &[Outcome], verdict: Verdict) -> Result<Option<Prediction>, Stop> {
        if halves.is_empty() || halves.iter().any(|half| half.verdict != Verdict::Accepted) {
            return Ok(None);
        }
        self.climb(0, verdict)?;
        let start_up = self.rungs[0].1.as_ref().map_or(0.0, |run| used(run, verdict));
        // The measured start-up is noisy. If it were above the cost of a half, the halves would predict no cost at all.
        let start_up = halves.iter().map(|half| used(&half.run, verdict)).fold(start_up, f64::min);
        let net = halves.iter().map(|half| used(&half.run, verdict) - start_up).sum();
        // A fixed cost for each case looks like start-up when a half has only one case, so start-up is allowed for too.
        let least = 2.0 * (net + 2.0 * start_up);
        Ok(Some(Prediction { verdict, start_up, net, least }))
    }

    fn predict_search(&mut self, case: &Case<P>, verdict: Verdict) -> Result<Option<Prediction>, Stop> {
        self.climb(case.positions, verdict)?;
        Ok(self.extrapolated(case.positions, verdict))
    }

    /// Runs the rungs whose searches have up to half of `positions`. It stops early if the solver fails a rung, or if
    /// the rungs have become slow and already predict an allowance that is too large to try.
    fn climb(&mut self, positions: usize, verdict: Verdict) -> Result<(), Stop> {
        let limits = self.runner.terms.limits;
        for rung in ladder::<P>().skip(self.rungs.len()) {
            let goes_on = match &self.rungs[..] {
                [] => true,
                _ if rung.positions > positions / 2 => false,
                [(_, Some(first)), .., (_, Some(last))] if last.wall > first.wall + NOISY => {
                    self.extrapolated(positions, verdict).is_some_and(|it| it.allowance(limits).is_some())
                }
                [.., (_, last)] => last.is_some(),
            };
            if !goes_on {
                break;
            }
            let size = rung.positions;
            let run = self.quickest_run(rung)?;
            self.rungs.push((size, run));
        }
        Ok(())
    }

    /// Runs a rung, several times if it is quick, and returns the quickest run. Returns `None` if the solver fails it.
    fn quickest_run(&mut self, rung: Case<P>) -> Result<Option<Run>, Stop> {
        let (cases, mut runs) = (vec![rung], Vec::<Run>::new());
        while runs.len() < TRIES && runs.iter().all(|run| run.cpu < NOISY && run.wall < 5 * NOISY) {
            let outcome = self.runner.run(&cases, self.runner.terms.limits)?;
            if outcome.verdict != Verdict::Accepted {
                self.stray.get_or_insert((cases, outcome));
                return Ok(None);
            }
            runs.push(outcome.run);
        }
        Ok(runs.into_iter().min_by_key(|run| run.wall))
    }

    /// Predicts the cost of a search in proportion to its size, at the highest cost per position among the largest
    /// rungs. Returns `None` if only the first rung has finished.
    fn extrapolated(&self, positions: usize, verdict: Verdict) -> Option<Prediction> {
        let costs = self.rungs.iter().filter_map(|(size, run)| Some((*size, used(run.as_ref()?, verdict))));
        let start_up = costs.clone().map(|(_, cost)| cost).reduce(f64::min)?;
        let smaller: Vec<_> = costs.skip(1).filter(|&(size, _)| size <= positions / 2).collect();
        // On a much smaller rung, noise would count for more than the search does.
        let telling =
            smaller.iter().rev().take(RUNGS).filter(|(size, _)| 5 * size >= smaller[smaller.len() - 1].0);
        let rate = telling.map(|(size, cost)| (cost - start_up) / *size as f64).reduce(f64::max)?;
        Some(Prediction { verdict, start_up, net: rate * positions as f64, least: 0.0 })
    }
}

/// Whether the limit behind `verdict` was left at its default, and one of the cases is a large search. A default limit
/// is not meant for those.
pub fn is_soft<P>(terms: &Terms, cases: &[Case<P>], verdict: Verdict) -> bool {
    terms.soft_limits.contains(&verdict) && cases.iter().any(|case| case.positions > LARGE_SEARCH)
}

/// The sum of the cases' limits. Returns `None` if there are too many cases, or if the limit is not meant for one.
fn multiplied<P>(terms: &Terms, cases: &[Case<P>], verdict: Verdict) -> Option<Limits> {
    let most = if verdict == Verdict::TimeLimit { FEW_FOR_TIME } else { FEW };
    (cases.len() <= most && !is_soft(terms, cases, verdict)).then(|| terms.limits.times(cases.len()))
}

fn least(choices: [Option<Limits>; 2], verdict: Verdict) -> Option<Limits> {
    choices
        .into_iter()
        .flatten()
        .rev()
        .min_by(|&one, &other| allowed(one, verdict).total_cmp(&allowed(other, verdict)))
}

/// The limits under which to run a reduced version of a failed file, which has no more cases and no larger ones.
/// `whole` is the failed run.
pub fn allowance_for_part<P>(terms: &Terms, cases: &[Case<P>], whole: &Outcome) -> Limits {
    let own = whole.verdict.is_limit().then(|| multiplied(terms, cases, whole.verdict)).flatten();
    least([own, Some(whole.limits)], whole.verdict).unwrap_or(whole.limits)
}
