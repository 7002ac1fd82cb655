//! The queue and the visited set of the fast Get the Nut search, in which a position is a 25-bit key. `Keys` is a list
//! that takes a whole SIMD vector of keys at a time, and `Seen` is a bit set of the keys that have been visited.
//!
//! With AVX2 and no AVX-512, about a quarter of a deep search goes to looking up keys in the set. These ideas do not pay
//! there, on deep forests or on easy ones:
//!
//! - Writing a word back only if the key is new is a fifth slower, because the processor cannot predict that branch.
//! - Working out all the words' indexes in a pass of its own gains nothing, because the set is what takes the time.
//! - Skipping an append that has no keys, or visiting twice as many keys at once, changes less than the runs vary.

use super::lanes::LANES;
use fearless_simd::Simd;
use fearless_simd::prelude::*;

/// A list of keys, with spare room so that a whole vector can be written or read past its last key.
#[derive(Default)]
pub struct Keys {
    room: Vec<u32>,
    pub count: usize,
}

impl Keys {
    /// Makes room for `more` further keys, and for one vector after them.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        #[cold]
        fn grow(room: &mut Vec<u32>, needed: usize) {
            room.resize(needed + 1024, 0);
        }
        if self.room.len() < self.count + more + LANES {
            grow(&mut self.room, self.count + more + LANES);
        }
    }

    pub fn push(&mut self, key: u32) {
        self.reserve(1);
        self.room[self.count] = key;
        self.count += 1;
    }

    /// Adds the keys whose bit is in `wanted`, without a branch on each. Room must be reserved.
    #[inline(always)]
    pub fn append<S: Simd>(&mut self, simd: S, keys: &[u32; LANES], wanted: u32) {
        let (room, width) = (&mut self.room[self.count..self.count + LANES], S::u32s::LEN);
        for first in (0..LANES).step_by(width) {
            let mask = S::mask32s::from_bitmask(simd, u64::from(wanted >> first));
            let before = (wanted & ((1 << first) - 1)).count_ones() as usize;
            let kept = S::u32s::from_slice(simd, &keys[first..first + width]).compress(mask);
            kept.store_slice(&mut room[before..before + width]);
        }
        self.count += wanted.count_ones() as usize;
    }

    /// A vector of keys from `first` on, and a mask of those that lie before `end`.
    #[inline(always)]
    pub fn vector(&self, first: usize, end: usize) -> (&[u32; LANES], u32) {
        let keys = self.room[first..].first_chunk().expect("`reserve` leaves room for a whole vector");
        (keys, u32::MAX >> LANES.saturating_sub(end - first))
    }

    pub fn as_slice(&self) -> &[u32] {
        &self.room[..self.count]
    }
}

/// The ways to fill `slots` slots with sorted numbers below `limit`.
const fn sorted_fillings(slots: usize, limit: usize) -> usize {
    match slots {
        0 => 1,
        _ => sorted_fillings(slots - 1, limit) * (limit + slots - 1) / slots,
    }
}

/// The number of words in the visited set, one for each placement of the mice and pigs. Two mice and two pigs
/// have the most placements.
pub const WORDS: usize = sorted_fillings(2, 32).pow(2);

/// Tables for the *rank* of a placement of the mice and pigs, which numbers the placements without gaps. They are
/// indexed by the number of pigs, by the pair of slots, and by that pair's ten bits of the key.
///
/// The rank of a sorted list is a sum over its slots. Each slot adds the number of sorted ways to fill it and the
/// slots before it with numbers below its own. Indexing by rank makes the visited set a quarter of the size that
/// indexing by key would need, which saves page faults.
static RANKS: [[[u32; 1024]; 2]; 5] = {
    let (mut ranks, mut index) = ([[[0; 1024]; 2]; 5], 0);
    while index < 5 * 4 * 1024 {
        let (pigs, slot, pair) = (index / 4096, index / 1024 % 4, index % 1024);
        let (number, mice) = (pair >> (5 * (slot % 2)) & 31, 4 - pigs);
        ranks[pigs][slot / 2][pair] += if slot < mice {
            sorted_fillings(slot + 1, number) * sorted_fillings(pigs, 32)
        } else {
            sorted_fillings(slot + 1 - mice, number)
        } as u32;
        index += 1;
    }
    ranks
};

/// The word of the set that holds a key. The squirrel's number is the key's bit in it.
#[inline(always)]
pub fn word_of(key: u32, pigs: usize) -> usize {
    let [low, high] = &RANKS[pigs];
    (low[key as usize >> 5 & 1023] + high[key as usize >> 15 & 1023]) as usize
}

/// The keys seen so far, as a set and in order.
#[derive(Default)]
pub struct Seen {
    /// Empty until the first visit, since most boards need no search.
    words: Vec<u32>,
    pub keys: Keys,
    /// For each key being visited, its word as it was before.
    before: Vec<u32>,
}

impl Seen {
    /// Empties `due`, and adds those of its keys that have not been seen before.
    ///
    /// One pass marks the keys, and a second appends the new ones. In a single pass, the address of each append
    /// would have to wait for a load from the set.
    #[inline(always)]
    pub fn visit<S: Simd>(&mut self, simd: S, due: &mut Keys, pigs: usize) {
        if self.before.len() < due.count + LANES {
            self.before.resize(due.count + 1024, 0);
        }
        if self.words.is_empty() {
            // A zeroed vector's pages stay untouched until they are used.
            self.words = vec![0; WORDS];
        }
        let words = &mut self.words[..WORDS];
        for (&key, before) in due.as_slice().iter().zip(&mut self.before) {
            let word = &mut words[word_of(key, pigs)];
            *before = *word;
            *word |= 1 << (key % 32);
        }
        self.keys.reserve(due.count);
        for (first, before) in (0..due.count).step_by(LANES).zip(self.before.as_chunks::<LANES>().0) {
            let ((keys, used), width, mut new) = (due.vector(first, due.count), S::u32s::LEN, 0);
            for lane in (0..LANES).step_by(width) {
                let load = |from: &[u32; LANES]| S::u32s::from_slice(simd, &from[lane..lane + width]);
                new |= ((load(before) >> (load(keys) & 31)) & 1).simd_eq(0).to_bitmask() << lane;
            }
            self.keys.append(simd, keys, new as u32 & used);
        }
        due.count = 0;
    }

    /// Empties the set, and gives the number of keys that it had.
    pub fn clear(&mut self, pigs: usize) -> usize {
        self.keys.as_slice().iter().for_each(|&key| self.words[word_of(key, pigs)] = 0);
        std::mem::take(&mut self.keys.count)
    }
}
