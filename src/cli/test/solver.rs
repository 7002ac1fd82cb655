//! Holding a solver to one case, with `judge`'s limits and verdicts.

use super::results::CaseResult;
use crate::cases::{Case, MOST_POSITIONS};
use crate::explain::Failure;
use crate::grading::forgive::{Review, Reviewer};
use crate::grading::{Outcome, Runner, Solver, Stop, Terms, Verdict};
use crate::model::{Class, Puzzle, broken_move_promise};
use crate::solve::Search;

/// Each exceeded limit takes long, so after this many the solver gets no more cases.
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

    pub fn examine<P: Puzzle>(&mut self, board: P) -> Result<CaseResult, Stop> {
        let cases = match self.sendable(board) {
            Ok(case) => [case],
            Err(why) => return Ok(CaseResult::Skipped(why)),
        };
        let runner = Runner { solver: self.solver, terms: &self.terms };
        let (mut reviewer, first) = (Reviewer::new(runner), runner.run(&cases, self.terms.limits)?);
        let first_verdict = first.verdict;
        let mut own = reviewed(&mut reviewer, &cases, first)?;
        if let Some(outcome) = own.as_mut().filter(|outcome| outcome.verdict == Verdict::Accepted) {
            runner.check(&cases, outcome)?;
        }
        let (was_forgiven, has_failed) = (own.is_none(), |it: &Outcome| it.verdict != Verdict::Accepted);
        if let Some(outcome) = own.filter(has_failed) {
            return self.failed(&cases, outcome, "");
        }
        while let Some((others, stray)) = reviewer.stray.take() {
            if let Some(outcome) = reviewed(&mut reviewer, &others, stray)?.filter(has_failed) {
                return self.failed(
                    &others,
                    outcome,
                    &format!("after {first_verdict} here, a smaller search gave "),
                );
            }
        }
        Ok(if was_forgiven {
            CaseResult::Skipped(format!("{first_verdict}, which is no fault on so large a search"))
        } else {
            CaseResult::Passed
        })
    }

    fn failed<P: Puzzle>(
        &mut self,
        cases: &[Case<P>],
        outcome: Outcome,
        lead: &str,
    ) -> Result<CaseResult, Stop> {
        let verdict = outcome.verdict;
        self.limit_failures += usize::from(verdict.is_limit());
        let failure = Failure::new("a case file", cases, outcome).counterexample(&self.terms)?;
        Ok(CaseResult::Failed(format!("{lead}{verdict}: {failure}")))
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
            return Err(format!("the solver has exceeded a limit {MOST_LIMIT_FAILURES} times"));
        }
        Ok(case)
    }
}

/// The run that counts, once any limit has been reviewed. `None` if that was forgiven.
fn reviewed<P: Puzzle>(
    reviewer: &mut Reviewer<'_, P>,
    cases: &[Case<P>],
    first: Outcome,
) -> Result<Option<Outcome>, Stop> {
    if !first.verdict.is_limit() {
        return Ok(Some(first));
    }
    Ok(match reviewer.review(cases, first.verdict)? {
        Review::Stands(_, again) | Review::Finished(again) => Some(again),
        _ => None,
    })
}
