//! Audits a user's test data against one real solution. It runs the solution on the tests, and if it passes them,
//! judges it on gridjudge's own cases. A failure there shows a gap in the tests.

use crate::cases::TestFile;
use crate::grading::{Runner, Solver, Stop, Terms, Verdict};
use crate::judge::examiner::Examiner;
use crate::judge::{Counterexample, Judge, Report, Watcher};
use crate::model::Puzzle;

#[derive(serde::Serialize)]
#[serde(tag = "result", rename_all = "kebab-case")]
pub enum Finding {
    /// The solution fails one of the tests.
    Stopped {
        verdict: Verdict,
        test: String,
    },
    /// The solution passes the tests, but fails on this input.
    LetThrough {
        verdict: Verdict,
        reason: String,
        input: String,
        answers: String,
    },
    /// The solution passes both the tests and gridjudge's cases. `unchecked` counts the cases on which it was too
    /// slow to be checked.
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
    // A real judge applies its time limit and memory limit to the whole input file, however many cases that has.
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
