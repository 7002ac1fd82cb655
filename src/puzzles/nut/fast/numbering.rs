//! Small tables about one board of contest size, and the 25-bit keys of its positions.
//!
//! No animal rests beside the nut, so a contest board has at most 31 *resting cells*. They are numbered
//! from 1, and 0 stands for an animal that is not there. A key is five such numbers: the squirrel's lowest,
//! then the mice and then the pigs, each kind sorted so that like animals merge.

use super::alone::Course;
use super::bitboard::{Animals, Terrain, around, blocked, steps_to_stop};
use crate::base::{Direction, ones};
use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x32, u8x32};

/// Every key is below this.
pub const KEYS: usize = 1 << 25;
/// The place of an animal that is not there: too far from any cell to be met.
const NOWHERE: u8 = 186;

/// For each cell, its [`Numbering::place`] in each direction.
const PLACES: [[u8; 4]; 64] = {
    let (mut places, mut cell) = ([[NOWHERE; 4]; 64], 0);
    while cell < 48 {
        let (row, col) = (cell as u8 / 8, cell as u8 % 8);
        places[cell] = [16 * col + 5 - row, 16 * row + col, 16 * col + row, 16 * row + 7 - col];
        cell += 1;
    }
    places
};

/// A byte for each resting cell, by its number.
pub type Table = [u8; 32];

pub struct Numbering {
    pub cell: Table,
    /// By cell; 0 where no animal can rest.
    pub number: [u8; 64],
    /// For each direction, how far an animal would roll if it were alone.
    pub run: [Table; 4],
    /// For each direction, a coordinate that grows by 1 with a step that way and differs by 16 to the side.
    pub place: [Table; 4],
}

impl Numbering {
    /// Whether keys can describe this board. They cannot show a mouse at rest beside a pig.
    pub fn fits(terrain: Terrain, animals: Animals) -> bool {
        (terrain.open & !terrain.by_nut).count_ones() < 32
            && (animals.mice | animals.pigs).count_ones() <= 4
            && around(animals.pigs) & animals.mice == 0
    }

    #[inline(always)]
    pub fn new(terrain: Terrain) -> Numbering {
        let mut numbering =
            Numbering { cell: [0; 32], number: [0; 64], run: [[0; 32]; 4], place: [[NOWHERE; 32]; 4] };
        let stops = Direction::ALL.map(|direction| blocked(terrain.open, direction) | terrain.by_nut);
        for (number, cell) in (1..32).zip(ones(terrain.open & !terrain.by_nut)) {
            (numbering.cell[number], numbering.number[cell]) = (cell as u8, number as u8);
            for direction in Direction::ALL {
                let run = steps_to_stop(cell, direction, stops[direction as usize]);
                numbering.run[direction as usize][number] = run as u8;
                numbering.place[direction as usize][number] = PLACES[cell][direction as usize];
            }
        }
        numbering
    }

    #[inline(always)]
    pub fn key(&self, animals: Animals) -> u32 {
        let push = |key: u32, cell: usize| key >> 5 | u32::from(self.number[cell]) << 20;
        let others = ones(animals.pigs).fold(ones(animals.mice).fold(0, push), push);
        others + u32::from(self.number[animals.squirrel.trailing_zeros() as usize % 64])
    }

    /// Pruning: for each cell, the rolls that the squirrel would need if it were alone and could stop
    /// anywhere. A real roll of the squirrel is also such a roll, and other animals' rolls leave it in
    /// place, so no move lowers this bound by more than one. Moves made plus the bound therefore never falls
    /// along a plan, and ends at the plan's length. Such rolls are reversible, so no move raises the bound by
    /// more than one either. The terrain must be one region that touches the nut.
    #[inline(always)]
    pub fn lower_bounds<S: Simd>(&self, simd: S, terrain: Terrain) -> Table {
        let course = Course::empty(terrain, true);
        let (mut bounds, mut reached) = (u8x32::splat(simd, 0), course.goal);
        while reached != terrain.open {
            bounds += u8x32::load_array_ref(simd, &self.marks(simd, !reached));
            reached = course.one_roll_before(reached);
        }
        bounds.to_array()
    }

    /// 1 for each resting cell that is among `cells`, and otherwise 0.
    #[inline(always)]
    pub fn marks<S: Simd>(&self, simd: S, cells: u64) -> Table {
        let marks =
            |cells| mask8x32::from_bitmask(simd, cells).select(u8x32::splat(simd, 1), u8x32::splat(simd, 0));
        marks(cells)
            .concat_swizzle_dyn(marks(cells >> 32), u8x32::load_array_ref(simd, &self.cell))
            .to_array()
    }
}
