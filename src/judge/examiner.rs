//! Holding a solver to given files, one at a time, with no shrinking and no experiments. `test` and `audit` do that.

use super::settle::{Checking, Settler};
use super::tally::Tally;
use crate::cases::TestFile;
use crate::explain::Explanation;
use crate::grading::{Runner, Stop, Verdict};
use crate::model::Puzzle;
use indexmap::IndexSet;

pub struct Examiner<'a, P> {
    runner: Runner<'a>,
    settler: Settler<'a, P>,
    warnings: IndexSet<String>,
}

/// What came of one file.
pub struct Ruling {
    /// The verdict on the first run, before any limit was reviewed.
    pub first: Verdict,
    /// The reference has confirmed it. It may be on other cases, which were run to review a limit.
    pub failure: Option<Explanation>,
    /// The number of cases on which the solver was too slow to be checked.
    pub unchecked: u64,
}

impl<'a, P: Puzzle> Examiner<'a, P> {
    pub fn new(runner: Runner<'a>) -> Self {
        Examiner { runner, settler: Settler::new(runner), warnings: IndexSet::new() }
    }

    /// The file is first sent whole, whatever the earlier ones showed.
    pub fn examine(&mut self, file: &TestFile<P>) -> Result<Ruling, Stop> {
        let (terms, mut tally) = (self.runner.terms, Tally::apart());
        let outcome = self.runner.run(&file.cases, terms.limits)?;
        let first = outcome.verdict;
        self.settler.settle(file, vec![(file.cases.len(), outcome)], Checking::Always, &mut tally)?;
        let failure = tally.failures.first().map(|failure| Explanation::bare(failure, terms)).transpose()?;
        self.warnings.extend(tally.warnings);
        Ok(Ruling { first, failure, unchecked: tally.coverage.unchecked })
    }

    /// What was suspect, forgiven or left undone on the files so far.
    pub fn remarks(self) -> impl Iterator<Item = String> {
        let caveats = self.settler.caveats;
        self.warnings.into_iter().chain(caveats.warning()).chain(caveats.notes())
    }
}
