//! Which files a campaign sends, and in what order. A file depends only on its stage and its number.

use super::{Effort, Judge};
use crate::cases::TestFile;
use crate::cases::generator::Generator;
use crate::cases::suite::{Suite, large_file};
use crate::model::Puzzle;
use crate::solve::Search;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It stands alone: a cold start is often slow, and a wrong command then fails only once.
    Sample,
    Fixed,
    Own,
    Generated,
    /// One case to a file, and one file at a time, so that its time is worth reporting.
    Large,
}

impl Stage {
    pub fn name(self) -> &'static str {
        ["samples", "fixed cases", "your cases", "generated cases", "hard cases"][self as usize]
    }
}

pub struct Schedule<'a, P: Puzzle> {
    judge: &'a Judge<P>,
    pub suite: Suite<P>,
    /// Most failures show before it is needed.
    generator: OnceLock<Generator<P>>,
}

impl<'a, P: Puzzle> Schedule<'a, P> {
    pub fn new(judge: &'a Judge<P>) -> Self {
        Schedule { judge, suite: Suite::new(judge.terms.class), generator: OnceLock::new() }
    }

    pub fn stages(&self) -> &'static [Stage] {
        match self.judge.effort {
            Effort::Replay => &[Stage::Own],
            _ => &[Stage::Sample, Stage::Fixed, Stage::Own, Stage::Generated, Stage::Large],
        }
    }

    /// `None` past the stage's last file.
    pub fn file(&self, stage: Stage, number: u64, search: &mut Search<P>) -> Option<TestFile<P>> {
        let (judge, index) = (self.judge, number as usize);
        match stage {
            Stage::Sample => (number == 0).then(|| self.suite.samples.clone()),
            Stage::Fixed => self.suite.quick.get(index).cloned(),
            Stage::Own => judge.own.get(index).cloned(),
            Stage::Generated => {
                let generator = self
                    .generator
                    .get_or_init(|| Generator::new(judge.seed, judge.terms.class, &judge.profile));
                let count = if let Effort::Count(count) = judge.effort { count } else { u64::MAX };
                let left = count.checked_sub(generator.cases_before(number)).filter(|&left| left > 0)?;
                let cases = generator.group(search, number).take(left as usize).collect();
                Some(TestFile { name: format!("generated group {number} of seed {}", judge.seed), cases })
            }
            Stage::Large => {
                let (name, board) = self.suite.large.get(index)?;
                Some(large_file(name, board, index + judge.seed as usize % 4, search))
            }
        }
    }
}
