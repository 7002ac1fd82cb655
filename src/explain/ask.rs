//! Runs a failing solver on further boards, in order to shrink the failing input and to find the cause. All such runs
//! go through `Asker`, which keeps a log of them and reuses earlier results instead of repeating a run. It packs many
//! boards into one input file where it can, and stops when the time is up.

use super::Failure;
use super::log::{Log, Sample, Sent};
use crate::cases::{Case, TestFile};
use crate::grading::{Deadline, Ending, Limits, Outcome, Runner, Stop, Verdict};
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use indexmap::IndexSet;
use std::time::Duration;

/// An experiment's run may take this many times as long as the slowest run that finished, and at least
/// `SHORTEST_CLOCK`.
const PATIENCE: u32 = 10;
const SHORTEST_CLOCK: Duration = Duration::from_millis(250);
/// A file with at most this many cases is not split into parts, but sent case by case.
const FEW_CASES: usize = 6;

/// Why the solver cannot be run any more.
pub enum Halt {
    OutOfTime,
    Stopped(Stop),
}

pub type Asked<T = ()> = Result<T, Halt>;

pub struct Asker<'a, P: Puzzle> {
    pub runner: Runner<'a>,
    pub log: Log<P>,
    pub search: Search<P>,
    pub deadline: Deadline<'a>,
    /// Whether boards without a solution may be sent, although the statement promises one.
    pub sends_hopeless: bool,
    slowest_run: Duration,
}

impl<'a, P: Puzzle> Asker<'a, P> {
    /// Starts a log for the failure. There is no deadline until [`allow`](Self::allow) sets one.
    pub fn new(runner: Runner<'a>, failure: &Failure<P>) -> Self {
        let has_finished = failure.outcome.verdict != Verdict::TimeLimit;
        Asker {
            runner,
            log: Log::new(runner.terms, &failure.cases, &failure.outcome),
            search: Search::new(),
            deadline: Deadline::after(Duration::MAX, runner.solver),
            sends_hopeless: false,
            slowest_run: if has_finished { failure.outcome.run.wall } else { Duration::ZERO },
        }
    }

    pub fn allow(&mut self, time: Duration) {
        self.deadline = Deadline::after(time, self.runner.solver);
    }

    pub fn check_time(&self) -> Asked {
        if self.deadline.has_passed() { Err(Halt::OutOfTime) } else { Ok(()) }
    }

    /// Limits with a short time limit, just long enough to tell a hang from an answer. No verdict rests on them.
    pub fn short_limits(&self) -> Limits {
        let limits = self.runner.terms.limits;
        let clock = (PATIENCE * self.slowest_run).max(SHORTEST_CLOCK).min(limits.cpu);
        Limits { cpu: clock, wall: clock, ..limits }
    }

    /// Runs the solver on one file, even if it has had that file before.
    pub fn send(&mut self, cases: &[Case<P>], limits: Limits) -> Asked<Outcome> {
        self.check_time()?;
        let outcome = self.runner.run(cases, limits).map_err(Halt::Stopped)?;
        if outcome.run.ending == Ending::Finished {
            self.slowest_run = self.slowest_run.max(outcome.run.wall);
        }
        self.log.add(cases, &outcome);
        Ok(outcome)
    }

    /// An earlier run of this file, unless that run was stopped by lower limits than `limits`.
    pub fn recall(&self, cases: &[Case<P>], limits: Limits) -> Option<&Sent> {
        let boards: Option<Vec<usize>> = cases.iter().map(|case| self.log.id(&case.board)).collect();
        let sent = self.log.run_of(&boards?)?;
        (!sent.outcome.verdict.is_limit() || sent.outcome.limits.most(limits) == sent.outcome.limits)
            .then_some(sent)
    }

    /// The outcome of one input file: from the log if it is there, and otherwise from a new run.
    pub fn file(&mut self, cases: &[Case<P>], limits: Limits) -> Asked<Outcome> {
        match self.recall(cases, limits) {
            Some(sent) => Ok(sent.outcome.clone()),
            None => self.send(cases, limits),
        }
    }

    /// Makes sure that the log has the reply to a file of just this board, if the solver gives one in time.
    pub fn alone(&mut self, id: usize) -> Asked {
        self.file(&[self.log.case(id).clone()], self.short_limits()).map(drop)
    }

    /// Sends the cases in one file, and then again in ever smaller parts until `is_clear` accepts each outcome.
    ///
    /// `is_enough` is called, in order, on each part that was not split. If it returns true, nothing more is sent.
    pub fn in_parts(
        &mut self,
        cases: &[Case<P>],
        is_clear: fn(&Outcome) -> bool,
        is_enough: &mut impl FnMut(&mut Self, &[Case<P>]) -> Asked<bool>,
    ) -> Asked<bool> {
        let outcome = self.file(cases, self.short_limits())?;
        if cases.len() == 1 || is_clear(&outcome) {
            return is_enough(self, cases);
        }
        // Each part that holds a hanging case would use up the time limit again, so those cases go one by one.
        let goes_singly = cases.len() <= FEW_CASES || outcome.verdict.is_limit();
        for part in cases.chunks(if goes_singly { 1 } else { cases.len().div_ceil(3) }) {
            if self.in_parts(part, is_clear, is_enough)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a reply from a file of many boards can stand for the reply to that board alone.
    pub fn can_share_files(&self) -> bool {
        !self.log.replies_vary && !self.log.verdict().is_limit()
    }

    /// Gets a reply for each case that has none yet, and returns the boards' ids in the log.
    pub fn cases(&mut self, cases: &[Case<P>]) -> Asked<Vec<usize>> {
        let ids = Vec::from_iter(cases.iter().map(|case| self.log.enter(case)));
        let unasked = |log: &Log<P>| {
            let new = IndexSet::<usize>::from_iter(ids.iter().copied().filter(|&id| log.seen(id).is_none()));
            Vec::from_iter(new.into_iter().map(|id| log.case(id).clone()))
        };
        for file in TestFile::split("", unasked(&self.log)) {
            if self.can_share_files() {
                self.in_parts(&file.cases, Outcome::is_in_step, &mut |_, _| Ok(false))?;
            }
        }
        for case in unasked(&self.log) {
            self.file(&[case], self.short_limits())?;
        }
        Ok(ids)
    }

    /// Like `cases`, but for boards that have not been solved yet. Those that may not be sent are left out.
    pub fn boards(&mut self, boards: impl IntoIterator<Item = P>) -> Asked<Vec<usize>> {
        let cases = Vec::from_iter(boards.into_iter().filter_map(|board| self.case(board)));
        self.cases(&cases)
    }

    /// Gets replies for the boards, and notes in the log that they belong to `sample`.
    pub fn sample(&mut self, sample: Sample, boards: impl IntoIterator<Item = P>) -> Asked {
        let ids = self.boards(boards)?;
        self.log.add_to(sample, ids);
        Ok(())
    }

    /// Solves a board to make a case. Returns `None` if it may not be sent, or its search is far larger than the
    /// failure's.
    pub fn case(&mut self, board: P) -> Option<Case<P>> {
        let largest = self.log.failure.boards.iter().map(|&id| self.log.case(id).positions).max();
        let most = (5 * largest.unwrap_or(0)).max(50_000);
        let class = self.runner.terms.class;
        let may_be_hopeless = self.sends_hopeless && board.broken_promises().is_empty();
        let case =
            Case::new(board, &mut self.search, if may_be_hopeless { Class::Extended } else { class }, most)?;
        (case.answer.is_none() || crate::model::class_of(&case.board, case.answer) <= class).then_some(case)
    }
}
