//! When a limit that was exceeded is not held against the solver.
//!
//! A limit is for one case, and a default one is not meant for large searches. So a long file or a large search may
//! exceed it, but only by as much as the file's parts or smaller searches give reason to expect.

use super::cost::{Prediction, allowed, used};
use super::{Limits, Outcome, Run, Runner, Stop, Terms, Verdict};
use crate::cases::Case;
use crate::cases::suite::LARGE_SEARCH;
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use std::ops::Range;
use std::time::Duration;

/// So few cases may simply be given the allowance of each.
const FEW: usize = 4;
/// Time is multiplied in full, so a hang can safely be pinned on as many cases as a file of mazes has.
const FEW_FOR_TIME: usize = 15;
/// The cost of a search is predicted from so many rungs of the ladder, the largest below half its size.
const RUNGS: usize = 3;
/// A run that is shorter than this may be mostly noise, so such a rung is tried so many times.
const NOISY: Duration = Duration::from_millis(400);
const TRIES: usize = 3;

/// What comes of a file that exceeded a limit.
pub enum Review {
    /// These cases exceeded it again, with all the allowance that is due to them.
    Stands(Range<usize>, Outcome),
    /// The one case is a large search, on which that was to be expected.
    TooSlow,
    /// With the allowance that is due, the whole file ended within the limits.
    Finished(Outcome),
    /// Only the length of the file is to blame.
    TooLong,
}

/// The cases of the puzzle's ladder, smallest first.
pub fn ladder<P: Puzzle>() -> impl Iterator<Item = Case<P>> {
    let mut search = Search::new();
    P::ladder()
        .into_iter()
        .filter_map(move |board| Case::shipped(board, &mut search, Class::Contest, usize::MAX))
}

/// Reviews limits. It runs the rungs of the ladder as it needs them, uncounted.
pub struct Reviewer<'a, P> {
    runner: Runner<'a>,
    /// The size of each rung that has been tried, and its run if that finished. The first shows the cost of starting.
    rungs: Vec<(usize, Option<Run>)>,
    /// A run that went wrong along the way, and that no review accounts for.
    pub stray: Option<(Vec<Case<P>>, Outcome)>,
}

impl<'a, P: Puzzle> Reviewer<'a, P> {
    pub fn new(runner: Runner<'a>) -> Self {
        Reviewer { runner, rungs: Vec::new(), stray: None }
    }

    pub fn review(&mut self, cases: &[Case<P>], verdict: Verdict) -> Result<Review, Stop> {
        let terms = self.runner.terms;
        if terms.limits_whole_files && !terms.soft_limits.contains(&verdict) {
            // Nothing is forgiven but a busy machine, which earns one more run.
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

    /// Runs the cases with the allowance that is due for each limit that they exceed. `None` if it is too much to give.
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

    /// Halves a file that exceeded a limit, for as long as a half does so too. Gives the runs of the last two halves.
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
        // A first half that cost no more than a noisy start would predict nothing at all.
        let start_up = halves.iter().map(|half| used(&half.run, verdict)).fold(start_up, f64::min);
        let net = halves.iter().map(|half| used(&half.run, verdict) - start_up).sum();
        // A cost that each case has, however small the case, looks like start-up in a half of one case.
        let least = 2.0 * (net + 2.0 * start_up);
        Ok(Some(Prediction { verdict, start_up, net, least }))
    }

    fn predict_search(&mut self, case: &Case<P>, verdict: Verdict) -> Result<Option<Prediction>, Stop> {
        self.climb(case.positions, verdict)?;
        Ok(self.extrapolated(case.positions, verdict))
    }

    /// Runs the rungs up to half this size, until one does not finish, or they get dear and the prediction is hopeless.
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

    /// `None` if the solver fails the rung.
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

    /// In proportion to the size, at the dearest rate of the largest rungs. `None` if only the first has finished.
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

/// Whether the limit was left at its default, and is not meant for one of these searches.
pub fn is_soft<P>(terms: &Terms, cases: &[Case<P>], verdict: Verdict) -> bool {
    terms.soft_limits.contains(&verdict) && cases.iter().any(|case| case.positions > LARGE_SEARCH)
}

/// The sum of the cases' own allowances, if each has one and they are few.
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

/// The allowance that is fair to cases which are no more and no larger than those of a failure.
pub fn allowance_for_part<P>(terms: &Terms, cases: &[Case<P>], whole: &Outcome) -> Limits {
    let own = whole.verdict.is_limit().then(|| multiplied(terms, cases, whole.verdict)).flatten();
    least([own, Some(whole.limits)], whole.verdict).unwrap_or(whole.limits)
}
