//! Finds the answer to an I, Robot maze of contest size by a bit-parallel breadth-first search that advances the whole
//! maze at each step. Unlike the search in `wave.rs`, it has no tiles to keep track of, and it gives no plans.
//!
//! The cells are split into four bit planes, by the parities of their row and their column. A row of a plane is
//! one word, and all its cells have one chessboard colour. So a step needs no masks and no carries between words:
//! each plane is entered from just one other, either from the side or along the column.

use crate::base::{Budget, BudgetExceeded, Cell};
use crate::model::Answer;
use crate::puzzles::robot::board::{Maze, words_per_row};
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u64x8};

const LANES: usize = 8;
const MOST_GROUPS: usize = 8;
/// The number of steps between two checks of whether the search still reaches new cells.
const ROUND: u32 = 16;

/// A vector of each plane, by row parity and then column parity.
///
/// Pairs of rows are dealt to the groups in turn, so the pair below is in the same lane of the next group.
type Group<S> = [[u64x8<S>; 2]; 2];

pub fn fits(maze: &Maze) -> bool {
    maze.size.rows <= 2 * LANES * MOST_GROUPS && words_per_row(maze.size.cols) <= 2
}

/// The answer for a maze that [`fits`].
pub fn answer(level: Level, maze: &Maze, budget: Budget) -> Result<Answer, BudgetExceeded> {
    let groups = maze.size.rows.div_ceil(2 * LANES);
    budget.admit(3 * groups, 4 * size_of::<[u64; LANES]>())?;
    Ok(dispatch!(level, simd => search(simd, maze, groups)))
}

/// Where a cell's bit is.
#[derive(Clone, Copy)]
struct Place {
    group: usize,
    lane: usize,
    cell: Cell,
}

impl Place {
    #[inline(always)]
    fn new(cell: Cell, groups: usize) -> Place {
        Place { group: cell.row() / 2 % groups, lane: cell.row() / 2 / groups, cell }
    }

    #[inline(always)]
    fn word<S: Simd>(self, groups: &mut [Group<S>]) -> &mut u64 {
        &mut groups[self.group][self.cell.row() % 2][self.cell.col() % 2][self.lane]
    }

    fn bit(self) -> u64 {
        1 << (self.cell.col() / 2)
    }
}

#[inline(always)]
fn search<S: Simd>(simd: S, maze: &Maze, groups: usize) -> Answer {
    let mut room = [[[[u64x8::splat(simd, 0); 2]; 2]; MOST_GROUPS]; 3];
    let [open, reached, earlier] = room.each_mut().map(|all| &mut all[..groups]);
    lay_out(maze, open);
    // At time 1 the robot has turned to face along its row, or has gone north.
    let north = Cell::new(maze.start.row().saturating_sub(1), maze.start.col());
    for place in [maze.start, north].map(|cell| Place::new(cell, groups)) {
        *place.word(reached) |= place.bit() & *place.word(open);
    }
    let (target, colour) = (Place::new(maze.target, groups), maze.start.row() + maze.start.col());
    let mut time = 1;
    while *target.word(reached) & target.bit() == 0 {
        if time % ROUND == 0 && !catch_up(simd, earlier, reached) {
            return None;
        }
        time += 1;
        // At even times, the cells of the start's colour are entered along their column.
        if (colour + time as usize).is_multiple_of(2) {
            step::<S, 0>(reached, open);
        } else {
            step::<S, 1>(reached, open);
        }
    }
    Some(time)
}

#[inline(always)]
fn lay_out<S: Simd>(maze: &Maze, open: &mut [Group<S>]) {
    let width = words_per_row(maze.size.cols);
    let mut rows = maze.open.chunks_exact(width);
    for lane in 0..LANES {
        for (words, row) in open.as_flattened_mut().iter_mut().zip(&mut rows) {
            (words[0][lane], words[1][lane]) = (row[0], row.get(1).copied().unwrap_or(0));
        }
    }
    for words in open.as_flattened_mut() {
        let (left, right) = (evens_then_odds(words[0]), evens_then_odds(words[1]));
        *words = [left & 0xffff_ffff | right << 32, left >> 32 | right & !0xffff_ffff];
    }
}

/// Gathers the even bits of each word in its low half, and the odd bits in its high half.
#[inline(always)]
fn evens_then_odds<S: Simd>(mut words: u64x8<S>) -> u64x8<S> {
    for run in [1, 2, 4, 8, 16] {
        // Of each four runs of bits, the second and the third change places.
        let seconds = (u128::from(u64::MAX) / ((1 << (4 * run)) - 1) * (((1 << run) - 1) << run)) as u64;
        let difference = (words ^ words >> run) & seconds;
        words ^= difference ^ difference << run;
    }
    words
}

/// Copies `reached` to `earlier`, and says whether they differed.
#[inline(always)]
fn catch_up<S: Simd>(simd: S, earlier: &mut [Group<S>], reached: &[Group<S>]) -> bool {
    let mut gained = u64x8::splat(simd, 0);
    for (earlier, reached) in earlier.as_flattened_mut().iter_mut().zip(reached.as_flattened()) {
        gained |= (earlier[0] ^ reached[0]) | (earlier[1] ^ reached[1]);
        *earlier = *reached;
    }
    gained.simd_eq(0).any_false()
}

/// One step. The cells whose row plus column has the parity `COLOUR` are entered along their column.
#[inline(always)]
fn step<S: Simd, const COLOUR: usize>(reached: &mut [Group<S>], open: &[Group<S>]) {
    let (same, other) = (COLOUR, 1 - COLOUR);
    let mut above = reached[reached.len() - 1][1][same].shift_elements_right::<1>(0);
    let below_last = reached[0][0][other].shift_elements_left::<1>(0);
    for (group, open) in open.iter().enumerate() {
        let [even, odd] = reached[group];
        let below = if let Some(next) = reached.get(group + 1) { next[0][other] } else { below_last };
        let after = &mut reached[group];
        after[0][same] = (even[same] | above | odd[same]) & open[0][same];
        after[1][other] = (odd[other] | even[other] | below) & open[1][other];
        after[0][other] = (even[other] | sideways(even[same], same)) & open[0][other];
        after[1][same] = (odd[same] | sideways(odd[other], other)) & open[1][same];
        above = odd[same];
    }
}

/// The cells on either side of `cells`, whose columns have the given parity. They are in the other plane.
#[inline(always)]
fn sideways<S: Simd>(cells: u64x8<S>, parity: usize) -> u64x8<S> {
    cells | if parity == 0 { cells >> 1 } else { cells << 1 }
}
