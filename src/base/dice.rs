//! Defines `Dice`, the source of every random choice that the board generators make. The choices come either from
//! a seeded random number generator or from a fuzzer's bytes, so the same generators serve both.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub trait Dice {
    /// A number from 0 up to, but not including, `bound`.
    fn below(&mut self, bound: usize) -> usize;
}

impl dyn Dice + '_ {
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    /// True one time in `odds`, and never for a fuzzer that has run out of bytes.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// A seeded random number generator that makes the same choices on every platform.
pub struct Seeded(Pcg64);

impl Seeded {
    /// Each pair of a seed and a stream gives its own sequence.
    pub fn new(seed: u64, stream: u64) -> Seeded {
        let mixed = |number| Pcg64::seed_from_u64(number).random::<u128>();
        Seeded(Pcg64::new(mixed(seed), mixed(stream)))
    }
}

impl Dice for Seeded {
    fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound as u64) as usize
    }
}

/// Reads each choice from the next byte or two, and reads zeros once the bytes run out. Changing this would
/// change the meaning of the saved fuzz inputs.
impl Dice for &[u8] {
    fn below(&mut self, bound: usize) -> usize {
        let mut byte = || usize::from(self.split_off_first().copied().unwrap_or(0));
        (if bound > 256 { byte() << 8 | byte() } else { byte() }) % bound
    }
}
