//! Shortcuts for the Get the Nut solver that look only at the squirrel's own rolls. They give a lower bound on
//! the answer, and for most boards the exact answer, without a search over the other animals' moves. They work on
//! bit masks, so they handle all of the squirrel's possible cells at once.
//!
//! The bound holds because a mouse is the only animal that can help the squirrel to stop: a squirrel that arrives
//! in front of a pig is eaten. Imagine the board without the other animals. While a mouse lives, let the squirrel
//! stop in any cell, and otherwise only at a tree, the border or the nut. Every real roll of the squirrel is also
//! such an imagined roll, so the fewest imagined rolls to the nut are never more than the real ones.

use super::bitboard::{Animals, Terrain, around, blocked, shifted};
use crate::base::Direction;
use crate::model::Answer;

/// Where a lone squirrel may roll.
#[derive(Clone, Copy)]
pub struct Course {
    /// The cells that win.
    pub goal: u64,
    /// The cells that a roll may start in or cross.
    pub path: u64,
    /// A roll cannot end in front of one of these, unless it wins.
    free: u64,
}

impl Course {
    /// The course on a board without other animals. If `has_mice` is set, a roll may stop in any cell, because a
    /// mouse might be in the way there.
    #[inline(always)]
    pub fn empty(terrain: Terrain, has_mice: bool) -> Course {
        Course {
            goal: terrain.by_nut,
            path: terrain.open & !terrain.by_nut,
            free: if has_mice { 0 } else { terrain.open },
        }
    }

    /// The real course, while all the other animals stand still.
    #[inline(always)]
    pub fn among(terrain: Terrain, animals: Animals) -> Course {
        let free = terrain.open & !(animals.mice | animals.pigs);
        Course { free, ..Course::empty(terrain, false) }.without(!free | around(animals.pigs))
    }

    #[inline(always)]
    fn without(self, cells: u64) -> Course {
        Course { goal: self.goal & !cells, path: self.path & !cells, ..self }
    }

    /// `cells`, and those from which one roll ends in them.
    #[inline(always)]
    pub fn one_roll_before(self, cells: u64) -> u64 {
        let mut before = cells;
        for direction in Direction::ALL {
            let back = direction.turned(2);
            let ends = cells & (blocked(self.free, direction) | self.goal);
            // Extends the rolls backwards by 1, 2 and then 4 cells. `crossable` holds the cells that begin a
            // straight run of `reach` cells of the path.
            let (mut starts, mut crossable) = (ends, self.path & shifted(u64::MAX, back));
            for reach in [1, 2, 4] {
                let further = |cells: u64| match back {
                    Direction::Up => cells >> (8 * reach),
                    Direction::Right => cells << reach,
                    Direction::Down => cells << (8 * reach),
                    Direction::Left => cells >> reach,
                };
                starts |= further(starts) & crossable;
                crossable &= further(crossable);
            }
            before |= starts;
        }
        before
    }

    /// The fewest rolls from `cell` to the goal, if there are at most `most`.
    #[inline(always)]
    fn rolls_from(self, cell: u64, most: u32) -> Option<u32> {
        let mut reached = self.goal;
        for rolls in 1..most + 1 {
            let before = self.one_roll_before(reached);
            if before & cell != 0 {
                return Some(rolls);
            } else if before == reached {
                break;
            }
            reached = before;
        }
        None
    }

    /// The cells from which any number of rolls reach the goal.
    #[inline(always)]
    pub fn hopeful(self) -> u64 {
        let mut reached = self.goal;
        loop {
            match self.one_roll_before(reached) {
                before if before == reached => return reached,
                before => reached = before,
            }
        }
    }
}

/// A lower bound on the squirrel's own rolls in any plan, or `None` if nothing can win.
///
/// A pig is trapped if every open cell next to it is beside the nut, since any roll of it loses. The squirrel can
/// never enter the cells beside such a pig.
#[inline(always)]
pub fn fewest_rolls(terrain: Terrain, animals: Animals) -> Option<u32> {
    let course = Course::empty(terrain, animals.mice != 0);
    let trapped = animals.pigs & !around(course.path);
    course.without(around(trapped)).rolls_from(animals.squirrel, u64::BITS)
}

/// The answer, if it can be told without moving another animal.
///
/// A plan that moves another animal is at least one longer than [`fewest_rolls`]. So if the squirrel alone
/// needs no more than that, nothing is shorter.
#[inline(always)]
pub fn answer(terrain: Terrain, animals: Animals) -> Option<Answer> {
    let Some(fewest) = fewest_rolls(terrain, animals) else { return Some(None) };
    Course::among(terrain, animals).rolls_from(animals.squirrel, fewest + 1).map(Some)
}
