//! The insides of the fast engine, checked against the reference.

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

    /// The fast engine makes no single moves. So it is asked for the way to where the robot has got, and,
    /// whenever the robot faces north, for the way on from there.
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

/// The pruning by a direct route: with no walls there always is one, and any that is found is shortest.
pub fn a_direct_route_is_shortest(maze: &Maze) {
    let open = Maze::new(maze.size, maze.start, maze.target, |_| true).expect("the ends differ");
    assert_eq!(direct(&open), by_reference(&open), "{open:?}");
    assert!(direct(maze).is_none_or(|direct| Some(direct) == by_reference(maze)), "{maze:?}");
}
