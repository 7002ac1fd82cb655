//! *Settles* one input file: runs the solver on it, or on parts of it, until each case is known to be right or wrong,
//! or is left unchecked. One run is not always enough, since a crash does not show which case caused it, and an
//! exceeded limit may be forgiven.
//!
//! `judge`, `test` and `audit` all reach their verdicts through this file.

use super::caveats::Caveats;
use super::tally::Tally;
use crate::cases::suite::LARGE_SEARCH;
use crate::cases::{Case, TestFile};
use crate::grading::forgive::{Review, Reviewer, is_soft};
use crate::grading::{Checks, Deadline, Ending, Outcome, Runner, Stop, Verdict};
use crate::model::Puzzle;
use std::time::Duration;

/// A file is slow if the plain build takes longer than this on it.
pub const SLOW_FILE: Duration = Duration::from_millis(500);
/// Once the checked build has spent this long on slow files, it skips further slow files.
const SLOW_CHECKS_TIME: Duration = Duration::from_secs(5);
/// This many spins make a flaky TLE. A spin is a run that uses up its CPU time on a file that other runs finish
/// quickly.
const FLAKY_SPINS: u64 = 3;
/// The most times that a file is sent again, to see a rare failure once more.
const MOST_REPEATS: usize = 100;
/// The repeats also end after this time, or after the time limit if that is longer.
const REPEATS_TIME: Duration = Duration::from_secs(2);

pub struct Settler<'a, P> {
    runner: Runner<'a>,
    reviewer: Reviewer<'a, P>,
    pub capacity: Capacity,
    pub caveats: Caveats,
    /// The verdict and the file of a run that exceeded a limit, if the campaign was stopped during its review.
    pub unconfirmed: Option<String>,
    slow_checks_time: Duration,
}

/// Whether a file also goes to the checked build.
#[derive(Clone, Copy, PartialEq)]
pub enum Checking {
    Never,
    /// The file is checked, unless it is slow and the time for checking slow files has been used up.
    IfAffordable,
    Always,
}

/// How much a solver can be given at once, as learnt from the limits that it has exceeded.
#[derive(Clone, Copy, PartialEq)]
pub struct Capacity {
    /// The most cases in a file.
    pub most_cases: usize,
    /// Searches with at least this many positions are too slow to check.
    pub too_large: usize,
    /// Whether each large search gets a file to itself.
    pub parts_large_searches: bool,
}

impl Capacity {
    /// How many of the first cases can go into one file.
    pub fn takes<P>(self, cases: &[Case<P>]) -> usize {
        let most = match cases.iter().position(is_large).filter(|_| self.parts_large_searches) {
            Some(before) => before.clamp(1, self.most_cases),
            None => self.most_cases,
        };
        cases.iter().take(most).take_while(|case| case.positions < self.too_large).count()
    }

    /// Makes later files smaller, after `cases` exceeded a limit only as a whole. Any large searches are suspected
    /// first and get their own files. Halving until one of them stood alone would instead leave every later file with a
    /// single case.
    fn shorten<P>(&mut self, cases: &[Case<P>]) {
        if cases.iter().any(is_large) {
            self.parts_large_searches = true;
        } else {
            self.most_cases = self.most_cases.min(cases.len().div_ceil(2));
        }
    }
}

fn is_large<P>(case: &Case<P>) -> bool {
    case.positions > LARGE_SEARCH
}

enum Task<'a, P> {
    Send(&'a [Case<P>]),
    Read(&'a [Case<P>], Box<Outcome>),
    /// Comes after the parts of a failed file have been judged, and holds the number of failed cases before that. If no
    /// further case has failed, one is counted as failed, since the file as a whole did fail.
    CountOne(u64),
}

impl<'a, P: Puzzle> Settler<'a, P> {
    pub fn new(runner: Runner<'a>) -> Self {
        Settler {
            runner,
            reviewer: Reviewer::new(runner),
            capacity: Capacity { most_cases: usize::MAX, too_large: usize::MAX, parts_large_searches: false },
            caveats: Caveats::default(),
            unconfirmed: None,
            slow_checks_time: Duration::ZERO,
        }
    }

    /// Settles a file. `ran` has the runs that were already made, each with its number of cases. They cover consecutive
    /// parts of the file from its start.
    pub fn settle(
        &mut self,
        file: &TestFile<P>,
        ran: Vec<(usize, Outcome)>,
        checking: Checking,
        tally: &mut Tally<P>,
    ) -> Result<(), Stop> {
        let settled = self.work_through(file, ran, checking, tally);
        let Some((cases, outcome)) = self.reviewer.stray.take() else { return settled };
        let name = format!("the runs that followed a limit on {}", file.name);
        settled.and(self.settle_uncounted(name, cases, outcome, tally))
    }

    /// Settles a run that is not part of the schedule. Its cases count in no score, but a failure still fails the
    /// solver.
    pub fn settle_uncounted(
        &mut self,
        name: String,
        cases: Vec<Case<P>>,
        outcome: Outcome,
        tally: &mut Tally<P>,
    ) -> Result<(), Stop> {
        if tally.failures.is_empty() {
            let (ran, mut own) = (vec![(cases.len(), outcome)], Tally::apart());
            let settled = self.settle(&TestFile { name, cases }, ran, Checking::Never, &mut own);
            tally.adopt(own);
            settled?;
        }
        Ok(())
    }

    fn work_through(
        &mut self,
        file: &TestFile<P>,
        ran: Vec<(usize, Outcome)>,
        checking: Checking,
        tally: &mut Tally<P>,
    ) -> Result<(), Stop> {
        let (name, mut rest) = (&file.name, &file.cases[..]);
        let ahead = ran
            .into_iter()
            .filter_map(|(count, outcome)| Some(Task::Read(rest.split_off(..count)?, outcome.into())));
        let mut tasks: Vec<_> = ahead.collect();
        tasks.push(Task::Send(rest));
        tasks.reverse();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Send(cases) if cases.is_empty() || tally.is_over() => {}
                Task::Send(cases) => match self.capacity.takes(cases) {
                    0 => {
                        tally.too_slow(name, cases[0].positions, false);
                        tasks.push(Task::Send(&cases[1..]));
                    }
                    count => {
                        let outcome = self.runner.run(&cases[..count], self.runner.terms.limits)?;
                        tasks.extend([
                            Task::Send(&cases[count..]),
                            Task::Read(&cases[..count], outcome.into()),
                        ]);
                    }
                },
                Task::Read(cases, first) if first.verdict.is_limit() => {
                    tasks.extend(self.review(name, cases, *first, tally)?);
                }
                Task::Read(cases, mut outcome) => {
                    // Checks are slow, and a solver that has failed gains little from more of them.
                    let checking = if tally.failures.is_empty() { checking } else { Checking::Never };
                    self.check(cases, &mut outcome, checking)?;
                    tally.measure(name, cases.len(), &outcome.run);
                    if outcome.verdict != Verdict::Accepted {
                        tally.fail(name, cases, &outcome);
                    }
                    if outcome.is_in_step() || cases.len() == 1 || !tally.keeps_going {
                        tally.count(cases, &outcome);
                    } else {
                        // The output does not show which cases are at fault, so each half is sent on its own.
                        let (first, second) = cases.split_at(cases.len() / 2);
                        tasks.extend([Task::CountOne(tally.failed()), Task::Send(second), Task::Send(first)]);
                    }
                }
                Task::CountOne(failed) => {
                    tally.passed = tally.passed.saturating_sub((tally.failed() == failed).into())
                }
            }
        }
        Ok(())
    }

    /// Runs the checked build, if it is due, on cases that the plain build passed, and notes how far it got.
    fn check(&mut self, cases: &[Case<P>], outcome: &mut Outcome, checking: Checking) -> Result<(), Stop> {
        let (solver, count) = (self.runner.solver, cases.len() as u64);
        let is_due = checking != Checking::Never && outcome.verdict == Verdict::Accepted;
        if is_due && outcome.checks == Checks::NotRun && solver.checked().is_some() {
            let (is_slow, started) = (outcome.run.cpu > SLOW_FILE, solver.clock());
            if is_slow && checking == Checking::IfAffordable && self.slow_checks_time >= SLOW_CHECKS_TIME {
                self.caveats.checks_skipped += count;
                return Ok(());
            }
            self.runner.check(cases, outcome)?;
            if is_slow {
                self.slow_checks_time += solver.clock() - started;
            }
        }
        match outcome.checks {
            Checks::NotRun => {}
            Checks::CutShort => self.caveats.checks_cut_short += count,
            Checks::Complete => self.caveats.checked += count,
        }
        Ok(())
    }

    /// Decides what comes of a run that exceeded a limit, and gives the work that is left, the most urgent last.
    fn review<'c>(
        &mut self,
        name: &str,
        cases: &'c [Case<P>],
        first: Outcome,
        tally: &mut Tally<P>,
    ) -> Result<Vec<Task<'c, P>>, Stop> {
        let limit = self.runner.terms.limits.cpu;
        let review = self.reviewer.review(cases, first.verdict).inspect_err(|_| {
            // The review was stopped. A default limit is not meant for large searches, so exceeding it once on one is
            // forgiven. Any other run stays unconfirmed.
            if is_soft(self.runner.terms, cases, first.verdict) {
                self.caveats.forgive(first.verdict, name);
            } else {
                self.unconfirmed.get_or_insert(format!("{} on {name}", <&str>::from(first.verdict)));
            }
        });
        let (task, is_too_long) = match review? {
            Review::Stands(few, outcome) => {
                tally.fail(name, &cases[few.clone()], &outcome);
                tally.waited += first.run.wall + outcome.run.wall;
                tally.count(&cases[few.clone()], &outcome);
                return Ok(vec![Task::Send(&cases[few.end..]), Task::Send(&cases[..few.start])]);
            }
            Review::TooSlow => {
                self.capacity.too_large = self.capacity.too_large.min(cases[0].positions);
                tally.measure(name, 1, &first.run);
                tally.too_slow(name, cases[0].positions, true);
                return Ok(Vec::new());
            }
            Review::Finished(again)
                if first.run.ending == Ending::OutOfCpuTime
                    && again.verdict == Verdict::Accepted
                    && again.run.cpu <= limit / 10 =>
            {
                return self.look_for_spins(name, cases, first, again, tally);
            }
            Review::Finished(again) => {
                let was_a_slow_start = first.verdict == Verdict::TimeLimit && again.run.wall <= limit;
                (Task::Read(cases, again.into()), cases.len() > 1 && !was_a_slow_start)
            }
            Review::TooLong => (Task::Send(cases), true),
        };
        self.caveats.forgive(first.verdict, name);
        if is_too_long {
            self.capacity.shorten(cases);
            tally.split(first.verdict, cases.len());
        }
        Ok(vec![task])
    }

    /// After a spin, sends the file many more times to see whether it spins again. That is cheap, and a campaign may
    /// otherwise be too short to see a rare hang three times.
    fn look_for_spins<'c>(
        &mut self,
        name: &str,
        cases: &'c [Case<P>],
        mut spin: Outcome,
        finished: Outcome,
        tally: &mut Tally<P>,
    ) -> Result<Vec<Task<'c, P>>, Stop> {
        loop {
            self.caveats.spins += 1;
            if self.caveats.spins >= FLAKY_SPINS {
                break;
            }
            self.caveats.forgive(Verdict::TimeLimit, name);
            match self.repeat(cases)? {
                Some(again) if again.run.ending == Ending::OutOfCpuTime => spin = again,
                Some(again) if !again.verdict.is_limit() => return Ok(vec![Task::Read(cases, again.into())]),
                other => {
                    other.iter().for_each(|again| self.caveats.forgive(again.verdict, name));
                    return Ok(vec![Task::Read(cases, finished.into())]);
                }
            }
        }
        spin.run.cause.push(format!(
            "{} runs used up their CPU time on files that other runs finished in a tenth of it",
            self.caveats.spins
        ));
        tally.waited += spin.run.wall;
        tally.fail(name, cases, &Outcome { is_flaky: true, ..spin });
        Ok(vec![Task::CountOne(tally.failed()), Task::Read(cases, finished.into())])
    }

    /// Sends the same cases many times, and gives the first run that is not accepted.
    pub fn repeat(&self, cases: &[Case<P>]) -> Result<Option<Outcome>, Stop> {
        let limits = self.runner.terms.limits;
        let end = Deadline::after(REPEATS_TIME.max(limits.cpu), self.runner.solver);
        for _ in (0..MOST_REPEATS).take_while(|_| !end.has_passed()) {
            let outcome = self.runner.run(cases, limits)?;
            if outcome.verdict != Verdict::Accepted {
                return Ok(Some(outcome));
            }
        }
        Ok(None)
    }
}
