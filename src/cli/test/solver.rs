//! Holding a solver to one case, with `judge`'s limits and verdicts.

use super::results::Outcome;
use crate::cases::{Case, MOST_POSITIONS};
use crate::explain::Failure;
use crate::model::{Class, Puzzle, broken_move_promise};
use crate::run::forgive::{Review, Reviewer};
use crate::run::{Runner, Solver, Stop, Terms, Verdict};
use crate::solve::Search;

/// Each passed limit takes long, so after this many the solver gets no more cases.
const MOST_LIMIT_FAILURES: usize = 3;

pub struct Examiner<'a> {
    solver: &'a dyn Solver,
    terms: Terms,
    limit_failures: usize,
}

impl<'a> Examiner<'a> {
    pub fn new(solver: &'a dyn Solver, terms: Terms) -> Self {
        Examiner { solver, terms, limit_failures: 0 }
    }

    pub fn examine<P: Puzzle>(&mut self, board: P) -> Result<Outcome, Stop> {
        let cases = match self.sendable(board) {
            Ok(case) => [case],
            Err(why) => return Ok(Outcome::Skipped(why)),
        };
        let runner = Runner { solver: self.solver, terms: &self.terms };
        let mut outcome = runner.run(&cases, self.terms.limits)?;
        if outcome.verdict.is_limit() {
            outcome = match Reviewer::new(runner).review(&cases, outcome.verdict)? {
                Review::Stands(_, again) | Review::Finished(again) => again,
                _ => {
                    return Ok(Outcome::Skipped(format!(
                        "{}, which is no fault on so large a search",
                        outcome.verdict
                    )));
                }
            };
        }
        if outcome.verdict == Verdict::Accepted {
            runner.check(&cases, &mut outcome)?;
        }
        if outcome.verdict == Verdict::Accepted {
            return Ok(Outcome::Passed);
        }
        self.limit_failures += usize::from(outcome.verdict.is_limit());
        let verdict = outcome.verdict;
        let failure = Failure::new("a case file", &cases, outcome).counterexample(&self.terms)?;
        Ok(Outcome::Failed(format!("{verdict}: {failure}")))
    }

    /// The case, or why the solver does not get it.
    fn sendable<P: Puzzle>(&self, board: P) -> Result<Case<P>, String> {
        let within_class =
            |broken: Option<String>| match broken.filter(|_| self.terms.class == Class::Contest) {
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
            return Err(format!("the solver has passed a limit {MOST_LIMIT_FAILURES} times"));
        }
        Ok(case)
    }
}
