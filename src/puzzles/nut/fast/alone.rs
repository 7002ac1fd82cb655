//! What the squirrel can do by its own rolls, for all of its cells at once. These are the prunings.
//!
//! Only a mouse can help the squirrel to stop: to arrive in front of a pig is to be eaten. So each real roll
//! of the squirrel is also a roll on the empty terrain, to any cell while a mouse lives, and otherwise to a
//! tree, the border or the nut. Counting such rolls back from the nut bounds the real ones from below.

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
    /// The empty terrain, for a squirrel with or without mice to stop at.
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
            // The reach doubles each time. `crossable` are the cells from which so long a reach is all path.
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
/// A pig with no resting cell beside it cannot move without taking the nut, so it guards its cells for ever.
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
