//! Estimates from a few runs how many steps and how much time a solver needs for an input. Many candidate repairs cause
//! endless loops, so an edited solver that takes several times the estimate is stopped as hanging.

use crate::cases::{Case, positions};
use crate::repair::rewrite::harness::{Effort, Ending, Reply};

/// An edited solver may take this many times as much as the unedited one.
const MARGIN: u64 = 4;
/// With fewer right answers than this, the solver may be quick only because it gives up early.
const TELLING_RUNS: usize = 5;
/// What is assumed until the runs have shown more.
const SLOW_START: Effort = Effort { steps: 2_000_000, micros: 40_000 };
const SLOW_POSITION: Effort = Effort { steps: 1500, micros: 300 };

/// One run of the solver on one case.
pub struct Sample {
    pub reply: Reply,
    pub positions: usize,
    pub is_right: bool,
}

#[derive(Clone, Copy)]
pub struct Pace {
    /// What the solver takes on the smallest case. `each` is what it takes for each position of a search.
    start: Effort,
    each: Effort,
    /// Whether the harness counts steps. If so, the clock is only a last resort.
    counts_steps: bool,
}

impl Pace {
    /// The pace to assume before any run. It is generous, since a solver may fill large tables before it reads
    /// anything.
    pub fn unknown(counts_steps: bool) -> Pace {
        Pace { start: SLOW_START, each: SLOW_POSITION, counts_steps }
    }

    pub fn learnt_from(self, samples: &[Sample]) -> Pace {
        let ended = |ending| Vec::from_iter(samples.iter().filter(|it| it.reply.ending == ending));
        let (finished, crashed) = (ended(Ending::Finished), ended(Ending::Crashed));
        let fit = |measure: fn(Effort) -> u64| {
            let used = |sample: &&Sample| measure(sample.reply.used);
            let start = finished.iter().map(used).min().or(crashed.iter().map(used).max());
            // If the solver always hangs, so will most of its edits, and they must not take long to show that.
            let start = start.unwrap_or(measure(SLOW_START) / 20);
            let right = finished.iter().filter(|sample| sample.is_right);
            let mut rates = Vec::from_iter(right.map(|it| (used(it) - start) / (it.positions as u64 + 10)));
            rates.sort_unstable();
            (
                start,
                if rates.len() < TELLING_RUNS { measure(SLOW_POSITION) } else { rates[rates.len() * 3 / 4] },
            )
        };
        let (steps, micros) = (fit(|it| it.steps), fit(|it| it.micros));
        Pace {
            start: Effort { steps: steps.0, micros: micros.0 },
            each: Effort { steps: steps.1, micros: micros.1 },
            ..self
        }
    }

    pub fn expected<P>(self, cases: &[Case<P>]) -> Effort {
        let (count, positions) = (cases.len() as u64, positions(cases) as u64);
        Effort {
            steps: self.start.steps * count + self.each.steps * positions,
            micros: self.start.micros * count + self.each.micros * positions,
        }
    }

    /// The most that an edited solver may take on a file. `used` is what the unedited solver took on it.
    pub fn allowance<P>(self, cases: &[Case<P>], used: Effort) -> Effort {
        // Small cases vary the most, and it costs little to be generous with them.
        let (expected, few) = (self.expected(cases), positions(cases).min(300) as u64);
        let steps = MARGIN * used.steps.max(expected.steps) + 30_000 + 2000 * few;
        let micros = MARGIN * used.micros.max(expected.micros) + 5000 + 150 * few;
        Effort { steps, micros: if self.counts_steps { micros + 30_000 + steps / 20 } else { micros } }
    }
}
