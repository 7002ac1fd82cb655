//! Single instructions for the conformance set: the robot in every cell of small mazes, facing every way.

use crate::base::{Cell, Direction, Size};
use crate::puzzles::robot::board::{Instruction, Maze};
use crate::puzzles::robot::parse::CONTEST_SIDE;
use crate::puzzles::robot::reference::Robot;

pub fn scenes() -> impl Iterator<Item = (Maze, Robot, Instruction)> {
    small().into_iter().chain(strips()).flat_map(|maze| {
        let robots = Direction::ALL.map(|heading| Robot { at: maze.start, heading });
        let moves = robots.into_iter().flat_map(|robot| Instruction::ALL.map(|chosen| (robot, chosen)));
        moves.map(move |(robot, chosen)| (maze.clone(), robot, chosen))
    })
}

/// Every maze of at most 12 cells and 4 a side that has at most one wall.
fn small() -> Vec<Maze> {
    let sizes = (1..=4).flat_map(|rows| (1..=4).map(move |cols| Size { rows, cols }));
    let mut mazes = Vec::new();
    for size in sizes.filter(|size| size.area() <= 12) {
        for (start, target) in size.cells().flat_map(|start| size.cells().map(move |target| (start, target)))
        {
            // A wall on the start is no wall.
            let walls = size.cells().filter(|&wall| wall != target);
            mazes.extend(walls.filter_map(|wall| Maze::new(size, start, target, |cell| cell != wall)));
        }
    }
    mazes
}

/// A row and a column of the full length, with the robot round the 64th cell and at the far end.
fn strips() -> impl Iterator<Item = Maze> {
    let sizes = [Size { rows: 1, cols: CONTEST_SIDE }, Size { rows: CONTEST_SIDE, cols: 1 }];
    let places = sizes.into_iter().flat_map(|size| [63, 64, CONTEST_SIDE - 2].map(|index| (size, index)));
    places.filter_map(|(size, index)| Maze::new(size, size.cell(index), Cell::new(0, 0), |_| true))
}
