//! Whether a set of tests stops a solution, and if not, whether it should have.

use crate::cases::TestFile;
use crate::grading::{Runner, Solver, Stop, Terms, Verdict};
use crate::judge::examiner::Examiner;
use crate::judge::{Counterexample, Judge, Report, Watcher};
use crate::model::Puzzle;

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
    // A real judge's limits are for the whole file.
    let terms = Terms { limits_whole_files: true, ..judge.terms.clone() };
    let (mut examiner, mut cases_run) = (Examiner::new(Runner { solver, terms: &terms }), 0);
    for test in tests {
        watcher.progress("the tests", cases_run);
        cases_run += test.cases.len() as u64;
        if let Some(failure) = examiner.examine(test)?.failure {
            return Ok(Finding::Stopped { verdict: failure.verdict, test: failure.counterexample.origin });
        }
    }
    let report = judge.run_watched(solver, watcher);
    let Some(Counterexample { input, expected, reason, .. }) = failure(&report)? else {
        return Ok(Finding::NoFailure { unchecked: report.coverage.unchecked });
    };
    let diagnosis = report.diagnosis.first().map(|diagnosis| diagnosis.text.as_str());
    let evidence = report.evidence.first().map(|evidence| evidence.claim.as_str());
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

fn failure(report: &Report) -> Result<Option<&Counterexample>, Stop> {
    match (&report.counterexample, &report.error) {
        (None, Some(stop)) => Err(stop.clone()),
        (failure, _) => Ok(failure.as_ref()),
    }
}
