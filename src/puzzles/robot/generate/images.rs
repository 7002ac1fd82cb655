//! Lists the ways to pad a maze with walls or mirror it without changing its answer. Such copies add variety to
//! the generated cases, and expose a solver that treats one direction or border differently from the others. The
//! robot starts facing north, so only the left-to-right mirror keeps the answer.

use crate::base::{Cell, Dice, Direction, Size};
use crate::model::Image;
use crate::puzzles::robot::board::Maze;
use crate::puzzles::robot::parse::CONTEST_SIDE;

pub const IMAGES: &[Image<Maze>] = &[
    Image::change("with a row of walls added at the top", |maze| walled(maze, Direction::Up), margin),
    Image::change("with a column of walls added on the left", |maze| walled(maze, Direction::Left), margin),
    Image::change("with a row of walls added at the bottom", |maze| walled(maze, Direction::Down), margin),
    Image::change("with a column of walls added on the right", |maze| walled(maze, Direction::Right), margin),
    Image::mirror("mirrored left to right", |maze| {
        let flip = |cell: Cell| Cell::new(cell.row(), maze.size.cols - 1 - cell.col());
        Maze::new(maze.size, flip(maze.start), flip(maze.target), |cell| maze.is_open(flip(cell)))
    }),
];

fn margin(dice: &mut dyn Dice) -> usize {
    if dice.one_in(4) { dice.between(1, 2) } else { 0 }
}

/// The maze with a line of walls added on one side. `None` if it would be larger than the statement allows.
fn walled(maze: &Maze, side: Direction) -> Option<Maze> {
    let (down, right) = side.offset();
    let size =
        Size { rows: maze.size.rows + down.unsigned_abs(), cols: maze.size.cols + right.unsigned_abs() };
    (if down == 0 { size.cols } else { size.rows } <= CONTEST_SIDE).then_some(())?;
    let back = (down.min(0), right.min(0));
    let moved =
        |cell: Cell| Cell::new(cell.row() + back.0.unsigned_abs(), cell.col() + back.1.unsigned_abs());
    let is_open = |cell| maze.size.shifted(cell, back).is_some_and(|cell| maze.is_open(cell));
    Maze::new(size, moved(maze.start), moved(maze.target), is_open)
}
