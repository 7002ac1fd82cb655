//! Shrinking a failure: first the list of cases, then each board. The class and the verdict are kept.

use super::Verdict;
use super::bench::Bench;
use super::finding::Finding;
use super::solver::{Limits, Stop};
use crate::cases::Case;
use crate::cases::suite::LARGE_SEARCH;
use crate::dice::{Dice, Seeded};
use crate::puzzle::Puzzle;
use crate::solve::Search;
use std::time::Instant;

/// Tries at changing a board sideways when nothing simply smaller fails, for a board of 48 cells.
const DETOURS: usize = 1500;

pub struct Shrinker<'a, P: Puzzle> {
    bench: Bench<'a, P>,
    /// Small cases to try in a board's place, lightest first.
    stock: &'a [Case<P>],
    search: Search<P>,
    limits: Limits,
    deadline: Instant,
}

impl<'a, P: Puzzle> Shrinker<'a, P> {
    pub fn new(bench: Bench<'a, P>, stock: &'a [Case<P>]) -> Self {
        Shrinker { bench, stock, search: Search::new(), limits: bench.judge.limits, deadline: Instant::now() }
    }

    /// Whenever this returns, `finding` is a failure that was seen at the full limits.
    pub fn shrink(mut self, finding: &mut Finding<P>) -> Result<(), Stop> {
        let (limits, time) = (self.limits, self.bench.judge.shrink_time);
        if finding.outcome.verdict == Verdict::TimeLimit {
            // A hang shows quickly, so it is shrunk on a short clock. Mere slowness does not survive the check.
            let mut quick = finding.clone();
            (self.limits, self.deadline) = (limits.screening(), Instant::now() + time);
            self.reduce(&mut quick)?;
            let is_the_same = quick.outcome.limits == finding.outcome.limits;
            (self.limits, self.deadline) = (limits, Instant::now() + time);
            if is_the_same || self.attempt(finding, quick.cases)? {
                return Ok(());
            }
        }
        self.deadline = Instant::now() + time;
        self.reduce(finding)
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Takes `cases` as the finding if they fail in the same way.
    fn attempt(&self, finding: &mut Finding<P>, cases: Vec<Case<P>>) -> Result<bool, Stop> {
        if !self.has_time() {
            return Ok(false);
        }
        let is_screening = self.limits != self.bench.judge.limits;
        let multiplies = finding.outcome.verdict.is_limit() && !is_screening;
        let outcome =
            self.bench.run(&cases, if multiplies { self.limits.times(cases.len()) } else { self.limits })?;
        let fails = outcome.verdict == finding.outcome.verdict;
        if fails {
            (finding.cases, finding.outcome) = (cases, outcome);
        }
        Ok(fails)
    }

    fn reduce(&mut self, finding: &mut Finding<P>) -> Result<(), Stop> {
        self.drop_cases(finding)?;
        // Where only the number of cases matters, one small board serves for all of them.
        if let (2.., Some(lightest)) = (finding.cases.len(), self.stock.first())
            && self.attempt(finding, vec![lightest.clone(); finding.cases.len()])?
        {
            return Ok(());
        }
        for index in (0..finding.cases.len()).rev() {
            self.shrink_board(finding, index)?;
        }
        self.drop_cases(finding)
    }

    fn drop_cases(&self, finding: &mut Finding<P>) -> Result<(), Stop> {
        let end = finding.culprit() + 1;
        for kept in [end - 1..end, end.saturating_sub(2)..end, 0..end] {
            if kept.len() < finding.cases.len() && self.attempt(finding, finding.cases[kept].into())? {
                break;
            }
        }
        let mut span = finding.cases.len();
        while span > 1 && self.has_time() {
            span = span.div_ceil(2);
            let mut first = 0;
            while first < finding.cases.len() && span < finding.cases.len() {
                let rest =
                    [&finding.cases[..first], finding.cases.get(first + span..).unwrap_or_default()].concat();
                if !self.attempt(finding, rest)? {
                    first += span;
                }
            }
        }
        Ok(())
    }

    fn shrink_board(&mut self, finding: &mut Finding<P>, index: usize) -> Result<(), Stop> {
        let weight = finding.cases[index].board.weight();
        let lighter =
            self.stock.iter().map(|case| case.board.clone()).take_while(|board| board.weight() < weight);
        self.first_failing(finding, index, lighter)?;
        let dice: &mut dyn Dice = &mut Seeded::new(0, 0);
        // Going on from the last success, not from the top, keeps a large board from taking quadratic time.
        let mut skipped = 0;
        while self.has_time() {
            let board = finding.cases[index].board.clone();
            if let Some(place) = self.first_failing(finding, index, board.smaller().skip(skipped))? {
                skipped += place;
            } else if std::mem::take(&mut skipped) == 0 {
                let tries = if finding.cases.len() == 1 {
                    DETOURS * 48 / board.size().area().max(200) * 4
                } else {
                    0
                };
                let detours = (0..tries).filter_map(|_| {
                    let sideways = board.mutated(dice);
                    sideways.smaller().nth(dice.below(24)).filter(|next| next.weight() < board.weight())
                });
                if finding.outcome.verdict.is_limit()
                    || self.first_failing(finding, index, detours)?.is_none()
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
        finding: &mut Finding<P>,
        index: usize,
        boards: impl Iterator<Item = P>,
    ) -> Result<Option<usize>, Stop> {
        let (judge, verdict, positions) =
            (self.bench.judge, finding.outcome.verdict, finding.cases[index].positions);
        let most = if judge.excuses.contains(&verdict) {
            LARGE_SEARCH
        } else {
            P::GENERATED_POSITIONS.max(2 * positions)
        };
        // A process takes longer to start than to solve a small board, so candidates share a file where they can.
        let can_share = finding.cases.len() == 1 && !verdict.is_limit();
        let room = if can_share {
            (15 * P::GENERATED_POSITIONS / positions).clamp(1, P::CASE_COUNT.unwrap_or(64))
        } else {
            1
        };
        let mut boards = boards.enumerate();
        while self.has_time() {
            let in_time = boards.by_ref().take_while(|_| Instant::now() < self.deadline);
            let legal = in_time.filter_map(|(place, board)| {
                Some((place, Case::new(board, &mut self.search, judge.class, most)?))
            });
            let (places, cases): (Vec<_>, Vec<_>) = legal.take(room).unzip();
            if cases.is_empty() {
                break;
            }
            if let Some(found) = self.first_in(finding, index, &cases)? {
                return Ok(Some(places[found]));
            }
        }
        Ok(None)
    }

    fn first_in(
        &self,
        finding: &mut Finding<P>,
        index: usize,
        candidates: &[Case<P>],
    ) -> Result<Option<usize>, Stop> {
        if let [candidate] = candidates {
            let mut cases = finding.cases.clone();
            cases[index] = candidate.clone();
            return Ok(self.attempt(finding, cases)?.then_some(0));
        }
        if !self.has_time() {
            return Ok(None);
        }
        let together = self.bench.run(candidates, self.limits.screening())?;
        if together.is_in_step() {
            for &(wrong, _) in &together.faults {
                if self.first_in(finding, index, &candidates[wrong..=wrong])?.is_some() {
                    return Ok(Some(wrong));
                }
            }
            return Ok(None);
        }
        let (first, second) = candidates.split_at(candidates.len() / 2);
        match self.first_in(finding, index, first)? {
            None => Ok(self.first_in(finding, index, second)?.map(|found| first.len() + found)),
            found => Ok(found),
        }
    }
}
