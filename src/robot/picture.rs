//! The robot's positions as coordinates.

use super::board::Maze;
use super::reference::Robot;
use crate::grid::{Cell, Direction};
use crate::puzzle::{Picture, Piece};

/// The robot's letter shows its heading.
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

impl Picture for Maze {
    fn terrain(&self, cell: Cell) -> char {
        match self.is_open(cell) {
            _ if cell == self.target => 'T',
            true => '.',
            false => '#',
        }
    }

    fn pieces(&self, robot: &Robot) -> Vec<Piece> {
        vec![Piece { letter: ARROWS[robot.heading as usize], at: robot.at }]
    }

    fn position(&self, pieces: &[Piece]) -> Option<Robot> {
        let &[Piece { letter, at }] = pieces else { return None };
        let heading = Direction::ALL[ARROWS.iter().position(|arrow| arrow.eq_ignore_ascii_case(&letter))?];
        (self.size.contains(at) && self.is_open(at)).then_some(Robot { at, heading })
    }
}
