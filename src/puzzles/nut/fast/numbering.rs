//! Numbers the cells of one contest-size Get the Nut board, so that the fast engine can pack a position into a
//! 25-bit key. It also builds the small lookup tables that the search indexes by cell number.
//!
//! A *resting cell* is an open cell that is not beside the nut, so an animal can stand there while the game goes
//! on. A contest board has at most 31 of them. They are numbered from 1, and 0 stands for an animal that is not
//! there. A key is five such numbers of five bits: the squirrel's in the lowest bits, then the mice and then the
//! pigs. Each kind is sorted, so that swapping two mice or two pigs gives the same key.

use super::alone::Course;
use super::bitboard::{Animals, Terrain, around, blocked, steps_to_stop};
use crate::base::{Direction, ones};
use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x32, u8x32};

/// Every key is below this.
pub const KEYS: usize = 1 << 25;
/// The coordinate of an animal that is not there. It is too far from every cell to stop any roll.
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
    /// The number of each cell, or 0 for a cell where no animal can rest.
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

    /// For each resting cell, a lower bound on the moves that win with the squirrel there: the rolls that it
    /// would need if it were alone and could stop anywhere. The terrain must be one region that touches the nut.
    ///
    /// A real roll of the squirrel is also such a roll, and other animals' rolls do not move the squirrel, so no
    /// move lowers the bound by more than one. The moves made plus the bound therefore never fall along a plan,
    /// and end at the plan's length. Rolls that can stop anywhere are reversible, so no move raises the bound by
    /// more than one either.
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
