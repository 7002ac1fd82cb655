//! Decides how the generated cases change as a campaign, one run of `judge`, goes on. The *age* is the number of
//! cases that were generated before. As it grows, more cases are made in the *late* way, which avoids repeating
//! boards, and larger searches are allowed.

use crate::base::Dice;

/// The first this many cases are all made in the early way, and none comes from a climb.
const EARLY_CASES: u64 = 2000;
/// The searches from one input file's climbs never have more positions than this, however long the campaign has run.
const MOST_POSITIONS: u64 = 4_000_000;

/// The number of cases that were generated before a group, which is the cases of one input file.
#[derive(Clone, Copy)]
pub struct Age(pub u64);

impl Age {
    /// Whether to make the next case in the late way. The share of early cases halves each time the age doubles.
    pub fn picks_late(self, dice: &mut dyn Dice) -> bool {
        const ODDS: u64 = 1 << 20;
        self.0 > EARLY_CASES && dice.below(ODDS as usize) as u64 >= EARLY_CASES * ODDS / self.0
    }

    /// The most positions that the searches from a group's climbs may have together: one for each earlier case.
    ///
    /// So one input file costs a solver little compared with all the files before it, and a slow solver, which
    /// never gets far, meets only small searches.
    pub fn positions(self) -> usize {
        if self.0 > EARLY_CASES { self.0.min(MOST_POSITIONS) as usize } else { 0 }
    }
}
