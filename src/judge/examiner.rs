//! Judges a solver on given input files, one at a time, for the commands `test` and `audit`. The verdicts are reached
//! as in a full campaign, but no cases are generated, and failures are not shrunk or explained.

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

/// The result of judging the solver on one input file.
pub struct Ruling {
    /// The verdict on the first run, before an exceeded limit could be forgiven.
    pub first: Verdict,
    /// The failure, confirmed by the reference. It may be on other cases, which were run to review an exceeded limit.
    pub failure: Option<Explanation>,
    /// The number of cases on which the solver was too slow to be checked.
    pub unchecked: u64,
}

impl<'a, P: Puzzle> Examiner<'a, P> {
    pub fn new(runner: Runner<'a>) -> Self {
        Examiner { runner, settler: Settler::new(runner), warnings: IndexSet::new() }
    }

    /// Judges one file. It is first sent whole, even if earlier files had to be split.
    pub fn examine(&mut self, file: &TestFile<P>) -> Result<Ruling, Stop> {
        let (terms, mut tally) = (self.runner.terms, Tally::apart());
        let outcome = self.runner.run(&file.cases, terms.limits)?;
        let first = outcome.verdict;
        self.settler.settle(file, vec![(file.cases.len(), outcome)], Checking::Always, &mut tally)?;
        let failure = tally.failures.first().map(|failure| Explanation::bare(failure, terms)).transpose()?;
        self.warnings.extend(tally.warnings);
        Ok(Ruling { first, failure, unchecked: tally.coverage.unchecked })
    }

    /// Warnings and notes on what was suspicious, forgiven or left unchecked in the files so far.
    pub fn remarks(self) -> impl Iterator<Item = String> {
        let caveats = self.settler.caveats;
        self.warnings.into_iter().chain(caveats.warning()).chain(caveats.notes())
    }
}
