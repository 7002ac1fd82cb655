//! Holds the state that all parts of one search for a repair share: the failing inputs known so far, the clock, the
//! folder for builds and the thread pool. It can also build an edited source in the normal way and run it on an input.

use super::admission::Admitted;
use super::clock::Clock;
use super::failures::{self, File};
use super::hints::hints;
use super::job::Job;
use super::lab::Lab;
use crate::cases::suite::Suite;
use crate::cases::{Case, input_of, positions};
use crate::grading::{Runner, Verdict};
use crate::model::Puzzle;
use crate::programs::listing::SourceFile;
use crate::programs::{BuildError, Program, Workshop};
use crate::repair::rewrite::Hints;
use indexmap::IndexMap;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The time that a right solver in a slow language may take for each position of a search.
const SLOW_POSITION: Duration = Duration::from_micros(100);

pub struct Context<'a, P: Puzzle> {
    pub job: &'a Job<'a, P>,
    pub clock: &'a Clock,
    pub source: &'a Admitted,
    pub lab: Lab<'a>,
    pub suite: Suite<P>,
    pub hints: Hints,
    /// The number of edits that have been run.
    pub tried: AtomicU64,
    /// The input files that the source or an edited version has failed, keyed by their text. The counterexample is
    /// first.
    failures: Mutex<IndexMap<String, File<P>>>,
    pool: ThreadPool,
}

impl<'a, P: Puzzle> Context<'a, P> {
    pub fn new(job: &'a Job<'a, P>, clock: &'a Clock, source: &'a Admitted) -> Result<Self, BuildError> {
        let pool = ThreadPoolBuilder::new().num_threads(job.judge.jobs).stack_size(8 << 20).build();
        let pool = pool.map_err(|error| BuildError::CannotBuild(error.to_string()))?;
        let suite = Suite::new(job.judge.terms.class);
        let (hints, reported) = pool.join(|| hints(job.report, &suite), || failures::reported(job));
        let further = failures::further(job, clock, &suite, hints.needs_a_reset);
        let lab = Lab::new(job, source, &hints, &clock.stop)?;
        let context = Context {
            job,
            clock,
            source,
            lab,
            suite,
            hints,
            tried: 0.into(),
            failures: Mutex::default(),
            pool,
        };
        context.learn(reported.into_iter().chain(further));
        Ok(context)
    }

    fn known(&self) -> MutexGuard<'_, IndexMap<String, File<P>>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn failures(&self) -> Vec<File<P>> {
        self.known().values().cloned().collect()
    }

    /// Adds to the files that every later edit has to pass.
    pub fn learn(&self, files: impl IntoIterator<Item = File<P>>) {
        self.known().extend(files.into_iter().map(|cases| (input_of(&cases), cases)));
    }

    pub fn jobs(&self) -> usize {
        self.job.judge.jobs
    }

    /// Does the same work on each item, on all the cores that the user has allowed.
    pub fn in_parallel<T: Send, U: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<U, BuildError> + Sync + Send,
    ) -> Result<Vec<U>, BuildError> {
        self.pool.install(|| items.into_par_iter().with_max_len(1).map(work).collect())
    }

    pub fn side_by_side<T: Send, U: Send>(
        &self,
        one: impl FnOnce() -> T + Send,
        other: impl FnOnce() -> U + Send,
    ) -> (T, U) {
        self.pool.join(one, other)
    }

    /// Tells the user what the search is doing, and how far it has come.
    pub fn tell(&self, doing: &str) {
        (self.job.progress)(&format!("{} edits tried, {doing}", self.tried.load(Relaxed)));
    }

    /// Builds a text as the user would build it. `None` if it does not compile.
    pub fn build(&self, text: &str) -> Result<Option<Program<'a>>, BuildError> {
        let (job, workshop) = (self.job, Workshop::new(false, &self.clock.stop)?);
        let file = SourceFile::new(job.path, &self.source.file.holding(text));
        match Program::build_in(workshop, job.path, file, job.options, job.judge.terms.limits) {
            Err(BuildError::Compile(_)) => Ok(None),
            built => built.map(Some),
        }
    }

    /// Whether a program from `build` passes a file. The time limit is shortened, so that a hang is noticed quickly.
    pub fn passes(&self, program: &Program<'_>, cases: &[Case<P>]) -> Result<bool, BuildError> {
        let terms = &self.job.judge.terms;
        let time = terms.limits.screening().cpu + SLOW_POSITION * positions(cases) as u32;
        let runner = Runner { solver: program, terms };
        let mut outcome = runner.run(cases, terms.limits.with_time(time.min(terms.limits.cpu)))?;
        if self.hints.crashes && outcome.verdict == Verdict::Accepted {
            runner.check(cases, &mut outcome)?;
        }
        Ok(outcome.verdict == Verdict::Accepted)
    }

    /// Whether a program from `build` passes all the files that are known to show a failure.
    pub fn passes_the_known_files(&self, program: &Program<'_>) -> Result<bool, BuildError> {
        for cases in self.failures() {
            if !self.passes(program, &cases)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
