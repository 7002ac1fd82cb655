//! The main loop of a *campaign*, which tests one solver on many input files and produces a report.
//!
//! It takes files from the [schedule](super::schedule), [settles](super::settle) which cases are right, and keeps a
//! [tally](super::tally), within the time that the [timetable](super::timetable) gives each stage. Files run in
//! parallel but are settled in order, and any rerun is made with the machine otherwise idle. So the number of jobs does
//! not change the first failure, unless copies of the solver interfere with each other.

use super::ahead::{Round, Sent};
use super::failures::DistinctFailures;
use super::progress::Progress;
use super::report::Timing;
use super::schedule::{Schedule, Stage};
use super::settle::Settler;
use super::tally::Tally;
use super::timetable::Timetable;
use super::{Effort, Judge, Report, Watcher};
use crate::base::{Budget, counted};
use crate::explain::Explainer;
use crate::grading::forgive::ladder;
use crate::grading::{Deadline, Runner, Solver, Stop, Timed, Verdict};
use crate::model::Puzzle;
use crate::solve::workers::Workers;
use crate::solve::{Engine, Search};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Once retrying earlier failures has spent this long on runs that exceed a limit, the rest are left unchecked.
const EARLIER_LIMITS_TIME: Duration = Duration::from_secs(15);
/// A round runs files in parallel for about this long, and then settles them. A killed campaign loses at most a round.
const ROUND: Duration = Duration::from_millis(500);
/// A run that the deadline ends is worth a warning if it had lasted at least this long.
const LONG_RUN: Duration = Duration::from_secs(1);

struct Campaign<'a, P: Puzzle> {
    judge: &'a Judge<P>,
    runner: Runner<'a>,
    watcher: &'a dyn Watcher,
    timetable: Timetable<'a>,
    schedule: Schedule<'a, P>,
    settler: Settler<'a, P>,
    tally: Tally<P>,
    progress: Progress,
    distinct: DistinctFailures,
    report: Report,
    /// A description of the first run that the deadline cut off.
    cut_off: Option<String>,
}

pub fn run<P: Puzzle>(judge: &Judge<P>, solver: &dyn Solver, watcher: &dyn Watcher) -> Report {
    let timetable = Timetable::new(judge.deadline, solver);
    let runner = Runner { solver: &Timed::new(solver, timetable.end()), terms: &judge.terms };
    let mut settler = Settler::new(runner);
    settler.caveats = judge.resumed.caveats.clone();
    let campaign = Campaign {
        judge,
        runner,
        watcher,
        timetable,
        schedule: Schedule::new(judge),
        settler,
        tally: Tally::new(judge.keep_going, &judge.resumed),
        progress: judge.resumed.clone(),
        distinct: DistinctFailures::default(),
        report: Report::empty(judge),
        cut_off: None,
    };
    campaign.report()
}

impl<P: Puzzle> Campaign<'_, P> {
    fn report(mut self) -> Report {
        let stop = self.send_all().err().or_else(|| self.lack_of_a_verdict());
        let stop = self.explain().err().or(stop);
        self.tally.coverage.breadth =
            self.tally.spread.breadth(&self.schedule.suite, self.tally.failures.is_empty());
        self.report.total = self.schedule.total();
        self.tally.fill(&mut self.report, &self.settler.caveats);
        self.report.concluded(self.distinct.explained, stop)
    }

    fn send_all(&mut self) -> Result<(), Stop> {
        let workers = Workers::new(self.judge.jobs, Engine::Fast, Budget::default())
            .map_err(|error| Stop::CannotRun(error.to_string()))?;
        self.earlier_failures()?;
        let sent = self.schedule.stages().iter().try_for_each(|&stage| self.stage(stage, &workers));
        // An interrupt can come in the middle of a round, so the progress is saved before the error is passed on.
        self.watcher.reached(&self.progress);
        sent?;
        if self.judge.times_the_ladder { self.timings() } else { Ok(()) }
    }

    /// The reason, if there is one, why a campaign that found no failure still cannot accept the solver.
    fn lack_of_a_verdict(&self) -> Option<Stop> {
        if !self.tally.failures.is_empty() {
            return None;
        }
        if let Some(limit) = &self.settler.unconfirmed {
            return Some(Stop::OutOfTime(format!(
                "one run gave {limit}, and the deadline came before a second could confirm it; \
                give a longer --deadline, or a lower --time-limit"
            )));
        }
        let is_for_lack_of_time = self.cut_off.is_some() || !self.report.left_out.is_empty();
        (self.tally.cases == 0).then(|| match &self.cut_off {
            _ if !is_for_lack_of_time => Stop::NothingChecked,
            Some(what) => Stop::OutOfTime(format!("the deadline came before any case was checked: {what}")),
            None => Stop::OutOfTime("the deadline came before any case could be sent".into()),
        })
    }

    /// Does one part of the campaign, and returns whether it finished. Reaching the deadline gives `false`, not an
    /// error.
    fn in_time(
        &mut self,
        name: &str,
        part: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        let left = self.timetable.end().left();
        let done = part(self);
        self.distinct.confirm_first(self.runner, &self.tally, self.watcher)?;
        let Err(Stop::OutOfTime(what)) = done else { return done.map(|()| true) };
        let what = format!("on {name}, {what}");
        if left >= LONG_RUN {
            self.tally.warn([format!("the deadline ended a run: {what}")]);
        }
        self.cut_off.get_or_insert(what);
        Ok(false)
    }

    fn explain(&mut self) -> Result<(), Stop> {
        if !self.tally.failures.is_empty() {
            self.watcher.progress("shrinking and explaining", self.tally.cases);
        }
        let end = self.timetable.end();
        let end = if self.judge.leaves_time_for_repair { end.at_most(end.left() / 3) } else { end };
        let short_time = Timetable::short_shrinking(end, self.judge.shrink_time);
        let explainer = Explainer {
            runner: Runner { solver: &Timed::new(self.runner.solver, end), ..self.runner },
            suite: &self.schedule.suite,
            shrink_time: short_time.or(self.judge.shrink_time),
            time_setting: if short_time.is_some() { "a longer deadline" } else { self.judge.time_setting },
            consults_catalogue: self.judge.consults_catalogue,
        };
        match self.distinct.explain(&explainer, &mut self.tally) {
            Err(Stop::OutOfTime(_)) => {
                self.report.left_out.push("part of the shrinking and explaining".into());
                Ok(())
            }
            explained => explained,
        }
    }

    fn earlier_failures(&mut self) -> Result<(), Stop> {
        let (mut waited, end, mut left_out) = (Duration::ZERO, self.timetable.share(1, 2), 0);
        for earlier in &self.judge.earlier {
            let mut result = None;
            if waited < EARLIER_LIMITS_TIME && !end.has_passed() {
                self.watcher.progress("earlier failures", 0);
                self.in_time("an earlier failure", |this| {
                    let mut own = Tally::apart();
                    let retried = earlier.retry(&mut this.settler, this.judge.setting(), &mut own);
                    waited += own.waited;
                    // These cases count in no score. But if they end the campaign, they are the only cases to report.
                    if !this.judge.keep_going && !own.failures.is_empty() {
                        this.tally.cases += own.cases;
                        this.tally.passed += own.passed;
                    }
                    this.tally.adopt(own);
                    retried.map(|retried| result = Some(retried))
                })?;
            }
            left_out += usize::from(result.is_none() && end.has_passed());
            self.report.earlier_failures.push(result.unwrap_or_else(|| earlier.left_out()));
        }
        self.report.left_out.extend((left_out > 0).then(|| counted(left_out, "earlier failure")));
        self.settler.caveats.checked = self.judge.resumed.caveats.checked;
        Ok(())
    }

    /// Times the solver on each rung of the ladder (boards with ever larger searches), up to the first rung that
    /// exceeds a limit. A run with a wrong answer is still timed.
    fn timings(&mut self) -> Result<(), Stop> {
        let rungs = Vec::from_iter(ladder::<P>());
        let untimed = |positions| Timing { positions, verdict: None, seconds: None, memory_bytes: None };
        self.report.timings = rungs.iter().map(|rung| untimed(rung.positions as u64)).collect();
        let (count, name, end) = (rungs.len(), "the ladder of search sizes", self.timetable.share(1, 1));
        for (index, rung) in rungs.into_iter().enumerate() {
            self.watcher.progress("timing", self.tally.cases);
            let has_time = !end.has_passed() && rung.positions < self.timetable.too_large_before(end);
            let time_it = |this: &mut Self| {
                let (cases, timing) = (vec![rung], &mut this.report.timings[index]);
                let outcome = this.runner.run(&cases, this.judge.terms.limits)?;
                timing.verdict = Some(outcome.verdict);
                if matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer) {
                    timing.seconds = Some(outcome.run.cpu.as_secs_f64());
                    timing.memory_bytes = outcome.run.memory;
                }
                this.settler.settle_uncounted(name.into(), cases, outcome, &mut this.tally)
            };
            if !has_time || !self.in_time(name, time_it)? {
                self.report.left_out.push(counted(count - index, "timing"));
                break;
            }
            if self.report.timings[index].verdict.is_some_and(Verdict::is_limit) {
                break;
            }
        }
        Ok(())
    }

    fn stage(&mut self, stage: Stage, workers: &Workers<P>) -> Result<(), Stop> {
        let (solver, search) = (self.runner.solver, &mut Search::new());
        let time = if let Effort::Time(time) = self.judge.effort { Some(time) } else { None };
        let share = time.and_then(|time| self.schedule.share(stage, time));
        let own_end = Deadline::after(share.unwrap_or(Duration::MAX), solver);
        let end = self.timetable.end_of(stage, self.schedule.stages().last() == Some(&stage));
        let is_hurried = time.is_some() && self.judge.terms.soft_limits.contains(&Verdict::TimeLimit);
        let hurry = (stage == Stage::Large && (is_hurried || !solver.can_be_stopped()))
            .then(|| self.timetable.end_of_large_searches());
        let (mut next, counted_before) = (self.schedule.first(stage), self.tally.seen());
        while !self.tally.is_over() && !own_end.has_passed() {
            if hurry.is_some_and(|hurry| hurry.has_passed()) {
                self.settler.capacity.too_large = 0;
            } else if !solver.can_be_stopped() {
                let end = hurry.map_or(end, |hurry| end.at_most(hurry.left()));
                self.settler.capacity.too_large = self.timetable.too_large_for_a_function(stage, end);
            }
            // The large searches grow, so once one would not end in time, none of the later ones would.
            let is_too_large = stage == Stage::Large
                && self.judge.deadline.is_some()
                && (self.schedule.file(stage, next, search))
                    .is_some_and(|file| file.cases[0].positions >= self.timetable.too_large_before(end));
            let (first, round) = (next, end.at_most(ROUND).at_most(own_end.left()));
            let send = |this: &mut Self| this.round(stage, &mut next, round, workers);
            if end.has_passed() || is_too_large || !self.in_time(&format!("the {}", stage.name()), send)? {
                let done = self.tally.seen() - counted_before;
                self.report.left_out.extend(self.schedule.rest(stage, done, own_end.left()));
                break;
            }
            if next == first {
                break;
            }
        }
        Ok(())
    }

    /// Sends files from the number `next` on, and advances `next` past those that were settled. Once `end` has passed,
    /// no file but the first is begun.
    fn round(
        &mut self,
        stage: Stage,
        next: &mut u64,
        end: Deadline<'_>,
        workers: &Workers<P>,
    ) -> Result<(), Stop> {
        let (first, capacity, told) = (*next, self.settler.capacity, AtomicU64::new(self.tally.cases));
        let (watcher, width) = (self.watcher, if stage == Stage::Large { 1 } else { 32 * workers.jobs() });
        let round = Round {
            runner: self.runner,
            schedule: &self.schedule,
            stage,
            capacity,
            counts_situations: self.judge.counts_situations,
            is_due: &|number| number == first || !end.has_passed(),
            tell: &|cases| watcher.progress(stage.name(), told.fetch_add(cases as u64, Relaxed)),
        };
        let [in_order, beyond] = round.run(first..first + width as u64, workers);
        let mut in_order = in_order.into_iter();
        let mut settled =
            in_order.by_ref().try_for_each(|sent| self.settle(stage, sent).map(|()| *next += 1));
        // The files left over are sent again in their turn, or never, so a failure on one is recorded here. The
        // exception is an exceeded limit when this round has just reduced how much is sent at once: the files that ran
        // in parallel were probably too large as well.
        let is_accounted_for = self.settler.capacity != capacity;
        for (file, outcome) in in_order.chain(beyond).filter_map(Sent::mishap) {
            if !(outcome.verdict.is_limit() && is_accounted_for) {
                settled = settled.and(self.settler.settle_uncounted(
                    file.name,
                    file.cases,
                    outcome,
                    &mut self.tally,
                ));
            }
        }
        self.watcher.reached(&self.progress);
        settled
    }

    fn settle(&mut self, stage: Stage, sent: Sent<P>) -> Result<(), Stop> {
        sent.passes().for_each(|(cases, outcome)| self.timetable.learn(cases, &outcome.run));
        self.settler.settle(&sent.file, sent.ran?, sent.checking, &mut self.tally)?;
        self.distinct.confirm_first(self.runner, &self.tally, self.watcher)?;
        // Progress is not recorded past a failure, so that a resumed campaign finds the failure again.
        if self.tally.failures.is_empty() {
            *self.progress.done.entry(stage).or_default() +=
                if stage == Stage::Generated { sent.file.cases.len() as u64 } else { 1 };
            self.tally.record(&mut self.progress, &self.settler.caveats);
        }
        Ok(())
    }
}
