//! Plays one Get the Nut roll in 32 positions at once with SIMD instructions, for the fast engine. Each position
//! is one lane of the vectors, and each animal takes one byte in it.
//!
//! Each cell has a coordinate that grows by 1 with a step along the roll, and by 16 with a step to the side. Let
//! `ahead` be another animal's coordinate minus the rolling animal's. An animal 3 cells ahead in the same line
//! has `ahead = 3`, and cuts the roll to `ahead - 1` steps. One that is 3 cells ahead in a neighbouring line has
//! `ahead = 3 ± 16`, and cuts the roll to 3 steps if one of the two would eat the other. For an animal behind or
//! in any other line, these differences wrap round to more than any roll's length. So the length of a roll is the
//! minimum of a few byte subtractions.

use super::numbering::{Numbering, Table};
use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x32, u8x32};

pub const LANES: usize = 32;
/// A key has five slots, one for each animal. The squirrel has the first.
pub const SQUIRREL: usize = 0;
const SLOTS: usize = 5;

/// For each direction and each length of roll, what the roll adds to the index of the animal's cell.
const TRAVEL: [Table; 4] = {
    let (mut tables, mut length) = ([[0; 32]; 4], 0);
    while length < 8 {
        (tables[1][length], tables[2][length]) = (length as u8, 8 * length as u8);
        (tables[3][length], tables[0][length]) =
            (tables[1][length].wrapping_neg(), tables[2][length].wrapping_neg());
        length += 1;
    }
    tables
};

#[inline(always)]
pub fn look_up<S: Simd>(table: &Table, numbers: u8x32<S>) -> u8x32<S> {
    u8x32::load_array_ref(numbers.simd, table).swizzle_dyn(numbers)
}

#[inline(always)]
pub fn pack<S: Simd>(numbers: &[u8x32<S>; SLOTS], keys: &mut [u32; LANES]) {
    for (lane, key) in keys.iter_mut().enumerate() {
        *key =
            (0..SLOTS).fold(0, |key, slot| key + (u32::from(numbers[slot].as_array()[lane]) << (5 * slot)));
    }
}

/// 32 positions: for each slot, the number of its animal's cell.
pub struct Positions<S: Simd> {
    pub numbers: [u8x32<S>; SLOTS],
    /// Slots from this one on hold pigs.
    first_pig: usize,
}

/// What one roll does in each of the 32 positions. Each mask has one bit for each position.
pub struct Rolled<S: Simd> {
    /// The number of the cell where the rolling animal ends.
    pub end: u8x32<S>,
    /// The roll is legal and the game goes on, with the position in `keys`.
    pub playing: u32,
    /// The rolling animal arrives beside the nut and is not eaten.
    pub at_nut: u32,
    /// A mouse is alive after the roll.
    pub mice_left: u32,
}

impl<S: Simd> Positions<S> {
    #[inline(always)]
    pub fn unpack(simd: S, keys: &[u32; LANES], pigs: usize) -> Self {
        let mut numbers = [u8x32::splat(simd, 0); SLOTS];
        for (slot, numbers) in numbers.iter_mut().enumerate() {
            for (number, key) in numbers.as_mut_array().iter_mut().zip(keys) {
                *number = (key >> (5 * slot)) as u8 % 32;
            }
        }
        Positions { numbers, first_pig: SLOTS - pigs }
    }

    /// Rolls the animal in slot `roller`, and writes the keys of the positions after.
    #[inline(always)]
    pub fn roll(
        &self,
        numbering: &Numbering,
        roller: usize,
        direction: usize,
        keys: &mut [u32; LANES],
    ) -> Rolled<S> {
        let start = self.numbers[roller];
        let (simd, is_pig) = (start.simd, roller >= self.first_pig);
        let (zero, origin) = (u8x32::splat(simd, 0), look_up(&numbering.place[direction], start));
        let mut length = look_up(&numbering.run[direction], start);
        let mut meets_at = [!zero; SLOTS];
        for (slot, meets_at) in meets_at.iter_mut().enumerate() {
            let ahead = look_up(&numbering.place[direction], self.numbers[slot]) - origin;
            if slot != roller {
                length = length.min(ahead - 1);
            }
            if is_pig != (slot >= self.first_pig) {
                *meets_at = (ahead - 1).min(ahead - 16).min(ahead + 16);
                length = length.min(*meets_at);
            }
        }
        let cell = look_up(&numbering.cell, start) + look_up(&TRAVEL[direction], length);
        let (low, high) = numbering.number.split_at(32);
        let end = u8x32::from_slice(simd, low).concat_swizzle_dyn(u8x32::from_slice(simd, high), cell);

        // When a pig meets its prey, the prey is removed. The prey may be the rolling animal or the one that it meets.
        let (mut after, mut eaten) = (self.numbers, mask8x32::splat(simd, false));
        for (slot, (number, meets_at)) in after.iter_mut().zip(meets_at).enumerate() {
            let met = meets_at.simd_eq(length);
            if is_pig && slot < self.first_pig {
                *number = met.select(zero, *number);
            } else if !is_pig && slot >= self.first_pig {
                eaten |= met;
            }
        }
        for (slot, number) in after.iter_mut().enumerate() {
            if slot == roller {
                *number = eaten.select(zero, end);
            }
        }
        let moved = !length.simd_eq(zero);
        let at_nut = moved & end.simd_eq(zero) & !eaten;
        let playing = moved & !at_nut & !after[SQUIRREL].simd_eq(zero);
        if roller != SQUIRREL {
            self.sort(&mut after);
        }
        pack(&after, keys);
        // An eaten mouse has the number 0 and sorts first, so a mouse is alive exactly if the last mouse slot is not 0.
        let mut last_mouse = zero;
        for (slot, &number) in after.iter().enumerate().skip(1) {
            if slot < self.first_pig {
                last_mouse = number;
            }
        }
        Rolled {
            end,
            playing: playing.to_bitmask() as u32,
            at_nut: at_nut.to_bitmask() as u32,
            mice_left: !last_mouse.simd_eq(zero).to_bitmask() as u32,
        }
    }

    /// Sorts the mice among themselves and the pigs among themselves.
    #[inline(always)]
    pub fn sort(&self, numbers: &mut [u8x32<S>; SLOTS]) {
        for (low, high) in [(1, 2), (3, 4), (1, 3), (2, 4), (2, 3)] {
            if (low >= self.first_pig) == (high >= self.first_pig) {
                (numbers[low], numbers[high]) =
                    (numbers[low].min(numbers[high]), numbers[low].max(numbers[high]));
            }
        }
    }
}
