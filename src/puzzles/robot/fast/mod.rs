//! The fast engine for I, Robot: the optimised solver, which chooses the cheapest of four methods for a maze.
//!
//! - [`direct`] needs no search. It gives the answer if an L-shaped route, which nothing can beat, is free of walls.
//! - [`corridors`] is for a maze of corridors, where a search has a frontier of only a few cells. It jumps from
//!   junction to junction by bit scans.
//! - [`wave`] is for any other maze, where the frontier is wide. It advances 256 cells at a time.
//! - [`lattice`] replaces `wave` for a maze of contest size when no plan is needed. It advances the whole maze at
//!   each step.
//!
//! `corridors` and `wave` give the same plan: where two first arrivals tie, north beats south and east beats west.
//!
//! All the searches rest on one fact: **only the first arrival in a cell matters**. Take the sum of the row, the
//! column, and 1 if the robot faces along a row. Every instruction that does something flips the parity of that
//! sum, so two arrivals in a cell at the same time face along the same axis. An arrival along the other axis is
//! at least one instruction later, and gains nothing over turning. An arrival from the opposite side gains only
//! the way back to a cell that was reached two instructions earlier.

pub mod corridors;
mod count;
pub mod lattice;
mod lines;
mod route;
pub mod wave;

use super::board::{Instruction, Maze, words_per_row};
use crate::base::{Budget, BudgetExceeded, Cell};
use crate::model::{Answer, Fast, Measure};
use corridors::Corridors;
use fearless_simd::{Level, dispatch};
use wave::Wave;

pub use count::frontier;

pub struct Scratch {
    pub level: Level,
    pub wave: Wave,
    pub corridors: Corridors,
}

/// The answer, if the best conceivable route is free of walls.
///
/// Any route needs a GO for each row and each column between the start and the target, a turn to face along a row
/// if their columns differ, and two turns in all to face south. One L-shaped route takes no more than that: north
/// first if the target lies north, and otherwise along the row first.
pub fn direct(maze: &Maze) -> Answer {
    let (start, target) = (maze.start, maze.target);
    let between = |one: usize, other: usize| one.min(other)..=one.max(other);
    let (row, col) =
        if target.row() < start.row() { (target.row(), start.col()) } else { (start.row(), target.col()) };
    let open = between(start.row(), target.row()).all(|row| maze.is_open(Cell::new(row, col)))
        && between(start.col(), target.col()).all(|col| maze.is_open(Cell::new(row, col)));
    let turns = if target.row() > start.row() { 2 } else { usize::from(target.col() != start.col()) };
    open.then(|| (start.row().abs_diff(target.row()) + start.col().abs_diff(target.col()) + turns) as u32)
}

/// Whether few open cells are junctions, judging by a sample of the rows. A wrong guess costs only speed.
#[inline(always)]
fn is_mostly_corridors(maze: &Maze) -> bool {
    let width = words_per_row(maze.size.cols);
    let (mut open, mut junctions) = (0, 0);
    for rows in maze.open.windows(3 * width).step_by(7 * width) {
        for word in 0..width {
            let (above, here, below) = (rows[word], rows[width + word], rows[2 * width + word]);
            let (left, right) = (here << 1, here >> 1);
            open += here.count_ones();
            junctions +=
                (here & (above & below & (left | right) | left & right & (above | below))).count_ones();
        }
    }
    junctions < open / 8
}

impl From<Level> for Scratch {
    fn from(level: Level) -> Scratch {
        Scratch { level, wave: Wave::new(level), corridors: Corridors::new(level) }
    }
}

impl Fast for Maze {
    type Scratch = Scratch;

    fn fast_answer(&self, scratch: &mut Scratch, budget: Budget) -> Result<Answer, BudgetExceeded> {
        if let Some(answer) = direct(self) {
            Ok(Some(answer))
        } else if dispatch!(scratch.level, _ => is_mostly_corridors(self)) {
            scratch.corridors.answer(self, budget)
        } else if lattice::fits(self) {
            lattice::answer(scratch.level, self, budget)
        } else {
            scratch.wave.answer(self, budget)
        }
    }

    fn fast_plan(
        &self,
        scratch: &mut Scratch,
        budget: Budget,
    ) -> Result<Option<Vec<Instruction>>, BudgetExceeded> {
        if dispatch!(scratch.level, _ => is_mostly_corridors(self)) {
            scratch.corridors.plan(self, budget)
        } else {
            scratch.wave.plan(self, budget)
        }
    }

    fn measure(&self, _: &mut Scratch, most: usize) -> Option<Measure> {
        count::positions(self, most)
    }
}
