//! The steps from a failure to its explanation: repeat, shrink, diagnose, experiment.

use super::catalogue::known_bugs;
use super::diagnose::diagnose;
use super::oracle::Oracle;
use super::shrink::Shrinker;
use super::{Counterexample, Diagnosis, Evidence, Failure, experiments};
use crate::base::counted;
use crate::cases::input_of;
use crate::cases::suite::Suite;
use crate::grading::{Deadline, Outcome, RuleScore, Runner, Stop, Terms, Verdict};
use crate::model::Puzzle;
use serde::Serialize;
use std::time::{Duration, Instant};

/// With these, a quick solver's report comes within ten seconds. The experiments also get what shrinking leaves.
const SHRINKING: Duration = Duration::from_secs(3);
const EXPERIMENTS: Duration = Duration::from_secs(5);
/// A solver that takes longer than this to start gets as many times more time, up to four.
const QUICK_START: Duration = Duration::from_millis(10);

/// One failure, and all that is known about it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// How the solver failed.
    pub verdict: Verdict,
    /// Whether the failure did not repeat when the same file was sent again.
    pub flaky: bool,
    /// The smallest input that was found to show it.
    pub counterexample: Counterexample,
    /// The known bugs that explain all of the solver's answers.
    pub diagnosis: Vec<Diagnosis>,
    /// For each rule, how the solver did on the probes made for it.
    pub probes: Vec<RuleScore>,
    /// What experiments on the solver showed.
    pub evidence: Vec<Evidence>,
    /// What kept the experiments from showing more.
    pub notes: Vec<String>,
    pub(crate) saved: Option<String>,
    pub(crate) replay: Option<String>,
    /// Whether it is the checked build that showed it.
    #[serde(skip)]
    pub(crate) is_checked: bool,
}

impl Explanation {
    /// The failure as it was found.
    pub(crate) fn bare<P: Puzzle>(failure: &Failure<P>, terms: &Terms) -> Result<Explanation, Stop> {
        Ok(Explanation {
            verdict: failure.outcome.verdict,
            flaky: failure.outcome.is_flaky,
            is_checked: failure.outcome.is_checked,
            counterexample: failure.counterexample(terms)?,
            diagnosis: Vec::new(),
            probes: Vec::new(),
            evidence: Vec::new(),
            notes: Vec::new(),
            saved: None,
            replay: None,
        })
    }

    /// Whether nothing that was seen tells the two causes apart.
    pub(crate) fn is_like(&self, other: &Explanation) -> bool {
        let kind = |it: &Explanation| it.evidence.first().map(|evidence| evidence.kind.name());
        let kinds_differ = kind(self).zip(kind(other)).is_some_and(|(one, other)| one != other);
        let has_one_name = !self.diagnosis.is_empty() && self.diagnosis == other.diagnosis;
        let (place, other_place) = (&self.counterexample.place, &other.counterexample.place);
        self.verdict == other.verdict
            && place == other_place
            && (place.is_some() || has_one_name || !kinds_differ)
    }
}

pub struct Explainer<'a, P> {
    pub runner: Runner<'a>,
    pub suite: &'a Suite<P>,
    /// `None` leaves it to the solver's speed.
    pub shrink_time: Option<Duration>,
    pub consults_catalogue: bool,
}

impl<P: Puzzle> Explainer<'_, P> {
    /// Fills in `known` step by step, so that an interrupt keeps what is known by then.
    pub fn explain(&self, mut failure: Failure<P>, known: &mut Explanation) -> Result<(), Stop> {
        let (verdict, terms) = (failure.outcome.verdict, self.runner.terms);
        let checked_terms = terms.for_checked_build();
        let checked = self.runner.solver.checked().filter(|_| failure.outcome.is_checked);
        let runner = checked.map_or(self.runner, |solver| Runner { solver, terms: &checked_terms });
        known.flaky = repeat(runner, &failure)? == Repeats::NotAlways;
        if known.flaky {
            return Ok(());
        }
        let start_up = self.runner.run(&self.suite.probes[..1], terms.limits.screening())?.run.wall;
        let slowness = start_up.div_duration_f64(QUICK_START).clamp(1.0, 4.0);
        let slowness = if verdict == Verdict::TimeLimit { 3.0 } else { slowness };
        let shrinking = self.shrink_time.unwrap_or(SHRINKING.mul_f64(slowness));
        let deadline =
            Deadline::after(shrinking + EXPERIMENTS.mul_f64(slowness).max(shrinking), runner.solver);
        let found = input_of(&failure.cases);
        let shrunk = Shrinker::new(runner, &self.suite.probes, shrinking).shrink(&mut failure);
        if input_of(&failure.cases) != found {
            known.counterexample = failure.counterexample(terms)?;
        }
        let is_smallest = shrunk?;
        let repeats = repeat(runner, &failure)?;
        known.flaky = repeats == Repeats::NotAlways;
        if known.flaky {
            return Ok(());
        }
        // Runs that reach a limit are costly, and whoever turns shrinking off wants none of them.
        if verdict.is_limit() && shrinking.is_zero() {
            return Ok(());
        }
        let deadline = deadline.at_least(EXPERIMENTS.mul_f64(slowness) / 2);
        let mut oracle = Oracle::new(runner, &failure, start_up, deadline);
        if verdict == Verdict::WrongAnswer {
            let catalogue = if self.consults_catalogue { known_bugs(terms.class) } else { Vec::new() };
            (known.diagnosis, known.probes) = diagnose(&mut oracle, &failure, self.suite, &catalogue);
        }
        if repeats == Repeats::WithOtherOutput {
            known.notes.push(
                "its output changes from run to run: it answers at random, or reads memory that it never set"
                    .into(),
            );
        }
        experiments::run(&mut oracle, &failure, self.suite, repeats == Repeats::Exactly, known);
        if !is_smallest && !shrinking.is_zero() && oracle.improve(&mut failure)? {
            known.counterexample = failure.counterexample(terms)?;
        }
        known.counterexample.attachments.push(("experiments.txt", oracle.log().into()));
        if oracle.ran_out_of_time || !is_smallest && !shrinking.is_zero() {
            let what = if oracle.ran_out_of_time { "the experiments" } else { "shrinking" };
            known
                .notes
                .push(format!("the time for {what} ran out; --shrink-seconds gives a slow solver more"));
        }
        let is_explained = !known.diagnosis.is_empty() || !known.evidence.is_empty();
        if oracle.cut_short > 0 && !is_explained && verdict != Verdict::TimeLimit {
            let (runs, clock) = (counted(oracle.cut_short, "experiment"), oracle.clock().as_secs_f64());
            known.notes.push(format!("{runs} gave no answer within {clock:.2} s, so it may also hang"));
        }
        oracle.stop.map_or(Ok(()), Err)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    Exactly,
    WithOtherOutput,
    NotAlways,
}

/// Sends the same cases at least once more, and up to eight times if that is quick. A limit has been exceeded twice already.
fn repeat<P: Puzzle>(runner: Runner<'_>, failure: &Failure<P>) -> Result<Repeats, Stop> {
    let (first, started, mut repeats) = (&failure.outcome, Instant::now(), Repeats::Exactly);
    let failing = |outcome: &Outcome| outcome.faults.first().map(|&(index, _)| index);
    let is_wanted =
        |&done: &u8| !first.verdict.is_limit() && (done == 0 || started.elapsed().as_millis() < 200);
    for _ in (0..8).take_while(is_wanted) {
        let again = runner.run(&failure.cases, first.limits)?;
        if again.verdict == Verdict::Accepted
            || again.verdict == first.verdict && failing(&again) != failing(first)
        {
            return Ok(Repeats::NotAlways);
        }
        if first.verdict == Verdict::WrongAnswer && first.is_in_step() && again.run.output != first.run.output
        {
            repeats = Repeats::WithOtherOutput;
        }
    }
    Ok(repeats)
}
