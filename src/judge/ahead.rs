//! Runs a solver on a batch of input files in parallel, to use all cores. The results are handed back in the order of
//! the files, so that the campaign finds the same first failure with any number of jobs.

use super::schedule::{Schedule, Stage};
use super::settle::{Capacity, Checking, SLOW_FILE};
use crate::cases::{Case, TestFile};
use crate::grading::{Outcome, Runner, Stop, Verdict};
use crate::model::Puzzle;
use crate::solve::workers::Workers;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The checked build runs one in every `CHECKED_SHARE` generated files, and all files that are not generated.
const CHECKED_SHARE: u64 = 16;

/// An input file, and the runs made on it so far. The runs cover consecutive parts of the file from its start, and each
/// comes with its number of cases.
pub struct Sent<P> {
    pub file: TestFile<P>,
    pub ran: Result<Vec<(usize, Outcome)>, Stop>,
    pub checking: Checking,
}

impl<P: Puzzle> Sent<P> {
    /// The run that was not accepted, if there is one, with its cases.
    pub fn mishap(self) -> Option<(TestFile<P>, Outcome)> {
        let mut ran = self.ran.ok()?;
        let (count, outcome) = ran.pop().filter(|(_, outcome)| outcome.verdict != Verdict::Accepted)?;
        let before: usize = ran.iter().map(|(count, _)| count).sum();
        Some((TestFile { cases: self.file.cases[before..before + count].into(), ..self.file }, outcome))
    }

    /// The runs that were accepted.
    pub fn passes(&self) -> impl Iterator<Item = (&[Case<P>], &Outcome)> {
        let mut rest = &self.file.cases[..];
        let runs = self.ran.iter().flatten().take_while(|(_, outcome)| outcome.verdict == Verdict::Accepted);
        runs.map_while(move |(count, outcome)| Some((rest.split_off(..*count)?, outcome)))
    }
}

/// One batch of files from one stage of a campaign.
pub struct Round<'a, P: Puzzle> {
    pub runner: Runner<'a>,
    pub schedule: &'a Schedule<'a, P>,
    pub stage: Stage,
    pub capacity: Capacity,
    pub counts_situations: bool,
    /// Whether there is still time to begin the file with this number.
    pub is_due: &'a (dyn Fn(u64) -> bool + Sync),
    /// Is called with the number of cases whenever a run begins, to show progress.
    pub tell: &'a (dyn Fn(usize) + Sync),
}

impl<P: Puzzle> Round<'_, P> {
    /// Runs the files with these numbers. The first list has them in order, up to and including the first file that was
    /// not accepted. The second list has any later files that had already run by then.
    pub fn run(&self, numbers: Range<u64>, workers: &Workers<P>) -> [Vec<Sent<P>>; 2] {
        let (next, unusual) = (AtomicU64::new(numbers.start), AtomicU64::new(u64::MAX));
        // Each job takes the next number, so that little is run past the point where the round ends.
        let files = workers.map(&Vec::from_iter(numbers.clone()), |search, _| {
            let number = next.fetch_add(1, Relaxed);
            let is_wanted = number <= unusual.load(Relaxed) && (self.is_due)(number);
            let mut file = is_wanted.then(|| self.schedule.file(self.stage, number, search))??;
            let checking = self.checking(number);
            let ran = self.run_file(&file, checking);
            if !ran.as_ref().is_ok_and(|ran| ran.iter().all(|(_, it)| it.verdict == Verdict::Accepted)) {
                unusual.fetch_min(number, Relaxed);
            }
            // Only the report of a pass shows situations, so a failure does not wait for them to be noted.
            let is_examined = self.stage.is_examined(number) && number < unusual.load(Relaxed);
            for case in file.cases.iter_mut().filter(|case| case.positions < self.capacity.too_large) {
                case.find_rules(search, self.counts_situations && is_examined);
            }
            Some((number, Sent { file, ran, checking }))
        });
        let mut files: Vec<_> = files.into_iter().flatten().collect();
        files.sort_by_key(|&(number, _)| number);
        let unusual = unusual.into_inner();
        let in_order =
            numbers.zip(&files).take_while(|&(wanted, file)| file.0 == wanted && wanted <= unusual);
        let later = files.split_off(in_order.count());
        [files, later].map(|files| files.into_iter().map(|(_, sent)| sent).collect())
    }

    fn checking(&self, number: u64) -> Checking {
        match self.stage {
            Stage::Own => Checking::Always,
            Stage::Ties | Stage::Generated if !number.is_multiple_of(CHECKED_SHARE) => Checking::Never,
            _ => Checking::IfAffordable,
        }
    }

    /// Sends a file in parts of a size that the solver can handle, and stops at the first run that is not accepted.
    fn run_file(&self, file: &TestFile<P>, checking: Checking) -> Result<Vec<(usize, Outcome)>, Stop> {
        let (mut ran, mut rest) = (Vec::new(), &file.cases[..]);
        while let Some(cases) = rest.split_off(..self.capacity.takes(rest)).filter(|cases| !cases.is_empty())
        {
            (self.tell)(cases.len());
            let mut outcome = self.runner.run(cases, self.runner.terms.limits)?;
            // Whether the checked build gets a slow file depends on the files before it, so `Settler` decides that.
            let is_quick = outcome.verdict == Verdict::Accepted && outcome.run.cpu <= SLOW_FILE;
            if checking != Checking::Never && is_quick {
                self.runner.check(cases, &mut outcome)?;
            }
            let is_accepted = outcome.verdict == Verdict::Accepted;
            ran.push((cases.len(), outcome));
            if !is_accepted {
                break;
            }
        }
        Ok(ran)
    }
}
