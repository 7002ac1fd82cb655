//! Whether a set of tests stops a solution, and if not, whether it should have.

use crate::cases::TestFile;
use crate::explain::Failure;
use crate::grading::{Runner, Solver, Stop, Verdict};
use crate::judge::{Counterexample, Effort, Judge, Report, Watcher};
use crate::model::Puzzle;
use std::time::Duration;

#[derive(serde::Serialize)]
#[serde(tag = "result", rename_all = "kebab-case")]
pub enum Finding {
    /// One of the tests fails it.
    Stopped {
        verdict: Verdict,
        test: String,
    },
    /// It passes the tests, and fails on this input.
    LetThrough {
        verdict: Verdict,
        reason: String,
        input: String,
        answers: String,
    },
    /// It passes the tests and the campaign, but for so many cases that it was too slow to be checked on.
    NoFailure {
        unchecked: u64,
    },
    NotJudged {
        reason: String,
    },
}

/// Judges the solver on `tests` alone, and then, if it passes, as `judge` would.
pub fn try_on<P: Puzzle>(
    tests: &[TestFile<P>],
    judge: &Judge<P>,
    solver: &dyn Solver,
    watcher: &dyn Watcher,
) -> Result<Finding, Stop> {
    let (runner, mut undecided) = (Runner { solver, terms: &judge.terms }, Vec::new());
    let mut cases_run = 0;
    for test in tests {
        watcher.progress("the tests", cases_run);
        cases_run += test.cases.len() as u64;
        match verdict_as_stated(runner, test)? {
            Some(Verdict::Accepted) => {}
            Some(verdict) => return Ok(Finding::Stopped { verdict, test: test.name.clone() }),
            None => undecided.push(test.clone()),
        }
    }
    if !undecided.is_empty() {
        let replay = Judge {
            own: undecided,
            effort: Effort::Replay,
            shrink_time: Some(Duration::ZERO),
            ..judge.clone()
        };
        let report = replay.run_watched(solver, watcher);
        if let Some(failure) = failure(&report)? {
            return Ok(Finding::Stopped { verdict: report.verdict, test: failure.origin.clone() });
        }
    }
    let report = judge.run_watched(solver, watcher);
    let Some(Counterexample { input, expected, reason, .. }) = failure(&report)? else {
        return Ok(Finding::NoFailure { unchecked: report.coverage.unchecked });
    };
    let diagnosis = report.diagnosis.first().map(|diagnosis| diagnosis.text.as_str());
    let evidence = report.evidence.first().and_then(|evidence| evidence.text.split(". ").next());
    let mut reason = diagnosis.or(evidence).unwrap_or(reason).trim_end_matches('.').to_string();
    if report.flaky {
        reason += ", though not on every run";
    }
    Ok(Finding::LetThrough {
        verdict: report.verdict,
        reason,
        input: input.clone(),
        answers: expected.clone(),
    })
}

/// A real judge's limits are for the whole file, so none that was stated is forgiven. A busy machine earns one retry.
/// `None` leaves the test to a campaign: no limit was stated, or one that was not has been exceeded.
fn verdict_as_stated<P: Puzzle>(runner: Runner<'_>, test: &TestFile<P>) -> Result<Option<Verdict>, Stop> {
    let is_soft = |verdict| runner.terms.soft_limits.contains(&verdict);
    if is_soft(Verdict::TimeLimit) && is_soft(Verdict::MemoryLimit) {
        return Ok(None);
    }
    let mut outcome = runner.run(&test.cases, runner.terms.limits)?;
    if outcome.verdict.is_limit() && !is_soft(outcome.verdict) {
        outcome = runner.run(&test.cases, runner.terms.limits)?;
    }
    let verdict = outcome.verdict;
    if verdict == Verdict::WrongAnswer {
        // This has the reference confirm the answer.
        Failure::new(&test.name, &test.cases, outcome).counterexample(runner.terms)?;
    }
    Ok((!is_soft(verdict)).then_some(verdict))
}

fn failure(report: &Report) -> Result<Option<&Counterexample>, Stop> {
    match (&report.counterexample, &report.error) {
        (None, Some(stop)) => Err(stop.clone()),
        (failure, _) => Ok(failure.as_ref()),
    }
}
