//! Solves an I, Robot maze of any size by a breadth-first search that keeps one bit for each cell, and advances
//! many cells with each SIMD instruction.
//!
//! Headings need not be stored. Colour the cells like a chessboard: at any time, a robot on one colour can only
//! be facing along a row, and a robot on the other colour along a column. The colours swap roles with every
//! instruction. So one bit says that a cell has been reached, and a step spreads the bits of one colour sideways
//! and the rest up and down.
//!
//! The maze is cut into tiles of 16 x 16 cells, one vector each. Only *live* tiles are stepped: those that the
//! frontier can touch within the next eight steps.

use super::route;
use crate::base::{Budget, BudgetExceeded, Cell, Direction};
use crate::model::Answer;
use crate::puzzles::robot::board::{Instruction, Maze, words_per_row};
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x32, u16x16};

const SIDE: usize = 16;
/// The number of steps between two choices of the live tiles. In that time the frontier moves at most half a tile.
const ROUND: u32 = 8;
/// The value in `listed` for a tile that must never be live, because it is outside the maze or has no cell left
/// to reach.
const NEVER: u32 = u32::MAX;

/// Tiles are stored by columns, with a frame of empty ones; each is 16 rows of 16 bits.
pub struct Wave {
    level: Level,
    /// Tiles in a column, frame included.
    height: usize,
    open: Vec<u16>,
    /// The reached cells at odd and at even times.
    reached: [Vec<u16>; 2],
    /// Only for a plan: how each cell was first entered.
    entries: Entries,
    /// For each tile, the time at which it was last made live.
    listed: Vec<u32>,
    live: Vec<usize>,
    /// For each live tile, the half rows in which it gained cells in the last two steps.
    gains: Vec<(usize, u32)>,
}

/// Two bits for each cell, laid out as the tiles are.
#[derive(Default)]
struct Entries {
    along_column: Vec<u16>,
    /// Heading north if along a column, and otherwise east.
    north_or_east: Vec<u16>,
}

impl Wave {
    pub fn new(level: Level) -> Wave {
        let (open, reached, entries, listed, live, gains) = Default::default();
        Wave { level, height: 0, open, reached, entries, listed, live, gains }
    }

    pub fn answer(&mut self, maze: &Maze, budget: Budget) -> Result<Answer, BudgetExceeded> {
        self.search::<false>(maze, budget)
    }

    pub fn plan(&mut self, maze: &Maze, budget: Budget) -> Result<Option<Vec<Instruction>>, BudgetExceeded> {
        let answer = self.search::<true>(maze, budget)?;
        let entered = |cell, _| {
            let (row, bit) = self.place(cell);
            match (self.entries.along_column[row] & bit != 0, self.entries.north_or_east[row] & bit != 0) {
                (true, true) => Direction::Up,
                (true, false) => Direction::Down,
                (false, true) => Direction::Right,
                (false, false) => Direction::Left,
            }
        };
        Ok(answer.map(|_| route::back_from_target(maze, entered)))
    }

    fn search<const PLAN: bool>(&mut self, maze: &Maze, budget: Budget) -> Result<Answer, BudgetExceeded> {
        self.height = maze.size.rows.div_ceil(SIDE) + 2;
        let tiles = self.height * (maze.size.cols.div_ceil(SIDE) + 2);
        budget.admit(tiles, if PLAN { 192 } else { 128 })?;
        if PLAN {
            // `spread` does not make the first step, so record it here. A first step can only go north.
            let (start, bit) = self.place(maze.start);
            for plane in [&mut self.entries.along_column, &mut self.entries.north_or_east] {
                plane.clear();
                plane.resize(tiles * SIDE, 0);
                plane[start - 1] = bit;
            }
        }
        Ok(dispatch!(self.level, simd => {
            self.lay_out(maze, tiles);
            self.run::<_, PLAN>(simd, maze)
        }))
    }

    /// The index of the tile row that holds `cell`, and the cell's bit in that row.
    fn place(&self, cell: Cell) -> (usize, u16) {
        (((cell.col() / SIDE + 1) * self.height + 1) * SIDE + cell.row(), 1 << (cell.col() % SIDE))
    }

    #[inline(always)]
    fn lay_out(&mut self, maze: &Maze, tiles: usize) {
        let [odd, even] = &mut self.reached;
        for plane in [&mut self.open, odd, even] {
            plane.clear();
            plane.resize(tiles * SIDE, 0);
        }
        self.listed.clear();
        self.listed.resize(tiles, NEVER);
        let width = words_per_row(maze.size.cols);
        for col in (0..maze.size.cols).step_by(SIDE) {
            let (top, _) = self.place(Cell::new(0, col));
            for (strip, words) in self.open[top..].iter_mut().zip(maze.open.chunks_exact(width)) {
                *strip = (words[col / 64] >> (col % 64)) as u16;
            }
            self.listed[top / SIDE..][..self.height - 2].fill(0);
        }
    }

    #[inline(always)]
    fn run<S: Simd, const PLAN: bool>(&mut self, simd: S, maze: &Maze) -> Answer {
        // At time 1 the robot has turned to face along its row, or has gone north.
        let ((start, start_bit), (target, target_bit)) = (self.place(maze.start), self.place(maze.target));
        self.reached[0][start] = start_bit;
        self.reached[0][start - 1] = start_bit & self.open[start - 1];
        self.gains.clear();
        self.gains.push((start / SIDE, u32::MAX));
        let colour = maze.start.row() + maze.start.col();
        let starts_colour = u16x16::from_fn(simd, |row| 0x5555 << ((row + colour) % 2));
        let mut time = 1;
        while self.choose_live_tiles(time) {
            let [odd, even] = &mut self.reached;
            let (odd, even, open, column) = (&mut odd[..], &mut even[..], &self.open[..], self.height * SIDE);
            let entries = &mut self.entries;
            for pair in 1..=ROUND / 2 {
                if odd[target] & target_bit != 0 {
                    return Some(time);
                }
                for &tile in &self.live {
                    spread(odd, open, tile * SIDE, column, starts_colour, PLAN.then_some(entries))
                        .store_slice(&mut even[tile * SIDE..][..SIDE]);
                }
                if even[target] & target_bit != 0 {
                    return Some(time + 1);
                }
                for &tile in &self.live {
                    let rows = tile * SIDE..tile * SIDE + SIDE;
                    let after =
                        spread(even, open, rows.start, column, !starts_colour, PLAN.then_some(entries));
                    if pair == ROUND / 2 {
                        // A cell spreads along one axis and then the other, so the frontier is two steps deep.
                        let gained: u8x32<S> =
                            (after ^ u16x16::from_slice(simd, &odd[rows.clone()])).bitcast();
                        self.gains.push((tile, !gained.simd_eq(0).to_bitmask() as u32));
                    }
                    after.store_slice(&mut odd[rows]);
                }
                time += 2;
            }
            if odd[target] & target_bit != 0 {
                return Some(time);
            }
            for &tile in &self.live {
                let rows = tile * SIDE..tile * SIDE + SIDE;
                even[rows.clone()].copy_from_slice(&odd[rows.clone()]);
                let full = odd[rows.clone()] == open[rows];
                self.listed[tile] |= NEVER * u32::from(full);
            }
        }
        None
    }

    /// Makes live every tile that lies within half a tile of the frontier. Returns whether any tile is live.
    #[inline(always)]
    fn choose_live_tiles(&mut self, time: u32) -> bool {
        const LEFT: u32 = 0x5555_5555;
        const TOP: u32 = 0xffff;
        self.live.resize(9 * self.gains.len(), 0);
        let mut count = 0;
        for (tile, gained) in self.gains.drain(..) {
            for (column, half) in [(tile - self.height, LEFT), (tile, u32::MAX), (tile + self.height, !LEFT)]
            {
                for (tile, rows) in [(column - 1, TOP), (column, u32::MAX), (column + 1, !TOP)] {
                    let wanted = (gained & half & rows != 0) & (self.listed[tile] < time);
                    self.listed[tile] = std::hint::select_unpredictable(wanted, time, self.listed[tile]);
                    self.live[count] = tile;
                    count += usize::from(wanted);
                }
            }
        }
        self.live.truncate(count);
        count > 0
    }
}

/// One step of the tile whose first row is `top`. Cells in `from_column` are entered from above or below,
/// and the others from the side.
#[inline(always)]
fn spread<S: Simd>(
    reached: &[u16],
    open: &[u16],
    top: usize,
    column: usize,
    from_column: u16x16<S>,
    entries: Option<&mut Entries>,
) -> u16x16<S> {
    let load =
        |plane: &[u16], first: usize| u16x16::from_slice(from_column.simd, &plane[first..first + SIDE]);
    let around = &reached[top - column..top + column + SIDE];
    let here = load(around, column);
    let (from_above, from_below) = (load(around, column - 1), load(around, column + 1));
    let (from_left, from_right) =
        (here << 1 | load(around, 0) >> 15, here >> 1 | load(around, 2 * column) << 15);
    let entered =
        ((from_above | from_below) & from_column | (from_left | from_right) & !from_column) & load(open, top);
    if let Some(Entries { along_column, north_or_east }) = entries {
        let onwards = from_below & from_column | from_left & !from_column;
        for (plane, bits) in [(along_column, from_column), (north_or_east, onwards)] {
            (load(plane, top) | bits & entered & !here).store_slice(&mut plane[top..top + SIDE]);
        }
    }
    here | entered
}
