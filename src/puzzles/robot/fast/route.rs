//! Rebuilds the list of instructions after a search of an I, Robot maze. It walks back from the target to the
//! start, using the heading in which the search first entered each cell.

use crate::base::{Cell, Direction};
use crate::puzzles::robot::board::Instruction::{self, Go, Left, Right};
use crate::puzzles::robot::board::Maze;

/// `entered` takes a cell of the route and the heading in which the route leaves it, and returns the heading in
/// which the route entered it.
#[inline(always)]
pub fn back_from_target(maze: &Maze, entered: impl Fn(Cell, Direction) -> Direction) -> Vec<Instruction> {
    let (mut plan, mut at) = (Vec::new(), maze.target);
    let mut heading = entered(at, Direction::Up);
    while at != maze.start {
        at = maze.size.step(at, heading.turned(2)).expect("the robot came from inside the maze");
        let before = if at == maze.start { Direction::Up } else { entered(at, heading) };
        plan.push(Go);
        match (heading as usize + 4 - before as usize) % 4 {
            0 => {}
            1 => plan.push(Right),
            2 => plan.extend([Right, Right]),
            _ => plan.push(Left),
        }
        heading = before;
    }
    plan.reverse();
    plan
}
