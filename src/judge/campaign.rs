//! The order of the cases, and what is made of each run.
//!
//! Files run in parallel, but are settled in order, and anything unusual is looked into with the machine
//! otherwise idle. So the number of jobs does not change the first failure, unless copies of the solver clash.

use super::bench::{Bench, Outcome};
use super::finding::Finding;
use super::solver::Stop;
use super::tally::Tally;
use super::{Effort, Report, Split, Verdict};
use crate::budget::Budget;
use crate::cases::generator::Generator;
use crate::cases::suite::{LARGE_SEARCH, Suite, large_batch};
use crate::cases::{Batch, Case};
use crate::puzzle::Puzzle;
use crate::solve::{Engine, Search};
use crate::workers::Workers;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A limit counts as passed only on at most so many cases, with the allowance multiplied.
const FEW: usize = 4;
/// Time is multiplied in full, so a hang can safely be pinned on as many cases as a file of mazes has.
const FEW_FOR_TIME: usize = 15;
/// `--keep-going` gives up after so many of those, since each takes long.
const MOST_LIMIT_FAILURES: usize = 5;
/// At the default limits, no further large search is begun after this time has gone into them.
const LARGE_SEARCH_TIME: Duration = Duration::from_secs(15);

pub struct Campaign<'a, P: Puzzle> {
    bench: Bench<'a, P>,
    suite: Suite<P>,
    tally: Tally,
    finding: Option<Finding<P>>,
    limit_failures: usize,
    /// The most cases in a file. It falls when a file passes a limit that its cases alone do not.
    most_cases: usize,
    /// Searches of this size and more are too slow to check.
    too_large: usize,
    /// When the current stage ends, if by the clock.
    deadline: Option<Instant>,
}

impl<'a, P: Puzzle> Campaign<'a, P> {
    pub fn new(bench: Bench<'a, P>) -> Self {
        let (suite, tally) = (Suite::new(bench.judge.class), Tally::new::<P>());
        let (most_cases, too_large) = (usize::MAX, usize::MAX);
        Campaign {
            bench,
            suite,
            tally,
            finding: None,
            limit_failures: 0,
            most_cases,
            too_large,
            deadline: None,
        }
    }

    pub fn report(mut self) -> Report {
        let stop = self.stages().err().or((self.tally.cases == 0).then_some(Stop::NothingChecked));
        let mut report = Report::new(self.bench.judge, self.tally);
        let stop = match self.finding {
            Some(finding) => finding.investigate(self.bench, &self.suite.probes, &mut report).err().or(stop),
            None => stop,
        };
        report.ended_by(stop)
    }

    fn stages(&mut self) -> Result<(), Stop> {
        let judge = self.bench.judge;
        let workers = Workers::new(judge.jobs, Engine::Fast, Budget::default())
            .map_err(|error| Stop::CannotRun(error.to_string()))?;
        if !matches!(judge.effort, Effort::Replay) {
            // The first run stands alone: a cold start is often slow, and a wrong command fails once.
            let first = [self.suite.samples.clone()];
            self.listed("samples", &workers, &first)?;
            self.listed("fixed cases", &workers, &self.suite.quick.clone())?;
        }
        self.listed("your cases", &workers, &judge.own)?;
        let count = match judge.effort {
            Effort::Replay => return Ok(()),
            Effort::Count(count) => count,
            Effort::Time(time) => {
                self.deadline = Instant::now().checked_add(time);
                u64::MAX
            }
        };
        self.generated(&workers, count)?;
        self.deadline = None;
        self.large_searches()
    }

    fn is_over(&self) -> bool {
        let has_failed = self.finding.is_some() && !self.bench.judge.keep_going;
        has_failed || self.limit_failures >= MOST_LIMIT_FAILURES || self.is_late()
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn listed(&mut self, stage: &str, workers: &Workers<P>, batches: &[Batch<P>]) -> Result<(), Stop> {
        self.in_parallel(stage, workers, batches, |_, batch| batch.clone())
    }

    fn generated(&mut self, workers: &Workers<P>, mut left: u64) -> Result<(), Stop> {
        let judge = self.bench.judge;
        let generator = Generator::new(judge.seed, judge.class, &judge.profile);
        let mut groups = (0..).map(|group| {
            let size = left.min(generator.group_size(group) as u64);
            left -= size;
            (group, size as usize)
        });
        loop {
            let round: Vec<_> =
                groups.by_ref().take(32 * workers.jobs()).filter(|&(_, size)| size > 0).collect();
            if round.is_empty() || self.is_over() {
                return Ok(());
            }
            self.in_parallel("generated cases", workers, &round, |search, &(group, size)| Batch {
                name: format!("generated group {group} of seed {}", judge.seed),
                cases: generator.group(search, group).take(size).collect(),
            })?;
        }
    }

    /// One at a time, so that each has the machine to itself and its time is worth reporting.
    fn large_searches(&mut self) -> Result<(), Stop> {
        let (search, mut spent) = (&mut Search::new(), Duration::ZERO);
        let is_by_the_clock = self.bench.judge.excuses.contains(&Verdict::TimeLimit)
            && matches!(self.bench.judge.effort, Effort::Time(_));
        for (turn, (name, board)) in std::mem::take(&mut self.suite.large).into_iter().enumerate() {
            if self.is_over() {
                break;
            }
            self.bench.watcher.progress("hard cases", self.tally.cases);
            let mut batch = large_batch(&name, &board, turn + self.bench.judge.seed as usize % 4, search);
            if is_by_the_clock && spent > LARGE_SEARCH_TIME {
                self.too_large = self.too_large.min(batch.cases[0].positions);
            }
            if batch.cases[0].positions < self.too_large {
                batch.cases = batch.cases.into_iter().map(|case| case.with_rules(search)).collect();
            }
            let started = Instant::now();
            self.send(&batch.name, &batch.cases)?;
            spent += started.elapsed();
        }
        Ok(())
    }

    fn in_parallel<T: Sync>(
        &mut self,
        stage: &str,
        workers: &Workers<P>,
        mut items: &[T],
        make: impl Fn(&mut Search<P>, &T) -> Batch<P> + Sync,
    ) -> Result<(), Stop> {
        while !items.is_empty() && !self.is_over() {
            let numbered: Vec<_> = (0..).zip(items).collect();
            let (first_unusual, sent) = (AtomicU64::new(u64::MAX), AtomicU64::new(self.tally.cases));
            let results = workers.map(&numbered, |search, &(number, item)| {
                if number > first_unusual.load(Ordering::Relaxed) || self.is_late() {
                    return None;
                }
                let mut batch = make(search, item);
                batch.cases = batch.cases.into_iter().map(|case| case.with_rules(search)).collect();
                let mut outcomes = Vec::new();
                for cases in batch
                    .cases
                    .chunks(self.most_cases)
                    .take_while(|cases| self.can_send(cases) && !self.is_late())
                {
                    outcomes.push(self.bench.run(cases, self.bench.judge.limits));
                    self.bench.watcher.progress(stage, sent.fetch_add(cases.len() as u64, Ordering::Relaxed));
                    if !matches!(outcomes.last(), Some(Ok(Outcome { verdict: Verdict::Accepted, .. }))) {
                        first_unusual.fetch_min(number, Ordering::Relaxed);
                        break;
                    }
                }
                Some((batch, outcomes))
            });
            let settled = items.len().min(first_unusual.into_inner().saturating_add(1) as usize);
            let most_cases = self.most_cases;
            for (batch, outcomes) in results.into_iter().take(settled).flatten() {
                let mut rest = &batch.cases[..];
                for outcome in outcomes {
                    let cases = rest.split_off(..most_cases.min(rest.len())).unwrap_or_default();
                    self.settle(&batch.name, cases, outcome?)?;
                }
                self.send(&batch.name, rest)?;
            }
            items = &items[settled..];
        }
        Ok(())
    }

    fn can_send(&self, cases: &[Case<P>]) -> bool {
        cases.iter().all(|case| case.positions < self.too_large)
    }

    /// Runs and settles cases with nothing else going on.
    fn send(&mut self, name: &str, mut rest: &[Case<P>]) -> Result<(), Stop> {
        while !rest.is_empty() && !self.is_over() {
            let count =
                rest.iter().take(self.most_cases).take_while(|case| case.positions < self.too_large).count();
            let cases = rest.split_off(..count.max(1)).unwrap_or_default();
            if count == 0 {
                self.tally.too_slow(name, cases[0].positions, false);
            } else {
                let outcome = self.bench.run(cases, self.bench.judge.limits)?;
                self.settle(name, cases, outcome)?;
            }
        }
        Ok(())
    }

    fn settle(&mut self, name: &str, cases: &[Case<P>], outcome: Outcome) -> Result<(), Stop> {
        if outcome.verdict.is_limit() {
            return self.settle_limit(name, cases, &outcome);
        }
        self.tally.measure(name, cases.len(), &outcome.run);
        if outcome.verdict != Verdict::Accepted {
            self.record(name, cases, &outcome)?;
        }
        if outcome.is_in_step() || cases.len() == 1 || !self.bench.judge.keep_going {
            for (index, case) in cases.iter().enumerate() {
                self.tally.count(case, outcome.passed(index));
            }
            return Ok(());
        }
        // The output does not show which cases are at fault, so the halves are asked.
        let (failed_before, (first, second)) =
            (self.tally.cases - self.tally.passed, cases.split_at(cases.len() / 2));
        self.send(name, first)?;
        self.send(name, second)?;
        if self.tally.cases - self.tally.passed == failed_before {
            self.tally.passed = self.tally.passed.saturating_sub(1);
        }
        Ok(())
    }

    fn settle_limit(&mut self, name: &str, cases: &[Case<P>], first: &Outcome) -> Result<(), Stop> {
        let (judge, few) = (self.bench.judge, self.isolate(cases, first.verdict)?);
        let is_excused = |cases: &[Case<P>]| {
            judge.excuses.contains(&first.verdict) && cases.iter().any(|case| case.positions > LARGE_SEARCH)
        };
        if cases.len() == 1 && is_excused(cases) {
            self.too_large = cases[0].positions;
            self.tally.measure(name, 1, &first.run);
            self.tally.too_slow(name, cases[0].positions, true);
            return Ok(());
        }
        // A solver that starts slowly can lead the halving astray, so a short file is also tried whole.
        let most = if first.verdict == Verdict::TimeLimit { FEW_FOR_TIME } else { FEW };
        let tries = [Some(few), (few.len() < cases.len()).then_some(cases)].into_iter().flatten();
        for few in tries.filter(|few| few.len() <= most && !is_excused(few)) {
            let again = self.bench.run(few, judge.limits.times(few.len()))?;
            if again.verdict.is_limit() {
                self.limit_failures += 1;
                self.record(name, few, &again)?;
                few.iter().for_each(|case| self.tally.count(case, false));
                let start = cases.element_offset(&few[0]).unwrap_or(0);
                self.send(name, &cases[..start])?;
                return self.send(name, &cases[start + few.len()..]);
            }
            if few.len() == cases.len() {
                if first.verdict != Verdict::TimeLimit || again.run.wall > judge.limits.cpu {
                    self.use_smaller_files(cases.len(), first.verdict);
                }
                return self.settle(name, cases, again);
            }
        }
        self.use_smaller_files(cases.len(), first.verdict);
        self.send(name, cases)
    }

    fn use_smaller_files(&mut self, cases: usize, verdict: Verdict) {
        self.most_cases = self.most_cases.min(cases.div_ceil(2));
        self.tally.coverage.split = Some(Split { verdict, cases: cases as u64 });
    }

    /// Halves a file that passed a limit, for as long as a half does so too.
    fn isolate<'c>(&self, mut cases: &'c [Case<P>], verdict: Verdict) -> Result<&'c [Case<P>], Stop> {
        let limits = self.bench.judge.limits;
        let limits = if verdict == Verdict::TimeLimit { limits.screening() } else { limits };
        'halving: while cases.len() > 1 {
            let middle = cases.len() / 2;
            let parts = [&cases[..middle], &cases[middle..], &cases[middle - 1..=middle]];
            for part in parts.into_iter().filter(|part| part.len() < cases.len()) {
                if self.bench.run(part, limits)?.verdict == verdict {
                    cases = part;
                    continue 'halving;
                }
            }
            break;
        }
        Ok(cases)
    }

    /// Keeps the first failure, once the reference has confirmed the answer.
    fn record(&mut self, name: &str, cases: &[Case<P>], outcome: &Outcome) -> Result<(), Stop> {
        if self.finding.is_none() {
            let finding = Finding::new(name, cases, outcome.clone());
            self.bench.watcher.found(&finding.counterexample(self.bench.judge)?);
            self.finding = Some(finding);
        }
        Ok(())
    }
}
