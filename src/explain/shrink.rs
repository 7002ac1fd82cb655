//! Shrinks a failing input file to a small one that a person can read. It first drops cases, and then simplifies each
//! remaining board. A step is kept only if the input is still in the allowed class, and the solver still fails with the
//! same verdict.

use super::Failure;
use super::ask::{Asked, Asker, Halt};
use crate::base::{Dice, Seeded};
use crate::cases::Case;
use crate::cases::suite::LARGE_SEARCH;
use crate::grading::forgive::allowance_for_part;
use crate::grading::{Deadline, Limits, Outcome, Verdict};
use crate::model::Puzzle;
use std::time::Duration;

/// When no simpler board fails, this many *detours* are tried: a random change followed by a simplification. A board of
/// more than 200 cells gets proportionally fewer.
const DETOURS: usize = 1440;

/// Shrinks `failure` in place. Even if it is stopped early, `failure` was seen under the real limits, not shortened
/// ones.
///
/// The `small` cases, simplest first, are tried as replacements for a board.
pub fn shrink<P: Puzzle>(
    asker: &mut Asker<'_, P>,
    failure: &mut Failure<P>,
    small: &[Case<P>],
    time: Duration,
) -> Asked {
    if failure.outcome.verdict == Verdict::TimeLimit {
        // A hang shows quickly, so it is shrunk under a short time limit. The result is then rerun under the real one,
        // which a solver that is merely slow will pass.
        let (mut quick, screening) = (failure.clone(), Some(asker.runner.terms.limits.screening()));
        asker.allow(time);
        let ended = Shrinker { failure: &mut quick, small, screening, time }.reduce(asker);
        asker.allow(time);
        let is_the_same = quick.outcome.limits == failure.outcome.limits;
        let mut shrinker = Shrinker { failure, small, screening: None, time };
        if matches!(ended, Err(Halt::Stopped(_))) || is_the_same || shrinker.attempt(asker, quick.cases)? {
            return ended;
        }
    }
    asker.allow(time);
    Shrinker { failure, small, screening: None, time }.reduce(asker)
}

/// Replaces the failure with the simplest board that failed in an experiment, if that is simpler and fails again.
pub fn adopt_lightest<P: Puzzle>(asker: &mut Asker<'_, P>, failure: &mut Failure<P>) -> Asked {
    let [own] = &failure.cases[..] else { return Ok(()) };
    let is_better =
        |case: &Case<P>| case.board.weight() < own.board.weight() && case.positions <= own.positions;
    let failed = asker.log.legal().filter(|seen| seen.fails && is_better(seen.case));
    let Some(lightest) = failed.min_by_key(|seen| seen.case.board.weight()).map(|seen| seen.case.clone())
    else {
        return Ok(());
    };
    Shrinker { failure, small: &[], screening: None, time: Duration::ZERO }
        .attempt(asker, vec![lightest])
        .map(drop)
}

/// The fewest copies of a case that fail as the log's failure does. `None` if `most` copies do not.
pub fn fewest_copies<P: Puzzle>(
    asker: &mut Asker<'_, P>,
    case: &Case<P>,
    most: usize,
    limits: Limits,
) -> Asked<Option<usize>> {
    let mut fails =
        |count| Ok(asker.file(&vec![case.clone(); count], limits)?.fails_like(&asker.log.failure.outcome));
    let (mut right, mut wrong) = (0, most);
    if !fails(most)? {
        return Ok(None);
    }
    while right + 1 < wrong {
        let middle = right.midpoint(wrong);
        *(if fails(middle)? { &mut wrong } else { &mut right }) = middle;
    }
    Ok(Some(wrong))
}

struct Shrinker<'s, P: Puzzle> {
    failure: &'s mut Failure<P>,
    small: &'s [Case<P>],
    /// Limits with a short time limit, which are used while a hang is being shrunk.
    screening: Option<Limits>,
    time: Duration,
}

impl<P: Puzzle> Shrinker<'_, P> {
    fn limits(&self, asker: &Asker<'_, P>, cases: &[Case<P>]) -> Limits {
        self.screening.unwrap_or_else(|| allowance_for_part(asker.runner.terms, cases, &self.failure.outcome))
    }

    /// Runs `cases`, and makes them the new failure if they fail in the same way. Returns whether they did.
    fn attempt(&mut self, asker: &mut Asker<'_, P>, cases: Vec<Case<P>>) -> Asked<bool> {
        let (limits, old) = (self.limits(asker, &cases), &self.failure.outcome);
        // A logged pass saves a run. A logged failure has to be run again, since the log keeps no output.
        if asker.recall(&cases, limits).is_some_and(|sent| !sent.outcome.fails_like(old)) {
            return Ok(false);
        }
        let outcome = Outcome { is_checked: old.is_checked, ..asker.send(&cases, limits)? };
        let fails = outcome.fails_like(old);
        if fails {
            (self.failure.cases, self.failure.outcome) = (cases, outcome);
        }
        Ok(fails)
    }

    fn reduce(&mut self, asker: &mut Asker<'_, P>) -> Asked {
        self.cut_to_culprit(asker)?;
        // Where only the number of cases matters, one small board serves for all of them.
        if let (Some(small), count @ 2..) = (self.small.first(), self.failure.cases.len())
            && let Some(count) = fewest_copies(asker, small, count, self.limits(asker, &self.failure.cases))?
            && self.attempt(asker, vec![small.clone(); count])?
        {
            return Ok(());
        }
        self.drop_cases(asker)?;
        for index in (0..self.failure.cases.len()).rev() {
            self.shrink_board(asker, index)?;
        }
        self.drop_cases(asker)
    }

    fn cut_to_culprit(&mut self, asker: &mut Asker<'_, P>) -> Asked {
        let end = self.failure.culprit() + 1;
        for kept in [end - 1..end, end.saturating_sub(2)..end, 0..end] {
            if kept.len() < self.failure.cases.len()
                && self.attempt(asker, self.failure.cases[kept].into())?
            {
                break;
            }
        }
        Ok(())
    }

    fn drop_cases(&mut self, asker: &mut Asker<'_, P>) -> Asked {
        let mut span = self.failure.cases.len();
        while span > 1 {
            span = span.div_ceil(2);
            let mut first = 0;
            while first < self.failure.cases.len() && span < self.failure.cases.len() {
                let cases = &self.failure.cases;
                let rest = [&cases[..first], cases.get(first + span..).unwrap_or_default()].concat();
                if !self.attempt(asker, rest)? {
                    first += span;
                }
            }
        }
        Ok(())
    }

    fn shrink_board(&mut self, asker: &mut Asker<'_, P>, index: usize) -> Asked {
        let weight = self.failure.cases[index].board.weight();
        let lighter =
            self.small.iter().map(|case| case.board.clone()).take_while(|board| board.weight() < weight);
        self.first_failing(asker, index, lighter)?;
        let dice: &mut dyn Dice = &mut Seeded::new(0, 0);
        // Going on from the last success, not from the top, keeps a large board from taking quadratic time.
        let mut skipped = 0;
        loop {
            let board = self.failure.cases[index].board.clone();
            if let Some(place) = self.first_failing(asker, index, board.smaller().skip(skipped))? {
                skipped += place;
            } else if std::mem::take(&mut skipped) == 0 {
                let tries =
                    if self.shares_files(asker) { DETOURS * 200 / board.size().area().max(200) } else { 0 };
                // Detours seldom pay, so they get little time. A slow solver is better served by the experiments.
                let patience = Deadline::after(self.time / 4, asker.runner.solver);
                let detours = (0..tries).take_while(|_| !patience.has_passed()).filter_map(|_| {
                    let sideways = board.mutated(dice);
                    sideways.smaller().nth(dice.below(24)).filter(|next| next.weight() < board.weight())
                });
                if self.first_failing(asker, index, detours)?.is_none() {
                    return Ok(());
                }
            }
        }
    }

    /// A process takes longer to start than to solve a small board, so candidates share a file where they can.
    fn shares_files(&self, asker: &Asker<'_, P>) -> bool {
        self.failure.cases.len() == 1 && asker.can_share_files()
    }

    /// Replaces case `index` with the first of `boards` that still fails, and returns that board's index in `boards`.
    fn first_failing(
        &mut self,
        asker: &mut Asker<'_, P>,
        index: usize,
        boards: impl Iterator<Item = P>,
    ) -> Asked<Option<usize>> {
        let (verdict, positions) = (self.failure.outcome.verdict, self.failure.cases[index].positions);
        // The allowance under which a limit was exceeded is fair only to searches no larger than the failing one.
        let most = match (verdict.is_limit(), self.failure.cases.len()) {
            (true, 1) => positions.max(LARGE_SEARCH),
            (true, _) => positions,
            (false, _) => P::GENERATED_POSITIONS.max(2 * positions),
        };
        let room = (15 * P::GENERATED_POSITIONS / positions).clamp(1, P::FORMAT.most_cases.unwrap_or(64));
        let (class, mut boards) = (asker.runner.terms.class, boards.enumerate());
        loop {
            let (room, deadline) = (if self.shares_files(asker) { room } else { 1 }, asker.deadline);
            let in_time = boards.by_ref().take_while(|_| !deadline.has_passed());
            let legal = in_time
                .filter_map(|(place, it)| Some((place, Case::new(it, &mut asker.search, class, most)?)));
            let (places, cases): (Vec<_>, Vec<_>) = legal.take(room).unzip();
            asker.check_time()?;
            if cases.is_empty() {
                return Ok(None);
            }
            if self.take_first(asker, index, &cases)? {
                let taken = cases.iter().position(|case| case.board == self.failure.cases[index].board);
                return Ok(taken.map(|taken| places[taken]));
            }
        }
    }

    fn take_first(&mut self, asker: &mut Asker<'_, P>, index: usize, candidates: &[Case<P>]) -> Asked<bool> {
        let mut try_out = |asker: &mut Asker<'_, P>, candidate: &Case<P>| {
            let mut cases = self.failure.cases.clone();
            cases[index] = candidate.clone();
            self.attempt(asker, cases)
        };
        if let [only] = candidates {
            return try_out(asker, only);
        }
        asker.in_parts(candidates, Outcome::is_in_step, &mut |asker, part| {
            for candidate in part {
                // If answers have just been seen to depend on the file, a shared file proves nothing, so try the board.
                let may_fail =
                    asker.log.seen_board(&candidate.board).map_or(asker.log.replies_vary, |it| it.fails);
                if may_fail && try_out(asker, candidate)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }
}
