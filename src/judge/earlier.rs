//! Sends a solver the cases of a failure that an earlier campaign saved, and reports whether the solver still fails
//! them, has been mended, or could not be checked.

use super::conditions::{Conditions, Setting};
use super::report::EarlierFailure;
use super::settle::{Checking, Settler};
use super::tally::Tally;
use crate::cases::{Case, MOST_POSITIONS, TestFile};
use crate::grading::Stop;
use crate::model::{Class, Puzzle, parse};
use crate::solve::Search;

#[derive(Clone, Debug)]
pub struct Earlier<P> {
    /// The folder in which the failure was saved.
    pub name: String,
    files: Vec<TestFile<P>>,
    /// False if a saved input cannot be read, or has cases outside the class that this campaign sends.
    is_whole: bool,
    conditions: Conditions,
}

impl<P: Puzzle> Earlier<P> {
    /// `inputs` are the saved input files.
    pub fn new(name: String, inputs: &[Vec<u8>], conditions: Conditions, class: Class) -> Self {
        let (mut search, mut files, mut is_whole) = (Search::new(), Vec::new(), !inputs.is_empty());
        for input in inputs {
            let boards = parse::<P>(input).unwrap_or_default();
            let legal =
                boards.iter().filter_map(|it| Case::new(it.clone(), &mut search, class, MOST_POSITIONS));
            let parts = TestFile::legal_files(&name, &Vec::from_iter(legal), class);
            is_whole &= matches!(&parts[..], [file] if file.cases.len() == boards.len());
            files.extend(parts);
        }
        Earlier { name, files, is_whole, conditions }
    }

    /// Sends the saved cases and stops at the first failure, which goes into `tally`.
    pub(super) fn retry(
        &self,
        settler: &mut Settler<'_, P>,
        now: Setting<'_>,
        tally: &mut Tally<P>,
    ) -> Result<EarlierFailure, Stop> {
        let checked_before = settler.caveats.checked;
        for file in &self.files {
            settler.settle(file, Vec::new(), Checking::Always, tally)?;
        }
        let was_checked = settler.caveats.checked - checked_before >= tally.cases;
        let is_untried = !self.is_whole || tally.coverage.unchecked > 0;
        for file in self.files.iter().filter(|_| self.conditions.flaky && !is_untried) {
            if !tally.is_over()
                && let Some(outcome) = settler.repeat(&file.cases)?
            {
                settler.settle_uncounted(file.name.clone(), file.cases.clone(), outcome, tally)?;
            }
        }
        let untried =
            is_untried.then_some("some of its cases are not sent under these options, or were too slow");
        Ok(match untried.or_else(|| self.conditions.doubt(now, was_checked)) {
            _ if !tally.failures.is_empty() => self.reported("still fails", None),
            None => self.reported("mended", None),
            why => self.reported("unchecked", why),
        })
    }

    pub(super) fn left_out(&self) -> EarlierFailure {
        self.reported("unchecked", Some("there was no time left for it"))
    }

    fn reported(&self, outcome: &'static str, why: Option<&'static str>) -> EarlierFailure {
        EarlierFailure { saved: self.name.clone(), outcome, why }
    }
}
