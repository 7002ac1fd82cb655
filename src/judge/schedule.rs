//! Decides which input files a campaign sends to the solver, and in what order. The files come in stages, from the
//! statement's sample to the largest searches. With the same settings, a file depends only on its stage and its number,
//! so files can be made in parallel and a campaign can be resumed.

use super::{Effort, Judge};
use crate::base::counted;
use crate::cases::TestFile;
use crate::cases::generator::{Generator, MIXED, TIES};
use crate::cases::suite::{Suite, large_file};
use crate::model::Puzzle;
use crate::solve::Search;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

/// Situations (the kinds of move that a case exercises) are noted in only one of every `EXAMINED_SHARE` generated
/// files, because noting them costs more than generating the cases.
const EXAMINED_SHARE: u64 = 16;
/// Near ties are larger searches than most generated cases, so this few already outweigh the start of a process.
const TIES_TO_A_FILE: usize = 15;
/// The most time for the stage of near ties. A longer campaign gets further ones among the generated cases.
const MOST_TIES_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The statement's sample. It runs alone, since a cold start is often slow, and a wrong command then fails only
    /// once.
    Sample,
    Fixed,
    Own,
    /// Seeded variations on the near ties: boards on which a longer way looks nearly as good as the shortest. This
    /// stage runs only if the campaign is bounded by time, names no profile, and cannot be resumed.
    Ties,
    Generated,
    /// The largest searches. Each has its own file and runs alone, so that its time is worth reporting.
    Large,
}

impl Stage {
    pub fn name(self) -> &'static str {
        ["samples", "fixed cases", "your cases", "near ties", "generated cases", "hard cases"][self as usize]
    }

    pub fn is_examined(self, number: u64) -> bool {
        !matches!(self, Stage::Ties | Stage::Generated) || number.is_multiple_of(EXAMINED_SHARE)
    }
}

pub struct Schedule<'a, P: Puzzle> {
    judge: &'a Judge<P>,
    pub suite: Suite<P>,
    /// It is built on first use, since most failures show before any case is generated.
    generator: OnceLock<Generator<P>>,
    ties: OnceLock<Generator<P>>,
}

impl<'a, P: Puzzle> Schedule<'a, P> {
    pub fn new(judge: &'a Judge<P>) -> Self {
        Schedule {
            judge,
            suite: Suite::new(judge.terms.class),
            generator: OnceLock::new(),
            ties: OnceLock::new(),
        }
    }

    pub fn stages(&self) -> &'static [Stage] {
        match self.judge.effort {
            Effort::Replay => &[Stage::Own],
            // The clock decides how many near ties are sent, so a resumable campaign, which needs a fixed order, has
            // none.
            Effort::Time(_) if self.judge.profile == MIXED && !self.judge.is_resumable => {
                &[Stage::Sample, Stage::Fixed, Stage::Own, Stage::Ties, Stage::Generated, Stage::Large]
            }
            _ => &[Stage::Sample, Stage::Fixed, Stage::Own, Stage::Generated, Stage::Large],
        }
    }

    /// The part of a campaign's `time` that goes to a stage. `None` for a stage that runs to its last file.
    pub fn share(&self, stage: Stage, time: Duration) -> Option<Duration> {
        let for_ties = if self.stages().contains(&Stage::Ties) {
            (time / 4).min(MOST_TIES_TIME)
        } else {
            Duration::ZERO
        };
        match stage {
            Stage::Ties => Some(for_ties),
            Stage::Generated => Some(time - for_ties),
            _ => None,
        }
    }

    /// The number of cases in the whole campaign, unless that depends on the solver's speed.
    pub fn total(&self) -> Option<u64> {
        let Suite { samples, quick, large, .. } = &self.suite;
        let count = |files: &[TestFile<P>]| files.iter().map(|file| file.cases.len() as u64).sum::<u64>();
        let others = match self.judge.effort {
            Effort::Time(_) => return None,
            Effort::Replay => 0,
            Effort::Count(_) => ((samples.cases.len() + large.len()) as u64 + count(quick))
                .saturating_add(self.generated().end),
        };
        Some(others.saturating_add(count(&self.judge.own)))
    }

    /// Describes what a stage left out, for the report. `done` counts the cases that it sent in this run, and `unused`
    /// is what remains of its own time.
    pub fn rest(&self, stage: Stage, done: u64, unused: Duration) -> Option<String> {
        let first = self.first(stage) as usize;
        let count =
            |files: &[TestFile<P>]| files.iter().skip(first).map(|file| file.cases.len()).sum::<usize>();
        let (due, noun) = match (stage, self.judge.effort) {
            (Stage::Sample, _) => (count(std::slice::from_ref(&self.suite.samples)) as u64, "sample case"),
            (Stage::Fixed, _) => (count(&self.suite.quick) as u64, "fixed case"),
            (Stage::Own, _) => (count(&self.judge.own) as u64, "given case"),
            (Stage::Large, _) => (self.suite.large.len().saturating_sub(first) as u64, "hard case"),
            (_, Effort::Count(count)) => (count, "generated case"),
            _ => return Some(format!("{:.1} s of {}", unused.as_secs_f64().max(0.1), stage.name())),
        };
        (due > done).then(|| counted(due - done, noun))
    }

    /// The number of the first file that is still to be sent.
    pub fn first(&self, stage: Stage) -> u64 {
        let done = self.judge.resumed.done.get(&stage).copied().unwrap_or(0);
        if stage != Stage::Generated || done == 0 {
            return done;
        }
        let (mut group, mut past) = (0, done + 1);
        while past - group > 1 {
            let middle = group.midpoint(past);
            *(if self.generator().cases_before(middle) <= done { &mut group } else { &mut past }) = middle;
        }
        group
    }

    /// Makes the file with this number in a stage. Returns `None` past the stage's last file.
    pub fn file(&self, stage: Stage, number: u64, search: &mut Search<P>) -> Option<TestFile<P>> {
        let (judge, index) = (self.judge, number as usize);
        match stage {
            Stage::Sample => (number == 0).then(|| self.suite.samples.clone()),
            Stage::Fixed => self.suite.quick.get(index).cloned(),
            Stage::Own => judge.own.get(index).cloned(),
            Stage::Ties => {
                let ties = self.ties.get_or_init(|| Generator::new(judge.seed, judge.terms.class, TIES));
                let cases = ties.group(search, number).take(TIES_TO_A_FILE).collect();
                Some(TestFile { name: format!("near ties, group {number} of seed {}", judge.seed), cases })
            }
            Stage::Generated => {
                let wanted = Some(self.generated()).filter(|wanted| !wanted.is_empty())?;
                let before =
                    Some(self.generator().cases_before(number)).filter(|&before| before < wanted.end)?;
                let cases = self.generator().group(search, number).take((wanted.end - before) as usize);
                let cases = cases.skip(wanted.start.saturating_sub(before) as usize).collect();
                Some(TestFile { name: format!("generated group {number} of seed {}", judge.seed), cases })
            }
            Stage::Large => {
                let (name, board) = self.suite.large.get(index)?;
                Some(large_file(name, board, index + judge.seed as usize % 4, search))
            }
        }
    }

    /// The range of the seed's generated cases that this run sends. A resumed campaign starts where it left off.
    fn generated(&self) -> Range<u64> {
        let first = self.judge.resumed.done.get(&Stage::Generated).copied().unwrap_or(0);
        first..if let Effort::Count(count) = self.judge.effort {
            first.saturating_add(count)
        } else {
            u64::MAX
        }
    }

    fn generator(&self) -> &Generator<P> {
        self.generator
            .get_or_init(|| Generator::new(self.judge.seed, self.judge.terms.class, &self.judge.profile))
    }
}
