//! Small tables about one board of contest size, and the 25-bit keys of its positions.
//!
//! No animal rests beside the nut, so a contest board has at most 31 *resting cells*. They are numbered
//! from 1, and 0 stands for an animal that is not there. A key is five such numbers: the squirrel's lowest,
//! then the mice and then the pigs, each kind sorted so that like animals merge.

use super::bitboard::{Animals, Terrain, around, shifted};
use crate::base::{Direction, ones};

/// Every key is below this.
pub const KEYS: usize = 1 << 25;
/// The place of an animal that is not there: too far from any cell to be met.
const NOWHERE: u8 = 186;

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
        let resting = terrain.open & !terrain.by_nut;
        for (number, cell) in (1..32).zip(ones(resting)) {
            (numbering.cell[number], numbering.number[cell]) = (cell as u8, number as u8);
            let (row, col) = (cell as u8 / 8, cell as u8 % 8);
            for (table, place) in numbering.place.iter_mut().zip([
                16 * col + 5 - row,
                16 * row + col,
                16 * col + row,
                16 * row + 7 - col,
            ]) {
                table[number] = place;
            }
        }
        // A run is one step, and then the next cell's run; a cell beside the nut has number 0, and no run.
        let count = resting.count_ones() as usize;
        for (direction, step) in
            [(Direction::Up, 56), (Direction::Right, 1), (Direction::Down, 8), (Direction::Left, 63)]
        {
            let (movable, run) =
                (shifted(terrain.open, direction.turned(2)), &mut numbering.run[direction as usize]);
            for order in 0..count {
                let number = if step > 8 { order + 1 } else { count - order } % 32;
                let cell = usize::from(numbering.cell[number]) % 64;
                let next = usize::from(numbering.number[(cell + step) % 64]) % 32;
                run[number] = (1 + run[next]) * (movable >> cell & 1) as u8;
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
    pub fn lower_bounds(&self, terrain: Terrain) -> Table {
        let (mut bounds, mut reached, mut rolls) = ([0; 32], terrain.by_nut, 0);
        while reached != terrain.open {
            let mut grown = reached;
            for direction in Direction::ALL {
                grown |= (0..7).fold(reached, |cells, _| cells | shifted(cells, direction) & terrain.open);
            }
            rolls += 1;
            for cell in ones(grown ^ reached) {
                bounds[usize::from(self.number[cell]) % 32] = rolls;
            }
            reached = grown;
        }
        bounds
    }
}
