//! How far a seed's sequence of cases has come, which decides what kind of case is made next.

use crate::base::Dice;

/// A sequence does not change within its first so many cases.
const EARLY_CASES: u64 = 2000;
/// A file's climbs never get more positions than this, however long the campaign has run.
const MOST_POSITIONS: u64 = 4_000_000;

/// The number of cases that came before a group.
#[derive(Clone, Copy)]
pub struct Age(pub u64);

impl Age {
    /// Whether to make the next case in the late way. The share of the others halves each time the age doubles.
    pub fn picks_late(self, dice: &mut dyn Dice) -> bool {
        const ODDS: u64 = 1 << 20;
        self.0 > EARLY_CASES && dice.below(ODDS as usize) as u64 >= EARLY_CASES * ODDS / self.0
    }

    /// The positions that the searches from a group's climbs may have together: one for each earlier case.
    ///
    /// So one file costs a solver little beside the files before it, and a slow solver meets only small searches.
    pub fn positions(self) -> usize {
        if self.0 > EARLY_CASES { self.0.min(MOST_POSITIONS) as usize } else { 0 }
    }
}
