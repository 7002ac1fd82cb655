//! Runs the user's solver on the board of one case file, for `gridjudge test`. It uses the same time and memory limits
//! and the same verdicts as `judge`, and skips a board that a solver may not be failed on.

use super::results::CaseResult;
use crate::cases::{Case, MOST_POSITIONS, TestFile};
use crate::grading::{Runner, Stop};
use crate::judge::examiner::{Examiner, Ruling};
use crate::model::{Class, Puzzle, broken_move_promise};
use crate::solve::Search;

/// Each failure by an exceeded limit is slow to confirm, so after this many the solver gets no more cases.
const MOST_LIMIT_FAILURES: usize = 3;

/// The solver under test.
pub struct Candidate<'a, P> {
    pub examiner: Examiner<'a, P>,
    class: Class,
    limit_failures: usize,
}

impl<'a, P: Puzzle> Candidate<'a, P> {
    pub fn new(runner: Runner<'a>) -> Self {
        Candidate { examiner: Examiner::new(runner), class: runner.terms.class, limit_failures: 0 }
    }

    pub fn examine(&mut self, name: String, board: P) -> Result<CaseResult, Stop> {
        let file = match self.sendable(board) {
            Ok(case) => TestFile { name, cases: vec![case] },
            Err(why) => return Ok(CaseResult::Skipped(why)),
        };
        Ok(match self.examiner.examine(&file)? {
            Ruling { failure: Some(failure), first, .. } => {
                self.limit_failures += usize::from(failure.verdict.is_limit());
                let is_elsewhere = failure.counterexample.origin != file.name;
                let lead = if is_elsewhere {
                    format!("after {first} here, a smaller search gave ")
                } else {
                    String::new()
                };
                CaseResult::Failed(format!("{lead}{}: {}", failure.verdict, failure.counterexample))
            }
            Ruling { unchecked: 0, .. } => CaseResult::Passed,
            Ruling { first, .. } => {
                CaseResult::Skipped(format!("{first}, which is no fault on so large a search"))
            }
        })
    }

    /// The case, or why the solver does not get it.
    fn sendable(&self, board: P) -> Result<Case<P>, String> {
        let within_class = |broken: Option<String>| match broken.filter(|_| self.class == Class::Contest) {
            Some(promise) => Err(format!("extended ({promise}); --extended sends it")),
            None => Ok(()),
        };
        if board.is_unsettled() {
            return Err("unsettled, so no solver is held to it".into());
        }
        within_class(board.broken_promises().into_iter().next())?;
        let case = Case::new(board, &mut Search::new(), Class::Extended, MOST_POSITIONS)
            .ok_or("the search is too large")?;
        within_class(broken_move_promise::<P>(case.answer))?;
        if self.limit_failures >= MOST_LIMIT_FAILURES {
            return Err(format!("the solver has exceeded a limit {MOST_LIMIT_FAILURES} times"));
        }
        Ok(case)
    }
}
