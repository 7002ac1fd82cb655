//! A campaign takes files from its [schedule](super::schedule), [settles](super::settle) each, and keeps a
//! [tally](super::tally).
//!
//! Files run in parallel, but are settled in order, and anything unusual is looked into with the machine
//! otherwise idle. So the number of jobs does not change the first failure, unless copies of the solver clash.

use super::schedule::{Schedule, Stage};
use super::settle::{Capacity, settle};
use super::tally::Tally;
use super::{Effort, Judge, Report, Watcher};
use crate::base::Budget;
use crate::cases::TestFile;
use crate::explain::Explanation;
use crate::model::Puzzle;
use crate::run::{Outcome, Runner, Solver, Stop, Verdict};
use crate::solve::Engine;
use crate::solve::workers::Workers;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// At the default limits, no further large search is begun after this time has gone into them.
const LARGE_SEARCH_TIME: Duration = Duration::from_secs(15);

pub struct Campaign<'a, P: Puzzle> {
    judge: &'a Judge<P>,
    runner: Runner<'a>,
    watcher: &'a dyn Watcher,
    schedule: Schedule<'a, P>,
    capacity: Capacity,
    tally: Tally<P>,
    /// The tally's failure, once the reference has confirmed it.
    confirmed: Option<Explanation>,
}

/// A file, and the runs of its first cases.
type Ahead<P> = (TestFile<P>, Result<Vec<(usize, Outcome)>, Stop>);

impl<'a, P: Puzzle> Campaign<'a, P> {
    pub fn new(judge: &'a Judge<P>, solver: &'a dyn Solver, watcher: &'a dyn Watcher) -> Self {
        let (runner, tally) = (Runner { solver, terms: &judge.terms }, Tally::new(judge.keep_going));
        Campaign {
            judge,
            runner,
            watcher,
            schedule: Schedule::new(judge),
            capacity: Capacity::UNKNOWN,
            tally,
            confirmed: None,
        }
    }

    pub fn report(mut self) -> Report {
        let mut stop = self.stages().err().or((self.tally.cases == 0).then_some(Stop::NothingChecked));
        if let Some((failure, explanation)) = self.tally.failure.take().zip(self.confirmed.as_mut()) {
            self.watcher.progress("shrinking and explaining", self.tally.cases);
            let probes = &self.schedule.suite.probes;
            stop = failure.explain(self.runner, probes, self.judge.shrink_time, explanation).err().or(stop);
        }
        Report::new(self.judge, self.tally, self.confirmed, stop)
    }

    fn stages(&mut self) -> Result<(), Stop> {
        let workers = Workers::new(self.judge.jobs, Engine::Fast, Budget::default())
            .map_err(|error| Stop::CannotRun(error.to_string()))?;
        self.schedule.stages().iter().try_for_each(|&stage| self.stage(stage, &workers))
    }

    fn stage(&mut self, stage: Stage, workers: &Workers<P>) -> Result<(), Stop> {
        let (started, mut next) = (Instant::now(), 0);
        let time = if let Effort::Time(time) = self.judge.effort { Some(time) } else { None };
        let is_late = || stage == Stage::Generated && time.is_some_and(|time| started.elapsed() >= time);
        let is_hurried = stage == Stage::Large
            && time.is_some()
            && self.judge.terms.soft_limits.contains(&Verdict::TimeLimit);
        let width = if stage == Stage::Large { 1 } else { 32 * workers.jobs() as u64 };
        while !self.tally.is_over() {
            if is_hurried && started.elapsed() > LARGE_SEARCH_TIME {
                self.capacity.too_large = 0;
            }
            let files = self.run_ahead(stage, next..next + width, workers, is_late);
            if files.is_empty() {
                break;
            }
            for (file, ran) in files {
                let settled = settle(self.runner, &file, ran?, &mut self.capacity, &mut self.tally);
                self.confirm().and(settled)?;
                next += 1;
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
        is_late: impl Fn() -> bool + Sync,
    ) -> Vec<Ahead<P>> {
        let (unusual, sent) = (AtomicU64::new(u64::MAX), AtomicU64::new(self.tally.cases));
        let files = workers.map(&Vec::from_iter(numbers.clone()), |search, &number| {
            let is_wanted = number <= unusual.load(Relaxed) && !is_late();
            let mut file = is_wanted.then(|| self.schedule.file(stage, number, search))??;
            for case in file.cases.iter_mut().filter(|case| case.positions < self.capacity.too_large) {
                case.find_rules(search);
            }
            let (mut ran, mut rest) = (Vec::new(), &file.cases[..]);
            while let Some(cases) =
                rest.split_off(..self.capacity.takes(rest)).filter(|cases| !cases.is_empty())
            {
                self.watcher.progress(stage.name(), sent.fetch_add(cases.len() as u64, Relaxed));
                ran.push(
                    self.runner.run(cases, self.judge.terms.limits).map(|outcome| (cases.len(), outcome)),
                );
                if !matches!(ran.last(), Some(Ok((_, Outcome { verdict: Verdict::Accepted, .. })))) {
                    unusual.fetch_min(number, Relaxed);
                    break;
                }
            }
            Some((file, ran.into_iter().collect()))
        });
        let unusual = unusual.into_inner();
        numbers.zip(files).map_while(|(number, file)| file.filter(|_| number <= unusual)).collect()
    }

    fn confirm(&mut self) -> Result<(), Stop> {
        if let (Some(failure), None) = (&self.tally.failure, &self.confirmed) {
            self.watcher
                .found(&self.confirmed.insert(failure.unexplained(&self.judge.terms)?).counterexample);
        }
        Ok(())
    }
}
