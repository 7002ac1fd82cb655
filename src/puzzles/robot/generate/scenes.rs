//! Builds small mazes that each test one instruction, from which `export --format steps` picks its tests for
//! other people's simulators. The robot is put in every cell, facing every way, and is given each instruction.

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

/// Every maze with at most 12 cells, at most 4 cells on a side, and at most one wall.
fn small() -> Vec<Maze> {
    let sizes = (1..=4).flat_map(|rows| (1..=4).map(move |cols| Size { rows, cols }));
    let mut mazes = Vec::new();
    for size in sizes.filter(|size| size.area() <= 12) {
        for (start, target) in size.cells().flat_map(|start| size.cells().map(move |target| (start, target)))
        {
            // The start is always open, so choosing it as the wall gives the maze without walls.
            let walls = size.cells().filter(|&wall| wall != target);
            mazes.extend(walls.filter_map(|wall| Maze::new(size, start, target, |cell| cell != wall)));
        }
    }
    mazes
}

/// Mazes of one row or one column of the full length. The robot is near the far end, or on either side of the
/// boundary after the 64th cell.
fn strips() -> impl Iterator<Item = Maze> {
    let sizes = [Size { rows: 1, cols: CONTEST_SIDE }, Size { rows: CONTEST_SIDE, cols: 1 }];
    let places = sizes.into_iter().flat_map(|size| [63, 64, CONTEST_SIDE - 2].map(|index| (size, index)));
    places.filter_map(|(size, index)| Maze::new(size, size.cell(index), Cell::new(0, 0), |_| true))
}
