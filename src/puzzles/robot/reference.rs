//! The reference simulator for I, Robot, which plays one instruction exactly as `spec/robot.md` describes it.
//! Each branch names its rule. It is kept simple because the fast engine and all plans are checked against it.

use super::board::{Instruction, Maze};
use super::rules::*;
use crate::base::{Cell, Direction};
use crate::model::{Played, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Robot {
    pub at: Cell,
    pub heading: Direction,
}

pub fn start(maze: &Maze) -> Robot {
    Robot { at: maze.start, heading: Direction::Up }
}

pub fn play(maze: &Maze, robot: Robot, instruction: Instruction) -> Played<Robot> {
    let (robot, rule) = match instruction {
        Instruction::Left => (Robot { heading: robot.heading.turned(3), ..robot }, TURN_LEFT),
        Instruction::Right => (Robot { heading: robot.heading.turned(1), ..robot }, TURN_RIGHT),
        Instruction::Go => match maze.size.step(robot.at, robot.heading) {
            Some(at) if maze.is_open(at) => (Robot { at, ..robot }, GO_ONE_CELL),
            Some(_) => (robot, WALL_BLOCKS),
            None => (robot, BORDER_BLOCKS),
        },
    };
    let status = if robot.at == maze.target { Status::Won } else { Status::Playing };
    Played { position: robot, status, rule, at: robot.at }
}
