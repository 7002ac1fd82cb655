//! The rules of Get the Nut on 64-bit masks of cells, for the fast engine. Bit `8 * row + column` stands for a cell.
//!
//! A roll ends in the first cell ahead that is a *stop*. A cell is a stop if the next cell is not free, or if it
//! is beside something that the rolling animal eats or is eaten by. Both kinds are masks of the whole board, so
//! one bit scan finds the end of a roll.

use crate::base::{Cell, Direction};
use crate::puzzles::nut::board::{Forest, Roll, Tile};
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x16};

const FOREST: u64 = (1 << 48) - 1;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// What never moves.
#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    /// Cells that are neither tree nor nut.
    pub open: u64,
    /// Open cells beside the nut.
    pub by_nut: u64,
}

/// Where the animals are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animals {
    pub squirrel: u64,
    pub mice: u64,
    pub pigs: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum AfterRoll {
    Blocked,
    Won,
    Lost,
    Next(Animals),
}

pub fn split(forest: &Forest) -> (Terrain, Animals) {
    dispatch!(Level::baseline(), simd => split_by(simd, forest))
}

#[inline(always)]
fn split_by<S: Simd>(simd: S, forest: &Forest) -> (Terrain, Animals) {
    let letters = forest.tiles.0.map(|tile| tile as u8);
    let cells = |wanted: Tile| {
        let in_rows = |rows| u8x16::load_array_ref(simd, rows).simd_eq(wanted as u8).to_bitmask();
        letters.as_chunks().0.iter().rev().fold(0, |bits, rows| bits << 16 | in_rows(rows))
    };
    let animals =
        Animals { squirrel: cells(Tile::Squirrel), mice: cells(Tile::Mouse), pigs: cells(Tile::Pig) };
    let open = cells(Tile::Empty) | animals.all();
    (Terrain { open, by_nut: around(cells(Tile::Nut)) & open }, animals)
}

/// The cells, each moved one step. Those that cross the border are dropped.
#[inline(always)]
pub fn shifted(cells: u64, direction: Direction) -> u64 {
    match direction {
        Direction::Up => cells >> 8,
        Direction::Right => (cells & !LAST_COLUMN) << 1,
        Direction::Down => cells << 8 & FOREST,
        Direction::Left => (cells & !FIRST_COLUMN) >> 1,
    }
}

/// The cells beside any of `cells`.
#[inline(always)]
pub fn around(cells: u64) -> u64 {
    Direction::ALL.iter().fold(0, |all, &direction| all | shifted(cells, direction))
}

/// The cells from which the next step in `direction` does not lead to a `free` cell.
#[inline(always)]
pub fn blocked(free: u64, direction: Direction) -> u64 {
    !shifted(free, direction.turned(2))
}

/// The number of steps from cell `from` to the first of `stops` in `direction`, which is 0 if `from` is a stop.
/// `stops` must include the last cell before the border.
#[inline(always)]
pub fn steps_to_stop(from: usize, direction: Direction, stops: u64) -> usize {
    (match direction {
        Direction::Up => (stops << (63 - from) & LAST_COLUMN).leading_zeros() / 8,
        Direction::Right => (stops >> from).trailing_zeros(),
        Direction::Down => (stops >> from & FIRST_COLUMN).trailing_zeros() / 8,
        Direction::Left => (stops << (63 - from)).leading_zeros(),
    }) as usize
}

/// The cell of the stop that [`steps_to_stop`] finds.
#[inline(always)]
fn first_stop(from: usize, direction: Direction, stops: u64) -> usize {
    let step = [-8, 1, 8, -1][direction as usize];
    from.wrapping_add_signed(step * steps_to_stop(from, direction, stops) as isize)
}

pub fn roll_from(from: usize, direction: Direction) -> Roll {
    Roll { from: Cell::new(from / 8, from % 8), direction }
}

impl Animals {
    #[inline(always)]
    pub fn all(self) -> u64 {
        self.squirrel | self.mice | self.pigs
    }

    /// The direction in which the squirrel can roll to the nut, if any.
    #[inline(always)]
    pub fn winning_roll(self, terrain: Terrain) -> Option<Direction> {
        let (from, free) = (self.squirrel.trailing_zeros() as usize, terrain.open & !self.all());
        let by_pig = around(self.pigs);
        let mut wins = 0;
        for direction in Direction::ALL {
            let end = first_stop(from, direction, blocked(free, direction) | terrain.by_nut | by_pig);
            wins += ((terrain.by_nut & !by_pig) >> end & 1) << direction as u8;
        }
        Direction::ALL.get(wins.trailing_zeros() as usize).copied()
    }

    /// Rolls the animal in cell `from`.
    #[inline(always)]
    pub fn roll(self, terrain: Terrain, from: usize, direction: Direction) -> AfterRoll {
        let start = 1 << from;
        let blocked = blocked(terrain.open & !self.all(), direction);
        if start & blocked != 0 {
            return AfterRoll::Blocked;
        }
        // An animal eats or is eaten only when it arrives in a cell, so the starting cell is not a stop.
        let end = |meetings: u64| {
            1u64 << first_stop(from, direction, (blocked | terrain.by_nut | meetings) & !start)
        };
        if start & self.pigs != 0 {
            let end = end(around(self.squirrel | self.mice));
            if end & (terrain.by_nut | around(self.squirrel)) != 0 {
                return AfterRoll::Lost;
            }
            return AfterRoll::Next(Animals {
                pigs: self.pigs ^ start ^ end,
                mice: self.mice & !around(end),
                ..self
            });
        }
        let by_pig = around(self.pigs);
        let survivor = end(by_pig) & !by_pig;
        match (start == self.squirrel, survivor & terrain.by_nut != 0) {
            (true, true) => AfterRoll::Won,
            (true, false) if survivor != 0 => AfterRoll::Next(Animals { squirrel: survivor, ..self }),
            (false, false) => AfterRoll::Next(Animals { mice: self.mice ^ start ^ survivor, ..self }),
            _ => AfterRoll::Lost,
        }
    }
}
