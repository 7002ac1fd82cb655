//! Search for settled boards of contest size: a position is a 25-bit key, and has its own bit in `seen`.
//!
//! Positions are taken in order of *cost*, the moves made plus a lower bound on the moves left. A roll of a
//! mouse or a pig adds one to the cost, and a roll of the squirrel adds none, one or two.

use super::bitboard::{Animals, Terrain};
use super::lanes::{LANES, Positions, SQUIRREL, look_up};
use super::numbering::{KEYS, Numbering, Table};
use crate::base::ones;
use crate::model::Measure;
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch};

/// A key in the queue, and a margin for the waiting lists.
pub const BYTES_PER_POSITION: usize = 8;

#[derive(Clone, Copy)]
pub enum Guide {
    LowerBound,
    /// Plain breadth-first order, for counting positions.
    None,
}

/// The keys seen so far, as a set and in order.
struct Queue {
    seen: Box<[u32; KEYS / 32]>,
    /// Longer than `count`, so that a key can be written before it is known to be new.
    keys: Vec<u32>,
    count: usize,
}

impl Queue {
    /// Adds those of at most `most` keys that are new, without a branch on each.
    #[inline(always)]
    fn visit(&mut self, keys: impl Iterator<Item = u32>, most: usize) {
        if self.keys.len() < self.count + most + LANES {
            self.keys.resize(self.count + most + 1024, 0);
        }
        let (queue, seen, mut count) = (&mut self.keys[..], &mut *self.seen, self.count);
        for key in keys {
            let word = &mut seen[key as usize % KEYS / 32];
            queue[count] = key;
            count += (!*word >> (key % 32) & 1) as usize;
            *word |= 1 << (key % 32);
        }
        self.count = count;
    }

    /// Up to 32 positions from `first` on, and a mask of the lanes that lie before `end`.
    #[inline(always)]
    fn positions<S: Simd>(&self, simd: S, first: usize, end: usize, pigs: usize) -> (Positions<S>, u32) {
        let keys = self.keys[first..].first_chunk().expect("`visit` leaves room for a whole vector");
        (Positions::unpack(simd, keys, pigs), u32::MAX >> LANES.saturating_sub(end - first))
    }
}

pub struct Dense {
    pub level: Level,
    queue: Queue,
    /// The squirrel's rolls, by cost modulo 4. They wait their turn, since a cheaper way may still turn up.
    waiting: [Vec<u32>; 4],
}

/// What stays the same through one search.
struct Setting {
    numbering: Numbering,
    bounds: Table,
    mice: usize,
    pigs: usize,
}

impl From<Level> for Dense {
    fn from(level: Level) -> Dense {
        // A zeroed vector's pages stay untouched until they are used.
        let seen = vec![0; KEYS / 32].try_into().expect("the lengths agree");
        Dense { level, queue: Queue { seen, keys: Vec::new(), count: 0 }, waiting: Default::default() }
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
        let answer = dispatch!(self.level, simd => self.run(simd, terrain, animals, guide, &|count| admit(count).is_ok()));
        let positions = std::mem::take(&mut self.queue.count);
        for &key in &self.queue.keys[..positions] {
            self.queue.seen[key as usize % KEYS / 32] = 0;
        }
        self.waiting.iter_mut().for_each(Vec::clear);
        admit(positions).map(|()| Measure { answer, positions })
    }

    /// The answer. It means nothing if `has_room` refuses the final count.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        terrain: Terrain,
        animals: Animals,
        guide: Guide,
        has_room: &dyn Fn(usize) -> bool,
    ) -> Option<u32> {
        let numbering = Numbering::new(terrain);
        let bounds = match guide {
            Guide::LowerBound => numbering.lower_bounds(terrain),
            Guide::None => [1; 32],
        };
        let start = numbering.key(animals);
        let setting = Setting {
            numbering,
            bounds,
            mice: animals.mice.count_ones() as usize,
            pigs: animals.pigs.count_ones() as usize,
        };
        let mut cost = usize::from(bounds[start as usize % 32]);
        self.waiting[cost % 4].push(start);
        let mut first_of_cost = 0;
        while has_room(self.queue.count) {
            let mut done = first_of_cost;
            loop {
                let due = &mut self.waiting[cost % 4];
                self.queue.visit(due.iter().copied(), due.len());
                due.clear();
                if done == self.queue.count {
                    break;
                }
                for first in (done..self.queue.count).step_by(LANES) {
                    if self.roll_squirrels(simd, &setting, first, cost) {
                        return Some(cost as u32);
                    }
                }
                done = self.queue.count;
            }
            for first in (first_of_cost..done).step_by(LANES) {
                self.roll_others(simd, &setting, first, done);
            }
            if done == self.queue.count && self.waiting.iter().all(Vec::is_empty) {
                break;
            }
            (first_of_cost, cost) = (done, cost + 1);
        }
        None
    }

    /// Puts the squirrel's rolls on the waiting lists, unless one of them wins.
    #[inline(always)]
    fn roll_squirrels<S: Simd>(&mut self, simd: S, setting: &Setting, first: usize, cost: usize) -> bool {
        let (positions, used) = self.queue.positions(simd, first, self.queue.count, setting.pigs);
        let before = look_up(&setting.bounds, positions.numbers[SQUIRREL]);
        for pair in [0, 2] {
            let (mut keys, mut costs, mut playing) = ([[0; LANES]; 2], [[0; LANES]; 2], 0);
            for half in 0..2 {
                let rolled = positions.roll(&setting.numbering, SQUIRREL, pair + half, &mut keys[half]);
                if rolled.at_nut & used != 0 {
                    return true;
                }
                costs[half] = (look_up(&setting.bounds, rolled.end) - before + (cost + 1) as u8).to_array();
                playing += u64::from(rolled.playing & used) << (LANES * half);
            }
            for lane in ones(playing) {
                self.waiting[usize::from(costs.as_flattened()[lane]) % 4].push(keys.as_flattened()[lane]);
            }
        }
        false
    }

    #[inline(always)]
    fn roll_others<S: Simd>(&mut self, simd: S, setting: &Setting, first: usize, end: usize) {
        let (positions, used) = self.queue.positions(simd, first, end, setting.pigs);
        for roller in 5 - setting.mice - setting.pigs..5 {
            for pair in [0, 2] {
                let (mut keys, mut playing) = ([[0; LANES]; 2], 0);
                for (half, keys) in keys.iter_mut().enumerate() {
                    let rolled = positions.roll(&setting.numbering, roller, pair + half, keys);
                    playing += u64::from(rolled.playing & used) << (LANES * half);
                }
                self.queue.visit(ones(playing).map(|lane| keys.as_flattened()[lane]), 2 * LANES);
            }
        }
    }
}
