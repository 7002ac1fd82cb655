//! Drives the explanation of one failure from start to end. It checks that the failure repeats, shrinks it, runs the
//! experiments, and turns their results into checked sentences. It also decides how much time each step gets.

use super::ask::{Asked, Asker, Halt};
use super::catalogue::{KnownBug, known_bugs};
use super::log::{Experiment, Log};
use super::{Explanation, Failure, check, decide, experiments, shrink, wording};
use crate::cases::suite::Suite;
use crate::cases::{input_of, positions};
use crate::grading::{Deadline, Outcome, Runner, Stop, Verdict};
use crate::model::Puzzle;
use std::time::Duration;

/// The default times. With these, a quick solver's report comes within ten seconds. The experiments also get any time
/// that shrinking leaves.
const SHRINKING: Duration = Duration::from_secs(3);
const EXPERIMENTS: Duration = Duration::from_secs(5);
/// A solver that is slower than this to start gets proportionally more time, up to `MOST_SLOWNESS` times as much.
const QUICK_START: Duration = Duration::from_millis(10);
const MOST_SLOWNESS: u32 = 4;
/// The longest time that shrinking takes by default.
pub const LONGEST_SHRINKING: Duration = SHRINKING.saturating_mul(MOST_SLOWNESS);
/// To see if a failure is flaky, it is rerun up to `REPEATS` times, in `1 / REPEATS_SHARE` of the time for shrinking.
const REPEATS: usize = 8;
const REPEATS_SHARE: u32 = 15;

pub struct Explainer<'a, P> {
    pub runner: Runner<'a>,
    pub suite: &'a Suite<P>,
    /// The time for shrinking. With `None`, it is chosen from the solver's speed.
    pub shrink_time: Option<Duration>,
    /// How the user sets that time: the name of an option or of a method.
    pub time_setting: &'static str,
    pub consults_catalogue: bool,
}

impl<P: Puzzle> Explainer<'_, P> {
    /// Explains the failure, and writes the results into `known`. After an interrupt, `known` has what was found so
    /// far.
    pub fn explain(&self, failure: Failure<P>, known: &mut Explanation) -> Result<(), Stop> {
        let (log, ended) = self.observe(failure, known);
        self.conclude(&log, known);
        ended
    }

    /// Repeats and shrinks the failure, runs the experiments, and returns their log. It updates the counterexample, the
    /// flakiness and the notes in `known`, but makes no claims.
    pub fn observe(&self, mut failure: Failure<P>, known: &mut Explanation) -> (Log<P>, Result<(), Stop>) {
        let checked_terms = self.runner.terms.for_checked_build();
        let checked = self.runner.solver.checked().filter(|_| failure.outcome.is_checked);
        let runner = checked.map_or(self.runner, |solver| Runner { solver, terms: &checked_terms });
        let (mut asker, found) = (Asker::new(runner, &failure), input_of(&failure.cases));
        let mut ended = match self.ask(&mut asker, &mut failure, known) {
            Err(Halt::Stopped(stop)) => Err(stop),
            _ => Ok(()),
        };
        if input_of(&failure.cases) != found {
            let shrunk = failure.counterexample(self.runner.terms);
            ended = shrunk.map(|shrunk| known.counterexample = shrunk).and(ended);
        }
        (asker.log, ended)
    }

    /// Decides the claims from the log, checks them, and writes those that hold into `known` as sentences.
    fn conclude(&self, log: &Log<P>, known: &mut Explanation) {
        if !known.flaky {
            let mut claims = decide::claims(log, &self.catalogue());
            claims.retain(|claim| check::holds(claim, log));
            known.probes = decide::known::scores(log, &self.suite.probes);
            wording::fill_in(known, &claims, log);
        }
    }

    pub fn catalogue(&self) -> Vec<KnownBug<P>> {
        if self.consults_catalogue { known_bugs(self.runner.terms.class) } else { Vec::new() }
    }

    fn ask(&self, asker: &mut Asker<'_, P>, failure: &mut Failure<P>, known: &mut Explanation) -> Asked {
        let (verdict, terms) = (failure.outcome.verdict, self.runner.terms);
        let for_repeats = self.shrink_time.unwrap_or_default().max(SHRINKING) / REPEATS_SHARE;
        known.flaky = known.flaky || is_flaky(asker, failure, for_repeats)?;
        if !known.flaky
            && matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && !terms.soft_limits.contains(&verdict)
        {
            experiments::make(asker, Experiment::Cost, experiments::cost::run)?;
        }
        // Runs that exceed a limit are slow, and a user who turns shrinking off does not want to wait for more of them.
        let wants_no_runs = verdict.is_limit() && self.shrink_time == Some(Duration::ZERO);
        if known.flaky || wants_no_runs || decide::plain_cause(&asker.log).is_some() {
            return Ok(());
        }
        let start_up = asker.send(&self.suite.probes[..1], terms.limits.screening())?.run.wall;
        let slowness = start_up.div_duration_f64(QUICK_START).clamp(1.0, MOST_SLOWNESS.into());
        let slowness = if verdict == Verdict::TimeLimit { 3.0 } else { slowness };
        let shrinking = self.shrink_time.unwrap_or(SHRINKING.mul_f64(slowness));
        // A failure that needs a large search makes every experiment a slow run, however quickly the solver starts.
        let is_large = positions(&failure.cases) > decide::thresholds::SMALL_SEARCH;
        let experimenting = EXPERIMENTS.mul_f64(if is_large { 4.0 } else { slowness });
        let deadline =
            Deadline::after(shrinking.saturating_add(experimenting.max(shrinking)), asker.runner.solver);

        let is_smallest =
            in_time(shrink::shrink(asker, failure, &self.suite.probes, shrinking))? || shrinking.is_zero();
        asker.log.set_failure(&failure.cases, &failure.outcome);
        asker.allow(Duration::MAX);
        known.flaky = is_flaky(asker, failure, for_repeats)?;
        if known.flaky {
            return Ok(());
        }
        asker.deadline = deadline.at_least(experimenting / 2);
        let is_complete = in_time(experiments::run(asker, self.suite, &self.catalogue()))?;
        if !is_smallest {
            asker.allow(Duration::MAX);
            shrink::adopt_lightest(asker, failure)?;
        }
        if !is_complete || !is_smallest {
            known.notes.push(wording::out_of_time(is_complete, self.time_setting));
        }
        Ok(())
    }
}

/// Whether a step was finished before its time ran out.
fn in_time(step: Asked) -> Asked<bool> {
    match step {
        Err(Halt::OutOfTime) => Ok(false),
        other => other.map(|()| true),
    }
}

/// Reruns the failure at least once, and returns whether it passed or failed on another case. A failure by an exceeded
/// limit is not rerun, since it has been seen twice already.
fn is_flaky<P: Puzzle>(asker: &mut Asker<'_, P>, failure: &Failure<P>, time: Duration) -> Asked<bool> {
    let (first, patience) = (&failure.outcome, Deadline::after(time, asker.runner.solver));
    let failing = |outcome: &Outcome| outcome.faults.first().map(|&(index, _)| index);
    let is_wanted = |&done: &usize| !first.verdict.is_limit() && (done == 0 || !patience.has_passed());
    for _ in (0..REPEATS).take_while(is_wanted) {
        let again = asker.send(&failure.cases, first.limits)?;
        if again.verdict == Verdict::Accepted
            || again.verdict == first.verdict && failing(&again) != failing(first)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
