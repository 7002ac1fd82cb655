//! The one way to put a question to a wrong solver. Every run goes into the log, and none is made twice by accident.

use super::Failure;
use super::log::{Log, Sample, Sent};
use crate::cases::{Case, TestFile};
use crate::grading::{Deadline, Ending, Limits, Outcome, Runner, Stop, Verdict};
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use indexmap::IndexSet;
use std::time::Duration;

/// A question gets so many times as long as the slowest run that finished, and never less than the shortest clock.
const PATIENCE: u32 = 10;
const SHORTEST_CLOCK: Duration = Duration::from_millis(250);
/// A file of so few cases is not split further, but sent case by case.
const FEW_CASES: usize = 6;

/// Why no more can be asked.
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
    /// It has all the time in the world, until it is [allowed](Self::allow) less.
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

    /// The limits with a clock that is long enough to tell a hang from an answer. No verdict rests on it.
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

    /// An earlier run of this file, unless a lower limit than these ended it.
    pub fn recall(&self, cases: &[Case<P>], limits: Limits) -> Option<&Sent> {
        let boards: Option<Vec<usize>> = cases.iter().map(|case| self.log.id(&case.board)).collect();
        let sent = self.log.run_of(&boards?)?;
        (!sent.outcome.verdict.is_limit() || sent.outcome.limits.most(limits) == sent.outcome.limits)
            .then_some(sent)
    }

    /// The outcome for one file, from the log if it is there.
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

    /// Sends cases together, and again in smaller parts for as long as the outcome is not clear.
    ///
    /// `is_enough` is called on each part that was not split, in order, and ends the asking by saying yes.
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
        // Each part that holds a hang would use up the clock again.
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

    /// Gets a reply for each case that has none, and gives the boards' numbers.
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

    /// The same for boards. Those that may not be sent are left out.
    pub fn boards(&mut self, boards: impl IntoIterator<Item = P>) -> Asked<Vec<usize>> {
        let cases = Vec::from_iter(boards.into_iter().filter_map(|board| self.case(board)));
        self.cases(&cases)
    }

    /// Asks about boards, and notes what they were chosen for.
    pub fn sample(&mut self, sample: Sample, boards: impl IntoIterator<Item = P>) -> Asked {
        let ids = self.boards(boards)?;
        self.log.add_to(sample, ids);
        Ok(())
    }

    /// `None` for a board that may not be sent, or whose search is far larger than the failure's.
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
