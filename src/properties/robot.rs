//! Property checks for the internals of the fast I, Robot engine. Each of its searches and its direct-route
//! shortcut is compared with the reference on its own, whether or not the engine would choose it for the maze.

use super::{FastPaths, at_each_level};
use crate::base::{Budget, Direction};
use crate::model::Answer;
use crate::puzzles::robot::board::Maze;
use crate::puzzles::robot::fast::{Scratch, direct, lattice};
use crate::puzzles::robot::reference::Robot;
use crate::solve::{Engine, Search};
use std::cell::RefCell;

pub fn by_reference(maze: &Maze) -> Answer {
    Search::new().engine(Engine::Reference).answer(maze).expect("the default budget is ample")
}

impl FastPaths for Maze {
    fn searches() -> &'static std::thread::LocalKey<RefCell<Vec<Search<Maze>>>> {
        thread_local!(static SEARCHES: RefCell<Vec<Search<Maze>>> = at_each_level());
        &SEARCHES
    }

    fn check_each_path(&self, scratch: &mut Scratch, answer: Answer) {
        assert_eq!(scratch.wave.answer(self, Budget::default()), Ok(answer), "the wave differs{self:?}");
        assert_eq!(
            scratch.corridors.answer(self, Budget::default()),
            Ok(answer),
            "the corridors differ{self:?}"
        );
        if lattice::fits(self) {
            let found = lattice::answer(scratch.level, self, Budget::default());
            assert_eq!(found, Ok(answer), "the lattice differs{self:?}");
        }
        assert!(
            direct(self).is_none_or(|direct| Some(direct) == answer),
            "the direct route is not shortest{self:?}"
        );
    }

    /// The fast engine cannot play a single move. So it is checked on the maze whose target is the robot's cell
    /// and, if the robot faces north, on the maze that starts in that cell.
    fn check_position(&self, scratch: &mut Scratch, robot: &Robot, moves_made: usize) {
        if let Some(so_far) = Maze::new(self.size, self.start, robot.at, |cell| self.is_open(cell)) {
            let answer = by_reference(&so_far);
            assert!(
                answer.is_some_and(|answer| answer as usize <= moves_made),
                "a play beats the answer{so_far:?}"
            );
            so_far.check_each_path(scratch, answer);
        }
        if robot.heading == Direction::Up && self.size.area() <= 1200 {
            let rest = Maze { start: robot.at, ..self.clone() };
            rest.check_each_path(scratch, by_reference(&rest));
        }
    }
}

/// Checks the direct-route shortcut: it always applies to a maze without walls, and any answer that it gives is right.
pub fn a_direct_route_is_shortest(maze: &Maze) {
    let open = Maze::new(maze.size, maze.start, maze.target, |_| true).expect("the ends differ");
    assert_eq!(direct(&open), by_reference(&open), "{open:?}");
    assert!(direct(maze).is_none_or(|direct| Some(direct) == by_reference(maze)), "{maze:?}");
}
