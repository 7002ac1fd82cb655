//! Proposes candidate mazes for the `hunt` command, which searches for the hardest I, Robot board. Each candidate
//! flips a few cells of the last one, mostly near a border.
//!
//! A diagonal staircase costs two instructions a cell and needs walls on only a third of the grid, so the mazes with
//! the longest answers are made of staircases. The hunt only has to find how best to join them at the borders.

use super::sketch::Sketch;
use crate::base::{Cell, Dice, Size};
use crate::model::{Goal, Hunt};
use crate::puzzles::robot::board::Maze;
use crate::puzzles::robot::parse::CONTEST_SIDE as SIDE;

/// How far in from a border most changes are made.
const RIM: usize = 5;

pub const HUNT: Hunt<Maze> = Hunt {
    slack: 0.00004,
    patience: 3_000_000,
    first_guess: Maze::first_guess,
    guesser: |_, _| Box::new(Maze::next_guess),
};

impl Maze {
    fn first_guess(dice: &mut dyn Dice, goal: Goal) -> Option<Maze> {
        let size = Size { rows: SIDE, cols: SIDE };
        let sketch = if goal == Goal::Moves {
            Sketch::stairs(size, dice.below(6))
        } else {
            Sketch::scattered(size, dice, 0)
        };
        let (first, last) = sketch.far_ends()?;
        sketch.maze(first, last)
    }

    fn next_guess(&self, dice: &mut dyn Dice) -> Option<Maze> {
        let mut near =
            |cell: Cell| self.size.shifted(cell, (dice.below(3) as isize - 1, dice.below(3) as isize - 1));
        let mut maze = self.clone();
        let (start, target) = (near(self.start)?, near(self.target)?);
        match dice.below(200) {
            0 => maze.start = start,
            1 => maze.target = target,
            _ => {}
        }
        let mut place = [dice.below(self.size.rows), dice.below(self.size.cols)];
        if !dice.one_in(10) {
            let (axis, inset) = (dice.below(2), dice.below(RIM));
            let last = [self.size.rows, self.size.cols][axis] - 1;
            place[axis] = if dice.one_in(2) { inset.min(last) } else { last.saturating_sub(inset) };
        }
        let mut cell = Cell::new(place[0], place[1]);
        for _ in 0..dice.between(1, 4) {
            maze.flip(cell);
            cell = self.size.shifted(cell, (dice.below(3) as isize - 1, dice.below(3) as isize - 1))?;
        }
        (maze.start != maze.target && maze.is_open(maze.start) && maze.is_open(maze.target)).then_some(maze)
    }
}
