//! Turns the failures that a campaign collected into one explanation for each distinct cause. A single bug often fails
//! many cases, so failures that look alike or get the same explanation are reported once.

use super::Watcher;
use super::tally::{Tally, looks};
use crate::explain::{EvidenceKind, Explainer, Explanation, Failure};
use crate::grading::{Runner, Stop, Verdict};
use crate::model::Puzzle;
use std::slice;

/// The most failures that are shrunk and explained.
const MOST_EXPLAINED: usize = 6;

#[derive(Default)]
pub struct DistinctFailures {
    /// The explanations, each confirmed by the reference. The first belongs to the tally's first failure.
    pub explained: Vec<Explanation>,
}

impl DistinctFailures {
    /// Has the reference confirm the first failure as soon as there is one, so that it can be saved before it is
    /// shrunk.
    pub fn confirm_first<P: Puzzle>(
        &mut self,
        runner: Runner<'_>,
        tally: &Tally<P>,
        watcher: &dyn Watcher,
    ) -> Result<(), Stop> {
        if let (Some(failure), []) = (tally.failures.first(), &self.explained[..]) {
            self.explained.push(Explanation::bare(failure, runner.terms)?);
            watcher.found(&self.explained[0].counterexample);
        }
        Ok(())
    }

    /// Shrinks and explains the tally's failures. If this is stopped early, `explained` keeps what is known by then.
    pub fn explain<P: Puzzle>(
        &mut self,
        explainer: &Explainer<'_, P>,
        tally: &mut Tally<P>,
    ) -> Result<(), Stop> {
        let (runner, mut seen) = (explainer.runner, Vec::new());
        let count = if tally.keeps_going { tally.failures.len() } else { 1 };
        let failures =
            if self.explained.is_empty() { Vec::new() } else { std::mem::take(&mut tally.failures) };
        for (index, mut failure) in failures.into_iter().take(count).enumerate() {
            runner.check(&failure.cases, &mut failure.outcome)?;
            tally.warn(failure.outcome.run.warnings.iter().cloned());
            let look = (looks(&failure), count > 1 && needs_company(runner, &failure)?);
            if seen.contains(&look) || seen.len() == MOST_EXPLAINED {
                continue;
            }
            seen.push(look);
            if index > 0 {
                self.explained.push(Explanation::bare(&failure, runner.terms)?);
            } else if failure.outcome.is_checked {
                self.explained[0] = Explanation::bare(&failure, runner.terms)?;
            }
            let (last, earlier) = self.explained.split_last_mut().expect("one was just made");
            // A flaky failure repeats too seldom to be shrunk or tried on other boards.
            if !failure.outcome.is_flaky {
                explainer.explain(failure, last)?;
            }
            if earlier.iter().any(|other| other.is_like(last) && !is_stale_state_apart(other, last)) {
                self.explained.pop();
            }
        }
        Ok(())
    }
}

/// Whether one failure is blamed on state left by an earlier case, while the other has only one case. Those must have
/// different causes, however alike they look.
fn is_stale_state_apart(one: &Explanation, other: &Explanation) -> bool {
    [(one, other), (other, one)].iter().any(|(alone, stale)| {
        alone.counterexample.cases == 1
            && stale.evidence.iter().any(|it| it.kind == EvidenceKind::EarlierCase)
    })
}

/// Whether the wrongly answered case is answered rightly when it is sent alone.
fn needs_company<P: Puzzle>(runner: Runner<'_>, failure: &Failure<P>) -> Result<bool, Stop> {
    let culprit = slice::from_ref(&failure.cases[failure.culprit()]);
    Ok(failure.outcome.is_in_step() && runner.run(culprit, runner.terms.limits)?.verdict == Verdict::Accepted)
}
