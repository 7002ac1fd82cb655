//! What can be said of a maze, and of one step of the robot: any turns, and then a GO.

use crate::base::{Direction, Size};
use crate::puzzles::robot::board::{Instruction, Maze};
use crate::puzzles::robot::reference::{self, Robot};

pub const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

pub fn of(maze: &Maze, before: Robot, moves: &[Instruction]) -> Vec<String> {
    let after = moves.iter().fold(before, |robot, &chosen| reference::play(maze, robot, chosen).position);
    let (size @ Size { rows, cols }, quarters) =
        (maze.size, (4 + after.heading as usize - before.heading as usize) % 4);
    let mut facts = vec![
        format!("the robot {}", ["goes straight on", "turns right", "turns round", "turns left"][quarters]),
        format!("the step goes {}", HEADINGS[after.heading as usize]),
        format!("the robot faces {} before the step", HEADINGS[before.heading as usize]),
    ];
    let is_open_ahead = size.step(before.at, before.heading).is_some_and(|cell| maze.is_open(cell));
    let others = [
        (quarters > 0, "the robot turns"),
        (quarters > 0 && is_open_ahead, "it turns although the cell ahead is open"),
        (quarters > 0 && !is_open_ahead, "it turns in front of a wall or the border"),
        (before.at == maze.start, "it steps off the start"),
        (before.at != maze.start, "it has left the start"),
        (after.at.row() >= cols, "it enters a row whose number is above the number of columns"),
        (after.at.col() >= rows, "it enters a column whose number is above the number of rows"),
    ];
    facts.extend(holding(others).chain(of_size(size)));
    for side in Direction::ALL {
        for (cell, verb) in [(before.at, "starts"), (after.at, "ends")] {
            facts.extend(
                size.step(cell, side).is_none().then(|| format!("the step {verb} in {}", side.rim())),
            );
        }
    }
    facts
}

pub fn of_board(&Maze { size, start, target, .. }: &Maze) -> Vec<String> {
    let mut facts = Vec::from_iter(of_size(size).chain(holding([
        (target.row() < start.row(), "T is further north than S"),
        (target.col() > start.col(), "T is further east than S"),
        (target.row() > start.row(), "T is further south than S"),
        (target.col() < start.col(), "T is further west than S"),
        (target.row() == start.row(), "S and T share a row"),
        (target.col() == start.col(), "S and T share a column"),
    ])));
    for (cell, letter) in [(start, 'S'), (target, 'T')] {
        facts.extend(size.rims(cell).map(|rim| format!("{letter} is in {rim}")));
    }
    facts
}

fn of_size(Size { rows, cols }: Size) -> impl Iterator<Item = String> {
    holding([
        (rows > cols, "the maze has more rows than columns"),
        (cols > rows, "the maze has more columns than rows"),
        (rows != cols, "the maze is not square"),
        (rows == 1, "the maze has one row"),
        (cols == 1, "the maze has one column"),
    ])
}

fn holding<const N: usize>(facts: [(bool, &'static str); N]) -> impl Iterator<Item = String> {
    facts.into_iter().filter(|&(holds, _)| holds).map(|(_, fact)| fact.into())
}
