//! The fastest search for the answer to a Get the Nut board. It takes only boards within the statement's size
//! limits on which no mouse starts beside a pig. A position then fits in a 25-bit key, and the visited set,
//! [`Seen`], has a bit for each key and needs no hashing.
//!
//! As in A*, positions are taken in order of *cost*: the moves made, plus a lower bound on the moves left. A roll
//! of a mouse or a pig adds one to the cost, and a roll of the squirrel adds zero, one or two.

use super::alone::Course;
use super::bitboard::{Animals, Terrain};
use super::lanes::{LANES, Positions, SQUIRREL, look_up};
use super::numbering::{Numbering, Table};
use super::seen::{Keys, Seen};
use crate::model::Measure;
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x32};

/// Four bytes for a key in the queue, and a margin for the waiting lists.
pub const BYTES_PER_POSITION: usize = 8;
/// The mice and pigs are rolled in this many positions before the squirrel is rolled in the results. A larger
/// batch would waste work before a win, and a smaller one would leave vectors half empty.
const BATCH: usize = 4 * LANES;

#[derive(Clone, Copy, PartialEq)]
pub enum Guide {
    LowerBound,
    /// Plain breadth-first order and whole levels, for counting positions.
    None,
}

pub struct Dense {
    pub level: Level,
    seen: Seen,
    /// Keys that are not yet visited, listed by their cost modulo 4. A key is not marked as seen until the search
    /// reaches its cost, because a cheaper way to it may still turn up.
    waiting: [Keys; 4],
}

/// What stays the same through one search.
struct Setting {
    numbering: Numbering,
    guide: Guide,
    bounds: Table,
    /// Non-zero for the cells from which the squirrel might still win when no mouse is left. A position with no
    /// mouse and the squirrel in any other cell is dropped.
    hopeful: Table,
    /// The lowest slot with a mouse or a pig.
    first_other: usize,
    pigs: usize,
}

impl Setting {
    #[inline(always)]
    fn new<S: Simd>(simd: S, terrain: Terrain, animals: Animals, guide: Guide) -> Setting {
        let numbering = Numbering::new(terrain);
        let (bounds, hopeful) = match guide {
            Guide::LowerBound => (
                numbering.lower_bounds(simd, terrain),
                numbering.marks(simd, Course::empty(terrain, false).hopeful()),
            ),
            Guide::None => ([1; 32], [1; 32]),
        };
        let first_other = 5 - (animals.mice | animals.pigs).count_ones() as usize;
        Setting { numbering, guide, bounds, hopeful, first_other, pigs: animals.pigs.count_ones() as usize }
    }

    #[inline(always)]
    fn is_hopeful<S: Simd>(&self, squirrels: u8x32<S>) -> u32 {
        !look_up(&self.hopeful, squirrels).simd_eq(0).to_bitmask() as u32
    }
}

impl From<Level> for Dense {
    fn from(level: Level) -> Dense {
        Dense { level, seen: Seen::default(), waiting: Default::default() }
    }
}

impl Dense {
    /// Searches a board that [`Numbering::fits`], until `admit` refuses the number of positions stored.
    pub fn search<E>(
        &mut self,
        terrain: Terrain,
        animals: Animals,
        guide: Guide,
        admit: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Measure, E> {
        let answer = self.answer(terrain, animals, guide, &|count| admit(count).is_ok());
        let positions = self.seen.clear(animals.pigs.count_ones() as usize);
        self.waiting.iter_mut().for_each(|keys| keys.count = 0);
        admit(positions).map(|()| Measure { answer, positions })
    }

    /// Runs the search. The result is meaningless if `has_room` refuses the final number of positions.
    fn answer(
        &mut self,
        terrain: Terrain,
        animals: Animals,
        guide: Guide,
        has_room: &dyn Fn(usize) -> bool,
    ) -> Option<u32> {
        dispatch!(self.level, simd => {
            let setting = Setting::new(simd, terrain, animals, guide);
            self.run(simd, &setting, setting.numbering.key(animals), has_room)
        })
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        setting: &Setting,
        start: u32,
        has_room: &dyn Fn(usize) -> bool,
    ) -> Option<u32> {
        let mut cost = usize::from(setting.bounds[start as usize % 32]);
        self.waiting[cost % 4].push(start);
        // Indexes into the list of seen keys. The squirrel has been rolled in every position before the first
        // index, and the other animals in every position before the second.
        let (mut squirrels_done, mut others_done) = (0, 0);
        while has_room(self.seen.keys.count) {
            let cheaper = self.seen.keys.count;
            while others_done < cheaper || self.waiting[cost % 4].count > 0 {
                let batch_end = cheaper.min(others_done + BATCH);
                for first in (others_done..batch_end).step_by(LANES) {
                    let (keys, used) = self.seen.keys.vector(first, batch_end);
                    roll_others(simd, keys, used, setting, &mut self.waiting[cost % 4]);
                }
                others_done = batch_end;
                self.seen.visit(simd, &mut self.waiting[cost % 4], setting.pigs);
                let ready = match self.seen.keys.count {
                    count if others_done == cheaper => count,
                    count if setting.guide == Guide::LowerBound => count - (count - squirrels_done) % LANES,
                    _ => squirrels_done,
                };
                for first in (squirrels_done..ready).step_by(LANES) {
                    let (keys, used) = self.seen.keys.vector(first, ready);
                    let positions = Positions::unpack(simd, keys, setting.pigs);
                    if roll_squirrels(positions, used, setting, cost, &mut self.waiting) {
                        return Some(cost as u32);
                    }
                }
                squirrels_done = ready;
            }
            if others_done == self.seen.keys.count && self.waiting.iter().all(|keys| keys.count == 0) {
                break;
            }
            cost += 1;
        }
        None
    }
}

/// Puts the positions after the squirrel's rolls on the waiting lists. Returns true as soon as a roll wins.
#[inline(always)]
fn roll_squirrels<S: Simd>(
    positions: Positions<S>,
    used: u32,
    setting: &Setting,
    cost: usize,
    waiting: &mut [Keys; 4],
) -> bool {
    let before = look_up(&setting.bounds, positions.numbers[SQUIRREL]);
    for added in 0..3 {
        waiting[(cost + added) % 4].reserve(4 * LANES);
    }
    for direction in 0..4 {
        let mut keys = [0; LANES];
        let rolled = positions.roll(&setting.numbering, SQUIRREL, direction, &mut keys);
        if rolled.at_nut & used != 0 {
            return true;
        }
        let wanted = rolled.playing & used & (rolled.mice_left | setting.is_hopeful(rolled.end));
        let dearer = look_up(&setting.bounds, rolled.end) + 1 - before;
        for added in 0..3 {
            let wanted = wanted & dearer.simd_eq(added as u8).to_bitmask() as u32;
            waiting[(cost + added) % 4].append(before.simd, &keys, wanted);
        }
    }
    false
}

/// Adds the positions after each roll of a mouse or a pig to `due`.
#[inline(always)]
fn roll_others<S: Simd>(simd: S, keys: &[u32; LANES], used: u32, setting: &Setting, due: &mut Keys) {
    // A separate copy of the code for each number of pigs needs no branches on the kinds of the animals. With
    // narrow vectors the copies would be very long, so there is only one.
    if const { S::u32s::LEN < 8 } {
        return roll_each(Positions::unpack(simd, keys, setting.pigs), used, setting, due);
    }
    match setting.pigs {
        0 => roll_each(Positions::unpack(simd, keys, 0), used, setting, due),
        1 => roll_each(Positions::unpack(simd, keys, 1), used, setting, due),
        2 => roll_each(Positions::unpack(simd, keys, 2), used, setting, due),
        3 => roll_each(Positions::unpack(simd, keys, 3), used, setting, due),
        _ => roll_each(Positions::unpack(simd, keys, 4), used, setting, due),
    }
}

#[inline(always)]
fn roll_each<S: Simd>(positions: Positions<S>, used: u32, setting: &Setting, due: &mut Keys) {
    let squirrels = positions.numbers[SQUIRREL];
    let hopeful = setting.is_hopeful(squirrels);
    due.reserve(16 * LANES);
    for direction in 0..4 {
        // A macro unrolls the loop over the animals, because the compiler does not unroll a loop with such a long body.
        macro_rules! roll {
            ($($roller:literal)*) => {$(
                if $roller >= setting.first_other {
                    let mut keys = [0; LANES];
                    let rolled = positions.roll(&setting.numbering, $roller, direction, &mut keys);
                    due.append(squirrels.simd, &keys, rolled.playing & used & (rolled.mice_left | hopeful));
                }
            )*};
        }
        roll!(1 2 3 4);
    }
}
