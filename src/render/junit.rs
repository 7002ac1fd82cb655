//! Writes the results of `judge` or `test` as JUnit XML, for `--junit`. Most CI services can show that format as a list
//! of passed and failed tests.

use crate::judge::{Report, Verdict};
use quick_junit::{NonSuccessKind, SerializeError, TestCase, TestCaseStatus, TestSuite};

/// The result for one solver, or for one case file.
pub enum Outcome {
    Passed,
    /// The thing under test is wrong.
    Failed,
    /// It could not be tested.
    Error,
    Skipped,
}

pub struct Suite(TestSuite);

impl Suite {
    /// The results of one command on one puzzle.
    pub fn new(command: &str, puzzle: &str) -> Suite {
        Suite(TestSuite::new(format!("gridjudge.{command}.{puzzle}")))
    }

    /// A suite with one JUnit test for each solver, whose text is the whole report.
    pub fn of_reports(puzzle: &str, reports: &[Report]) -> Suite {
        let mut suite = Suite::new("judge", puzzle);
        for report in reports {
            let outcome = match report.verdict {
                Verdict::Accepted => Outcome::Passed,
                Verdict::JudgeError => Outcome::Error,
                _ => Outcome::Failed,
            };
            suite.add(report.name(), outcome, &report.to_string());
        }
        suite
    }

    /// Adds one JUnit test. The first line of `text` becomes its short message.
    pub fn add(&mut self, name: &str, outcome: Outcome, text: &str) {
        let mut status = match outcome {
            Outcome::Passed => TestCaseStatus::success(),
            Outcome::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Outcome::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
            Outcome::Skipped => TestCaseStatus::skipped(),
        };
        status.set_message(text.lines().next().unwrap_or_default()).set_description(text);
        let mut case = TestCase::new(name, status);
        case.set_classname(self.0.name.clone());
        if matches!(outcome, Outcome::Passed) && !text.is_empty() {
            case.set_system_out(text);
        }
        self.0.add_test_case(case);
    }

    pub fn xml(self) -> Result<String, SerializeError> {
        quick_junit::Report::new("gridjudge").add_test_suite(self.0).to_string()
    }
}
