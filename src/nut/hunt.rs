//! Guesses at the hardest forest.
//!
//! For the longest answer only the terrain and the mix of animals are guessed. A search backwards from all
//! the positions that win in one move then reaches every placement of those animals that can be won, and
//! the last one that it reaches is the hardest.

use super::board::Tile::{self, Mouse, Pig, Squirrel};
use super::board::{Forest, SIZE};
use super::fast::atlas::{Atlas, KEYS};
use super::fast::bitboard::{Herd, Outcome, Terrain, around, shifted, split};
use crate::bits::ones;
use crate::dice::Dice;
use crate::grid::Direction;
use crate::puzzle::{Format, Generate, Goal, Hunt};

/// A terrain with more placements that can be won is too roomy to be hard, and is dropped.
const MOST_PLACEMENTS: usize = 400_000;

/// The backward search's memory, kept from guess to guess.
#[derive(Default)]
pub struct Placements {
    seen: Vec<u64>,
    found: Vec<Herd>,
}

impl Hunt for Forest {
    type Notes = Placements;
    const SLACK: f64 = 0.04;
    const PATIENCE: usize = 2500;

    fn first_guess(dice: &mut dyn Dice, goal: Goal) -> Option<Forest> {
        let name = if goal == Goal::Moves { "crowded" } else { "limits" };
        (Forest::PROFILES.iter().find(|profile| profile.name == name)?.draw)(dice)
    }

    fn next_guess(
        &self,
        notes: &mut Placements,
        dice: &mut dyn Dice,
        goal: Goal,
        most_moves: Option<u32>,
    ) -> Option<Forest> {
        let next = (0..dice.between(1, 2)).fold(self.clone(), |forest, _| forest.mutated(dice));
        if goal == Goal::States {
            return Some(next);
        }
        let mix = |forest: &Forest| [Mouse, Pig].map(|kind| forest.tiles.count(|tile| tile == kind));
        let is_new = next.bare() != self.bare() || mix(&next) != mix(self);
        (is_new && next.broken_promises().is_empty())
            .then(|| notes.hardest(&next, most_moves.unwrap_or(u32::MAX)))?
    }
}

/// Whether a game can be in this position: nothing is beside what it would have eaten.
fn is_at_rest(herd: Herd, terrain: Terrain) -> bool {
    herd.all() & terrain.by_nut == 0 && around(herd.pigs) & (herd.mice | herd.squirrel) == 0
}

/// Calls `visit` with each way to choose `count` of `cells`.
fn choose(cells: u64, count: u32, chosen: u64, visit: &mut impl FnMut(u64)) {
    if count == 0 {
        return visit(chosen);
    }
    ones(cells).for_each(|cell| choose(cells & ((1 << cell) - 1), count - 1, chosen | 1 << cell, visit));
}

/// Calls `visit` with each position from which one roll leads to `after`, with at most `mice` mice.
fn predecessors(after: Herd, terrain: Terrain, mice: u32, visit: &mut impl FnMut(Herd)) {
    let (free, spare_mice) = (terrain.open & !after.all(), mice - after.mice.count_ones());
    let eaten_at = if spare_mice > 0 { around(after.pigs) & free } else { 0 };
    for (end, direction) in
        ones(after.all() | eaten_at).flat_map(|end| Direction::ALL.map(|direction| (1 << end, direction)))
    {
        let mut back_to_each_start = |meal: u64| {
            let mut start = shifted(end, direction.turned(2)) & free & !meal;
            while start != 0 {
                let back = |cells: u64| if cells & end != 0 { cells ^ end ^ start } else { cells };
                let mice = back(after.mice | end & eaten_at) | meal;
                let before = Herd { squirrel: back(after.squirrel), mice, pigs: back(after.pigs) };
                // A roll that does not end there from here would not from further back either.
                if before.roll(terrain, start.trailing_zeros() as usize, direction) != Outcome::Next(after) {
                    return;
                }
                if is_at_rest(before, terrain) {
                    visit(before);
                }
                start = shifted(start, direction.turned(2)) & free & !meal;
            }
        };
        let most_eaten = if end & after.pigs != 0 { spare_mice.min(3) } else { 0 };
        (0..=most_eaten).for_each(|count| choose(around(end) & free, count, 0, &mut back_to_each_start));
    }
}

impl Placements {
    /// The placement of these animals, less any mice, that takes the most moves up to `most_moves`.
    pub fn hardest(&mut self, forest: &Forest, most_moves: u32) -> Option<Forest> {
        let (terrain, like) = split(forest);
        let atlas = Atlas::fits(terrain, like).then(|| Atlas::new(terrain))?;
        let Placements { seen, found } = self;
        seen.resize(KEYS / 64, 0);
        let mut add = |herd: Herd, found: &mut Vec<Herd>| {
            let key = atlas.key(herd) as usize;
            if seen[key / 64] >> (key % 64) & 1 == 0 {
                seen[key / 64] |= 1 << (key % 64);
                found.push(herd);
            }
        };
        let (resting, mice) = (terrain.open & !terrain.by_nut, like.mice.count_ones());
        for squirrel in ones(resting).map(|cell| 1 << cell) {
            choose(resting & !squirrel & !around(squirrel), like.pigs.count_ones(), 0, &mut |pigs| {
                // Mice can only be in the way of the last roll.
                if (Herd { squirrel, pigs, mice: 0 }).winning_roll(terrain).is_some() {
                    for count in 0..=mice {
                        choose(resting & !squirrel & !pigs & !around(pigs), count, 0, &mut |mice| {
                            let herd = Herd { squirrel, mice, pigs };
                            herd.winning_roll(terrain).into_iter().for_each(|_| add(herd, found));
                        });
                    }
                }
            });
        }
        let mut level = 0..found.len();
        for _ in 1..most_moves {
            for index in level.clone() {
                predecessors(found[index], terrain, mice, &mut |before| add(before, found));
            }
            level = level.end..found.len();
            if level.is_empty() || found.len() > MOST_PLACEMENTS {
                break;
            }
        }
        let hardest = found.last().copied().filter(|_| found.len() <= MOST_PLACEMENTS);
        found.drain(..).for_each(|herd| seen[atlas.key(herd) as usize / 64] = 0);
        let (herd, mut tiles) = (hardest?, forest.bare());
        let kinds: [(u64, Tile); 3] = [(herd.squirrel, Squirrel), (herd.mice, Mouse), (herd.pigs, Pig)];
        for (cells, tile) in kinds {
            ones(cells).for_each(|cell| tiles[SIZE.cell(cell)] = tile);
        }
        Some(Forest { tiles })
    }
}
