//! The final test that an edited solver has to pass before the edit is called a repair.
//!
//! It is the same campaign of tests that `judge` runs, with a new seed, and with the known failures sent first. It ends
//! at the first failure, or when the large searches have had their time.
//!
//! The build with run-time checks takes seconds to make, so the campaign starts without it. A second thread makes that
//! build and sends it the fixed cases, and the large searches wait for that thread.

use super::context::Context;
use super::failures::{File, files_of};
use crate::base::counted;
use crate::cases::input_of;
use crate::grading::{Ending, Limits, Run, Runner, Solver, Stop, Verdict};
use crate::judge::conditions::{Conditions, Make};
use crate::judge::earlier::Earlier;
use crate::judge::schedule::Stage;
use crate::judge::{Counterexample, Effort, Judge, Progress, Watcher};
use crate::model::Puzzle;
use std::sync::OnceLock;
use std::time::Duration;

/// The large searches may always go on until the whole search for a repair has taken this long.
const STILL_QUICK: Duration = Duration::from_secs(12);

/// How long a campaign spends on generated cases and on large searches. The fixed cases take extra time.
#[derive(Clone, Copy)]
pub struct Length {
    generating: Duration,
    large: Duration,
}

impl Length {
    /// For a plain edit that has cured many failures.
    pub const USUAL: Length = Length { generating: Duration::from_secs(2), large: Duration::from_secs(2) };
    /// For an odd edit, or one that has cured only a few failures.
    pub const THOROUGH: Length = Length { generating: Duration::from_secs(8), large: Duration::from_secs(5) };
    /// For a larger size or bound, which only the large searches can show to be enough.
    pub const FOR_A_LIMIT: Length =
        Length { generating: Duration::from_secs(3), large: Duration::from_secs(25) };
}

pub enum Finding<P> {
    Passed {
        cases: u64,
        left_out: Vec<String>,
    },
    /// The edited solver failed. These are the files that show it, if any are known.
    Failed(Vec<File<P>>),
    /// The search was stopped first.
    Unfinished,
}

/// Wraps the edited program and watches its campaign, to end that at the first failure or when the time is up.
struct Watched<'a, P: Puzzle> {
    program: &'a dyn Solver,
    context: &'a Context<'a, P>,
    length: Length,
    /// What the progress line says of the edit.
    label: &'a str,
    failure: OnceLock<Counterexample>,
    large: OnceLock<LargeSearches>,
    /// The file that the checked build failed, if any. It is set when that build has had all of its files.
    checks: OnceLock<Result<Option<File<P>>, Stop>>,
}

/// What is noted when the large searches, the campaign's last stage, begin.
struct LargeSearches {
    cases_before: u64,
    /// The time on the search's clock at which they have to end.
    end: Duration,
}

impl<P: Puzzle> Watched<'_, P> {
    fn has_failed(&self) -> bool {
        self.failure.get().is_some() || matches!(self.checks.get(), Some(Ok(Some(_))))
    }

    /// Makes the checked build, and gives the first of the files that it fails.
    fn check<'f>(&self, files: impl Iterator<Item = &'f File<P>>) -> Result<Option<File<P>>, Stop> {
        let runner = Runner { solver: self.program, terms: &self.context.job.judge.terms };
        for cases in files.take_while(|_| self.program.checked().is_some() && !self.has_failed()) {
            let mut outcome = runner.run(cases, runner.terms.limits.screening())?;
            // The checked build gets only files that the plain build finishes quickly, since it is far slower.
            if outcome.verdict == Verdict::Accepted {
                runner.check(cases, &mut outcome)?;
            }
            if outcome.verdict == Verdict::RuntimeError {
                return Ok(Some(cases.clone()));
            }
        }
        Ok(None)
    }
}

impl<P: Puzzle> Watcher for Watched<'_, P> {
    fn progress(&self, stage: &str, cases: u64) {
        (self.context.job.progress)(&format!("checking {}: {stage}", self.label));
        if stage == Stage::Large.name() {
            self.checks.wait();
            let end = (self.context.clock.spent() + self.length.large).max(STILL_QUICK);
            self.large.get_or_init(|| LargeSearches { cases_before: cases, end });
        }
    }

    fn found(&self, failure: &Counterexample) {
        self.failure.get_or_init(|| failure.clone());
    }
}

impl<P: Puzzle> Solver for Watched<'_, P> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        let left =
            self.large.get().map_or(limits.wall, |it| it.end.saturating_sub(self.context.clock.spent()));
        if self.has_failed() || left.is_zero() {
            return Err(Stop::Interrupted);
        }
        let run = self.program.run(input, Limits { wall: left.min(limits.wall), ..limits })?;
        let was_cut_short = run.ending == Ending::OutOfWallTime && left < limits.wall;
        if was_cut_short { Err(Stop::Interrupted) } else { Ok(run) }
    }

    fn checked(&self) -> Option<&dyn Solver> {
        if self.has_failed() || self.checks.get().is_none() { None } else { self.program.checked() }
    }

    fn clock(&self) -> Duration {
        self.program.clock()
    }
}

pub fn run<P: Puzzle>(
    context: &Context<'_, P>,
    program: &dyn Solver,
    failures: Vec<File<P>>,
    length: Length,
    label: &str,
) -> Finding<P> {
    let (job, clock) = (context.job, context.clock);
    let inputs = Vec::from_iter(failures.iter().map(|cases| input_of(cases).into_bytes()));
    let seen =
        Earlier::new("the failures so far".into(), &inputs, Conditions::default(), job.judge.terms.class);
    let judge = Judge {
        seed: job.judge.seed.wrapping_add(1 << 32),
        effort: Effort::Time(length.generating.min(clock.left() / 4).max(Length::USUAL.generating)),
        earlier: [seen].into_iter().chain(job.judge.earlier.iter().cloned()).collect(),
        make: Make::default(),
        counts_situations: false,
        profile: Judge::<P>::new().profile,
        keep_going: false,
        is_resumable: false,
        resumed: Progress::default(),
        times_the_ladder: false,
        shrink_time: Some(Duration::ZERO),
        ..job.judge.clone()
    };
    let (failure, large, checks) = Default::default();
    let watched = Watched { program, context, length, label, failure, large, checks };
    let fixed = [&context.suite.samples].into_iter().chain(&context.suite.quick).chain(&judge.own);
    let fixed = failures.iter().chain(fixed.map(|file| &file.cases));
    let report = std::thread::scope(|scope| {
        scope.spawn(|| watched.checks.get_or_init(|| watched.check(fixed)));
        judge.run_watched(&watched, &watched)
    });
    if let Some(failure) = watched.failure.get() {
        return Finding::Failed(files_of(failure, judge.terms.class));
    }
    match watched.checks.wait() {
        Ok(None) => {}
        Ok(Some(cases)) => return Finding::Failed(vec![cases.clone()]),
        Err(_) => return Finding::Unfinished,
    }
    let has_ended_well = report.verdict == Verdict::Accepted || report.error == Some(Stop::Interrupted);
    let Some(large) = watched.large.get().filter(|_| has_ended_well) else {
        return if clock.is_stopped() { Finding::Unfinished } else { Finding::Failed(Vec::new()) };
    };
    // A known failure that has become too slow to check has not been seen mended.
    if report.earlier_failures.first().is_some_and(|it| it.outcome != "mended") {
        return Finding::Failed(Vec::new());
    }

    let large_passed = report.passed.saturating_sub(large.cases_before);
    let unchecked = match report.error {
        Some(_) => {
            (context.suite.large.len() as u64).saturating_sub(large_passed).max(report.coverage.unchecked)
        }
        None => report.coverage.unchecked,
    };
    let mut left_out = Vec::new();
    if unchecked > 0 {
        left_out.push(format!(
            "For lack of time it was not checked on {} with large searches.",
            counted(unchecked, "case")
        ));
    }
    if !job.options.sanitize {
        left_out.push("There was no checked build, because of --no-sanitize.".into());
    } else if job.origin.has_checks && program.checked().is_none() {
        // The clock may have stopped that build, and then the fixed cases have not been through it.
        if clock.is_stopped() {
            return Finding::Unfinished;
        }
        left_out.push("There was no checked build, so a bad memory access may have gone unseen.".into());
    }
    Finding::Passed { cases: report.passed, left_out }
}
