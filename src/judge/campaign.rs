//! A campaign takes files from its [schedule](super::schedule), [settles](super::settle) each, and keeps a
//! [tally](super::tally).
//!
//! Files run in parallel, but are settled in order, and anything unusual is looked into with the machine
//! otherwise idle. So the number of jobs does not change the first failure, unless copies of the solver clash.

use super::failures::DistinctFailures;
use super::progress::Progress;
use super::report::Timing;
use super::schedule::{Schedule, Stage};
use super::settle::{Checking, SLOW_FILE, Settler};
use super::tally::Tally;
use super::{Effort, Judge, Report, Watcher};
use crate::base::Budget;
use crate::cases::{Case, TestFile};
use crate::explain::Explainer;
use crate::grading::forgive::ladder;
use crate::grading::{Deadline, Outcome, Runner, Solver, Stop, Verdict};
use crate::model::Puzzle;
use crate::solve::Engine;
use crate::solve::workers::Workers;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// At the default limits, no further large search is begun after the solver has spent this time on them.
const LARGE_SEARCH_TIME: Duration = Duration::from_secs(15);
/// The checked build gets one in so many of the generated files, and all other files.
const CHECKED_SHARE: u64 = 16;
/// Once the earlier failures that exceed a limit have taken so long, the rest are left unchecked.
const EARLIER_LIMITS_TIME: Duration = Duration::from_secs(15);
/// Files are run ahead for about so long, and then settled. A kill loses no more than that.
const ROUND: Duration = Duration::from_millis(500);

pub struct Campaign<'a, P: Puzzle> {
    judge: &'a Judge<P>,
    runner: Runner<'a>,
    watcher: &'a dyn Watcher,
    schedule: Schedule<'a, P>,
    settler: Settler<'a, P>,
    tally: Tally<P>,
    progress: Progress,
    distinct: DistinctFailures,
    report: Report,
}

/// The runs of a file's first cases, each with their number.
type Ran = Result<Vec<(usize, Outcome)>, Stop>;
/// Files whose numbers follow one another, each with its runs.
type InOrder<P> = Vec<(TestFile<P>, Ran)>;

/// A run that went wrong beside an earlier unusual one. Its file is sent again in its turn, and may then pass.
struct Overtaken<P> {
    name: String,
    cases: Vec<Case<P>>,
    outcome: Outcome,
}

impl<P: Puzzle> Overtaken<P> {
    fn of(file: TestFile<P>, ran: Ran) -> Option<Self> {
        let mut ran = ran.ok()?;
        let (count, outcome) = ran.pop().filter(|(_, outcome)| outcome.verdict != Verdict::Accepted)?;
        let before: usize = ran.iter().map(|(count, _)| count).sum();
        Some(Overtaken { cases: file.cases[before..before + count].into(), name: file.name, outcome })
    }
}

impl<'a, P: Puzzle> Campaign<'a, P> {
    pub fn new(judge: &'a Judge<P>, solver: &'a dyn Solver, watcher: &'a dyn Watcher) -> Self {
        let runner = Runner { solver, terms: &judge.terms };
        let mut settler = Settler::new(runner);
        settler.caveats = judge.resumed.caveats.clone();
        Campaign {
            judge,
            runner,
            watcher,
            schedule: Schedule::new(judge),
            settler,
            tally: Tally::new(judge.keep_going, &judge.resumed),
            progress: judge.resumed.clone(),
            distinct: DistinctFailures::default(),
            report: Report::empty(judge),
        }
    }

    pub fn report(mut self) -> Report {
        let stop = self
            .send_all()
            .err()
            .or((self.tally.cases == 0 && self.tally.failures.is_empty()).then_some(Stop::NothingChecked));
        let explainer = Explainer {
            runner: self.runner,
            suite: &self.schedule.suite,
            shrink_time: self.judge.shrink_time,
            time_setting: self.judge.time_setting,
            consults_catalogue: self.judge.consults_catalogue,
        };
        if !self.tally.failures.is_empty() {
            self.watcher.progress("shrinking and explaining", self.tally.cases);
        }
        let stop = self.distinct.explain(&explainer, &mut self.tally).err().or(stop);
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
        // An interrupt comes in the middle of a round.
        self.watcher.reached(&self.progress);
        sent?;
        if self.judge.times_the_ladder { self.timings() } else { Ok(()) }
    }

    fn earlier_failures(&mut self) -> Result<(), Stop> {
        let mut waited = Duration::ZERO;
        for earlier in &self.judge.earlier {
            if waited >= EARLIER_LIMITS_TIME {
                self.report.earlier_failures.push(earlier.left_out());
                continue;
            }
            self.watcher.progress("earlier failures", 0);
            let mut own = Tally::apart();
            let retried = earlier.retry(&mut self.settler, self.judge.setting(), &mut own)?;
            self.report.earlier_failures.push(retried);
            waited += own.waited;
            // They count in no score. But where they end the campaign, they are all that it ran.
            if !self.judge.keep_going && !own.failures.is_empty() {
                (self.tally.cases, self.tally.passed) =
                    (self.tally.cases + own.cases, self.tally.passed + own.passed);
            }
            self.tally.adopt(own);
            self.distinct.confirm_first(self.runner, &self.tally, self.watcher)?;
        }
        self.settler.caveats.checked = self.judge.resumed.caveats.checked;
        Ok(())
    }

    /// Runs each rung alone, up to the first that exceeds a limit. A wrong answer still has its time.
    fn timings(&mut self) -> Result<(), Stop> {
        let mut goes_on = true;
        for rung in ladder::<P>() {
            let mut timing =
                Timing { positions: rung.positions as u64, verdict: None, seconds: None, memory_bytes: None };
            if goes_on {
                self.watcher.progress("timing", self.tally.cases);
                let cases = vec![rung];
                let outcome = self.runner.run(&cases, self.judge.terms.limits)?;
                (timing.verdict, goes_on) = (Some(outcome.verdict), !outcome.verdict.is_limit());
                if matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer) {
                    (timing.seconds, timing.memory_bytes) =
                        (Some(outcome.run.cpu.as_secs_f64()), outcome.run.memory);
                }
                self.settler.settle_uncounted(
                    "the ladder of search sizes".into(),
                    cases,
                    outcome,
                    &mut self.tally,
                )?;
                self.distinct.confirm_first(self.runner, &self.tally, self.watcher)?;
            }
            self.report.timings.push(timing);
        }
        Ok(())
    }

    fn stage(&mut self, stage: Stage, workers: &Workers<P>) -> Result<(), Stop> {
        let time = if let Effort::Time(time) = self.judge.effort { Some(time) } else { None };
        let end = time
            .and_then(|time| self.schedule.share(stage, time))
            .map(|time| Deadline::after(time, self.runner.solver));
        let is_hurried = stage == Stage::Large
            && time.is_some()
            && self.judge.terms.soft_limits.contains(&Verdict::TimeLimit);
        let width = if stage == Stage::Large { 1 } else { 32 * workers.jobs() as u64 };
        let (mut next, mut spent) = (self.schedule.first(stage), Duration::ZERO);
        while !self.tally.is_over() {
            if is_hurried && spent > LARGE_SEARCH_TIME {
                self.settler.capacity.too_large = 0;
            }
            let (first, round) = (next, Deadline::after(ROUND, self.runner.solver));
            let is_due =
                |number| !end.is_some_and(|end| end.has_passed()) && (number == first || !round.has_passed());
            let (capacity, (files, overtaken)) =
                (self.settler.capacity, self.run_ahead(stage, next..next + width, workers, is_due));
            let is_finished = files.is_empty();
            for (file, ran) in files {
                let ran = ran?;
                spent += ran.iter().map(|(_, outcome)| outcome.run.wall).sum();
                let settled = self.settler.settle(&file, ran, checking(stage, next), &mut self.tally);
                self.distinct.confirm_first(self.runner, &self.tally, self.watcher).and(settled)?;
                next += 1;
                // The place stays before a failure, so that going on from it finds the failure again.
                if self.tally.failures.is_empty() {
                    *self.progress.done.entry(stage).or_default() +=
                        if stage == Stage::Generated { file.cases.len() as u64 } else { 1 };
                    self.tally.record(&mut self.progress, &self.settler.caveats);
                }
            }
            // A limit that has just made the files smaller also accounts for those that ran beside it.
            let is_accounted_for = self.settler.capacity != capacity;
            for Overtaken { name, cases, outcome } in overtaken {
                if !(outcome.verdict.is_limit() && is_accounted_for) {
                    let settled = self.settler.settle_uncounted(name, cases, outcome, &mut self.tally);
                    self.distinct.confirm_first(self.runner, &self.tally, self.watcher).and(settled)?;
                }
            }
            self.watcher.reached(&self.progress);
            if is_finished {
                break;
            }
        }
        Ok(())
    }

    /// Runs the files with these numbers in parallel, up to the first with anything unusual.
    fn run_ahead(
        &self,
        stage: Stage,
        numbers: Range<u64>,
        workers: &Workers<P>,
        is_due: impl Fn(u64) -> bool + Sync,
    ) -> (InOrder<P>, Vec<Overtaken<P>>) {
        let (next, unusual, sent) =
            (AtomicU64::new(numbers.start), AtomicU64::new(u64::MAX), AtomicU64::new(self.tally.cases));
        // Each job takes the next number, so that little is run past the point where the round ends.
        let files = workers.map(&Vec::from_iter(numbers.clone()), |search, _| {
            let number = next.fetch_add(1, Relaxed);
            let is_wanted = number <= unusual.load(Relaxed) && is_due(number);
            let mut file = is_wanted.then(|| self.schedule.file(stage, number, search))??;
            for case in file.cases.iter_mut().filter(|case| case.positions < self.settler.capacity.too_large)
            {
                case.find_rules(search, self.judge.counts_situations && stage.is_examined(number));
            }
            let tell =
                |cases: usize| self.watcher.progress(stage.name(), sent.fetch_add(cases as u64, Relaxed));
            let ran = self.run_file(&file, checking(stage, number), tell);
            if !ran
                .as_ref()
                .is_ok_and(|ran| ran.iter().all(|(_, outcome)| outcome.verdict == Verdict::Accepted))
            {
                unusual.fetch_min(number, Relaxed);
            }
            Some((number, file, ran))
        });
        let mut files: Vec<_> = files.into_iter().flatten().collect();
        files.sort_by_key(|&(number, ..)| number);
        let unusual = unusual.into_inner();
        let in_order =
            numbers.zip(&files).take_while(|&(wanted, file)| file.0 == wanted && wanted <= unusual);
        let later = files.split_off(in_order.count());
        let overtaken = later.into_iter().filter_map(|(_, file, ran)| Overtaken::of(file, ran));
        (files.into_iter().map(|(_, file, ran)| (file, ran)).collect(), overtaken.collect())
    }

    /// Sends as much of a file as the solver is known to take, up to the first run that is not accepted.
    fn run_file(&self, file: &TestFile<P>, checking: Checking, tell: impl Fn(usize)) -> Ran {
        let (mut ran, mut rest) = (Vec::new(), &file.cases[..]);
        while let Some(cases) =
            rest.split_off(..self.settler.capacity.takes(rest)).filter(|cases| !cases.is_empty())
        {
            tell(cases.len());
            let mut outcome = self.runner.run(cases, self.judge.terms.limits)?;
            // Whether a slow file is checked depends on the files before it, so that is left to the settler.
            let is_quick = outcome.verdict == Verdict::Accepted && outcome.run.cpu <= SLOW_FILE;
            if checking != Checking::Never && is_quick {
                self.runner.check(cases, &mut outcome)?;
            }
            let is_accepted = outcome.verdict == Verdict::Accepted;
            ran.push((cases.len(), outcome));
            if !is_accepted {
                break;
            }
        }
        Ok(ran)
    }
}

fn checking(stage: Stage, number: u64) -> Checking {
    match stage {
        Stage::Own => Checking::Always,
        Stage::Ties | Stage::Generated if !number.is_multiple_of(CHECKED_SHARE) => Checking::Never,
        _ => Checking::IfAffordable,
    }
}
