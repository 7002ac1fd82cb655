//! The general breadth-first search of the fast Get the Nut engine. It keeps the visited positions in a hash map, each
//! with the roll that led to it, so it takes a board with any number of animals and can give a shortest plan.

use super::bitboard::{AfterRoll, Animals, Terrain, roll_from};
use crate::base::{Direction, ones};
use crate::puzzles::nut::board::Roll;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Covers a key, its hash and its `Step`, and the two index tables that the map holds while it grows.
pub const BYTES_PER_POSITION: usize = 64;

pub struct Found {
    pub plan: Option<Vec<Roll>>,
    /// The positions that take fewer moves than the plan.
    pub positions: usize,
}

/// The roll that first led to a position, and the number of the position before it.
#[derive(Clone, Copy)]
struct Step {
    before: u32,
    from: u8,
    direction: Direction,
}

fn packed(animals: Animals) -> [u64; 2] {
    [animals.mice, animals.pigs << 8 | u64::from(animals.squirrel.trailing_zeros())]
}

fn unpacked([mice, rest]: [u64; 2]) -> Animals {
    Animals { mice, pigs: rest >> 8, squirrel: 1 << (rest as u8) }
}

/// Searches until `admit` refuses the number of positions stored.
pub fn search<E>(
    terrain: Terrain,
    start: Animals,
    admit: impl Fn(usize) -> Result<(), E>,
) -> Result<Found, E> {
    let mut seen = IndexMap::<[u64; 2], Option<Step>, FxBuildHasher>::default();
    seen.insert(packed(start), None);
    let mut level = 0..1;
    while !level.is_empty() {
        admit(seen.len())?;
        // Looking for the win first saves storing the last level, which is the largest.
        for index in level.clone() {
            let animals = unpacked(seen.keys()[index]);
            if let Some(direction) = animals.winning_roll(terrain) {
                let last =
                    Step { before: index as u32, from: animals.squirrel.trailing_zeros() as u8, direction };
                let steps = std::iter::successors(Some(last), |step| seen[step.before as usize]);
                let mut plan: Vec<Roll> =
                    steps.map(|step| roll_from(step.from.into(), step.direction)).collect();
                plan.reverse();
                return Ok(Found { plan: Some(plan), positions: seen.len() });
            }
        }
        for index in level.clone() {
            let animals = unpacked(seen.keys()[index]);
            for from in ones(animals.all()) {
                for direction in Direction::ALL {
                    if let AfterRoll::Next(next) = animals.roll(terrain, from, direction) {
                        let step = Step { before: index as u32, from: from as u8, direction };
                        seen.entry(packed(next)).or_insert(Some(step));
                    }
                }
            }
            admit(seen.len())?;
        }
        level = level.end..seen.len();
    }
    Ok(Found { plan: None, positions: seen.len() })
}
