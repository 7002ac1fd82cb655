//! Shrinking a failure: first the list of cases, then each board. The class and the verdict are kept.

use super::Failure;
use crate::base::{Dice, Seeded};
use crate::cases::Case;
use crate::cases::suite::LARGE_SEARCH;
use crate::grading::forgive::allowance_for_part;
use crate::grading::{Deadline, Limits, Outcome, Runner, Stop, Verdict};
use crate::model::Puzzle;
use crate::solve::Search;
use std::time::Duration;

/// Tries at changing a board sideways when nothing simply smaller fails, for a board of 48 cells.
const DETOURS: usize = 1500;

pub struct Shrinker<'a, P: Puzzle> {
    runner: Runner<'a>,
    /// Small cases to try in a board's place, lightest first.
    small: &'a [Case<P>],
    search: Search<P>,
    /// A short clock, while a hang is being shrunk.
    screening: Option<Limits>,
    time: Duration,
    deadline: Deadline<'a>,
}

impl<'a, P: Puzzle> Shrinker<'a, P> {
    pub fn new(runner: Runner<'a>, small: &'a [Case<P>], time: Duration) -> Self {
        let deadline = Deadline::after(time, runner.solver);
        Shrinker { runner, small, search: Search::new(), screening: None, time, deadline }
    }

    /// Whenever this returns, `failure` is a failure that was seen at the full limits. False if the time ran out.
    pub fn shrink(mut self, failure: &mut Failure<P>) -> Result<bool, Stop> {
        if failure.outcome.verdict == Verdict::TimeLimit {
            // A hang shows quickly, so it is shrunk on a short clock. Mere slowness does not survive the check.
            let mut quick = failure.clone();
            self.screening = Some(self.runner.terms.limits.screening());
            self.reduce(&mut quick)?;
            let (is_the_same, is_done) = (quick.outcome.limits == failure.outcome.limits, self.has_time());
            (self.screening, self.deadline) = (None, Deadline::after(self.time, self.runner.solver));
            if is_the_same || self.attempt(failure, quick.cases)? {
                return Ok(is_done);
            }
        }
        self.reduce(failure)?;
        Ok(self.has_time())
    }

    fn has_time(&self) -> bool {
        !self.deadline.has_passed()
    }

    /// Takes `cases` as the failure if they fail in the same way.
    fn attempt(&self, failure: &mut Failure<P>, cases: Vec<Case<P>>) -> Result<bool, Stop> {
        if !self.has_time() {
            return Ok(false);
        }
        let limits =
            self.screening.unwrap_or_else(|| allowance_for_part(self.runner.terms, &cases, &failure.outcome));
        let outcome = self.runner.run(&cases, limits)?;
        let fails = outcome.fails_like(&failure.outcome);
        if fails {
            (failure.cases, failure.outcome) =
                (cases, Outcome { is_checked: failure.outcome.is_checked, ..outcome });
        }
        Ok(fails)
    }

    fn reduce(&mut self, failure: &mut Failure<P>) -> Result<(), Stop> {
        self.cut_to_culprit(failure)?;
        if self.count_copies(failure)? {
            return Ok(());
        }
        self.drop_cases(failure)?;
        for index in (0..failure.cases.len()).rev() {
            self.shrink_board(failure, index)?;
        }
        self.drop_cases(failure)
    }

    /// Where only the number of cases matters, one small board serves for all of them, and the number is bisected.
    fn count_copies(&self, failure: &mut Failure<P>) -> Result<bool, Stop> {
        let copies = |count| vec![self.small[0].clone(); count];
        if failure.cases.len() < 2
            || self.small.is_empty()
            || !self.attempt(failure, copies(failure.cases.len()))?
        {
            return Ok(false);
        }
        let mut right = 0;
        while right + 1 < failure.cases.len() {
            let middle = right.midpoint(failure.cases.len());
            if !self.attempt(failure, copies(middle))? {
                right = middle;
            }
        }
        Ok(true)
    }

    fn cut_to_culprit(&self, failure: &mut Failure<P>) -> Result<(), Stop> {
        let end = failure.culprit() + 1;
        for kept in [end - 1..end, end.saturating_sub(2)..end, 0..end] {
            if kept.len() < failure.cases.len() && self.attempt(failure, failure.cases[kept].into())? {
                break;
            }
        }
        Ok(())
    }

    fn drop_cases(&self, failure: &mut Failure<P>) -> Result<(), Stop> {
        let mut span = failure.cases.len();
        while span > 1 && self.has_time() {
            span = span.div_ceil(2);
            let mut first = 0;
            while first < failure.cases.len() && span < failure.cases.len() {
                let rest =
                    [&failure.cases[..first], failure.cases.get(first + span..).unwrap_or_default()].concat();
                if !self.attempt(failure, rest)? {
                    first += span;
                }
            }
        }
        Ok(())
    }

    fn shrink_board(&mut self, failure: &mut Failure<P>, index: usize) -> Result<(), Stop> {
        let weight = failure.cases[index].board.weight();
        let lighter =
            self.small.iter().map(|case| case.board.clone()).take_while(|board| board.weight() < weight);
        self.first_failing(failure, index, lighter)?;
        let dice: &mut dyn Dice = &mut Seeded::new(0, 0);
        // Going on from the last success, not from the top, keeps a large board from taking quadratic time.
        let mut skipped = 0;
        while self.has_time() {
            let board = failure.cases[index].board.clone();
            if let Some(place) = self.first_failing(failure, index, board.smaller().skip(skipped))? {
                skipped += place;
            } else if std::mem::take(&mut skipped) == 0 {
                let tries = if failure.cases.len() == 1 {
                    DETOURS * 48 / board.size().area().max(200) * 4
                } else {
                    0
                };
                // They seldom pay, so a solver that is slow on each case is better served by the experiments.
                let patience = Deadline::after(self.time / 4, self.runner.solver);
                let detours = (0..tries).take_while(|_| !patience.has_passed()).filter_map(|_| {
                    let sideways = board.mutated(dice);
                    sideways.smaller().nth(dice.below(24)).filter(|next| next.weight() < board.weight())
                });
                if failure.outcome.verdict.is_limit()
                    || self.first_failing(failure, index, detours)?.is_none()
                {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Puts the first of `boards` that still fails in the place of case `index`, and says which that was.
    fn first_failing(
        &mut self,
        failure: &mut Failure<P>,
        index: usize,
        boards: impl Iterator<Item = P>,
    ) -> Result<Option<usize>, Stop> {
        let (terms, verdict, positions) =
            (self.runner.terms, failure.outcome.verdict, failure.cases[index].positions);
        // The allowance under which a limit was exceeded is fair only to searches that are no larger.
        let most = match (verdict.is_limit(), failure.cases.len()) {
            (true, 1) => positions.max(LARGE_SEARCH),
            (true, _) => positions,
            (false, _) => P::GENERATED_POSITIONS.max(2 * positions),
        };
        // A process takes longer to start than to solve a small board, so candidates share a file where they can.
        let can_share = failure.cases.len() == 1 && !verdict.is_limit();
        let room = if can_share {
            (15 * P::GENERATED_POSITIONS / positions).clamp(1, P::FORMAT.most_cases.unwrap_or(64))
        } else {
            1
        };
        let mut boards = boards.enumerate();
        while self.has_time() {
            let in_time = boards.by_ref().take_while(|_| !self.deadline.has_passed());
            let legal = in_time.filter_map(|(place, board)| {
                Some((place, Case::new(board, &mut self.search, terms.class, most)?))
            });
            let (places, cases): (Vec<_>, Vec<_>) = legal.take(room).unzip();
            if cases.is_empty() {
                break;
            }
            if let Some(found) = self.first_in(failure, index, &cases)? {
                return Ok(Some(places[found]));
            }
        }
        Ok(None)
    }

    fn first_in(
        &self,
        failure: &mut Failure<P>,
        index: usize,
        candidates: &[Case<P>],
    ) -> Result<Option<usize>, Stop> {
        if let [candidate] = candidates {
            let mut cases = failure.cases.clone();
            cases[index] = candidate.clone();
            return Ok(self.attempt(failure, cases)?.then_some(0));
        }
        if !self.has_time() {
            return Ok(None);
        }
        let together = self.runner.run(candidates, self.runner.terms.limits.screening())?;
        if together.is_in_step() {
            for &(wrong, _) in &together.faults {
                if self.first_in(failure, index, &candidates[wrong..=wrong])?.is_some() {
                    return Ok(Some(wrong));
                }
            }
            return Ok(None);
        }
        let (first, second) = candidates.split_at(candidates.len() / 2);
        match self.first_in(failure, index, first)? {
            None => Ok(self.first_in(failure, index, second)?.map(|found| first.len() + found)),
            found => Ok(found),
        }
    }
}
