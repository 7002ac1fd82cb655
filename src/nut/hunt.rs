//! Guesses at the hardest forest.
//!
//! For the longest answer only the terrain and the mix of animals are guessed. A search backwards from all
//! the positions that win in one move then reaches every placement of those animals that can be won, and
//! the last one that it reaches is the hardest.

use super::board::Tile::{Empty, Mouse, Nut, Pig, Squirrel, Tree};
use super::board::{Forest, SIZE, Tiles};
use super::fast::atlas::{Atlas, KEYS};
use super::fast::bitboard::{Herd, Outcome, Terrain, around, shifted, split};
use super::fast::squirrels_region;
use super::parse::MOST_ANIMALS;
use crate::bits::ones;
use crate::dice::Dice;
use crate::grid::Direction;
use crate::puzzle::{Generate, Goal, Hunt};
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

/// A search that grows faster than this is in a terrain too roomy to be hard, and is dropped.
const PLACEMENTS_AT_FIRST: usize = 30_000;
const PLACEMENTS_PER_MOVE: usize = 3000;
/// The longest answers found so far nearly all have three pigs and a mouse.
const PIGS: [u32; 5] = [2, 3, 3, 3, 4];
/// So many results are remembered, since a climb often comes back to a terrain.
const MOST_KNOWN: usize = 200_000;
const OTHERS: u32 = MOST_ANIMALS as u32 - 1;
/// Long answers come from cramped terrains, and roomier ones make each guess much slower.
const CRAMPED: u32 = 18;

/// The backward search's memory, kept from guess to guess.
#[derive(Default)]
pub struct Placements {
    seen: Vec<u64>,
    found: Vec<Herd>,
    known: FxHashMap<Ground, Option<Forest>>,
}

/// What a guess fixes. The animals beside the squirrel and the pigs are mice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ground {
    open: u64,
    nut: usize,
    pigs: u32,
}

impl Hunt for Forest {
    type Notes = Placements;
    const SLACK: f64 = 0.04;
    const PATIENCE: usize = 600;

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
        if goal == Goal::States {
            return Some((0..dice.between(1, 2)).fold(self.clone(), |forest, _| forest.mutated(dice)));
        }
        let (terrain, herd) = split(self);
        let mut ground = Ground {
            open: terrain.open,
            nut: SIZE.index(self.only(Nut)),
            pigs: herd.pigs.count_ones().clamp(2, OTHERS),
        };
        (0..*dice.pick(&[1, 1, 2, 2, 3])).for_each(|_| ground.change(dice));
        let ground = ground.joined();
        if ground.open.count_ones() > CRAMPED.max(terrain.open.count_ones()) {
            return None;
        }
        if notes.known.len() > MOST_KNOWN {
            notes.known.clear();
        }
        if !notes.known.contains_key(&ground) {
            let hardest = dispatch!(Level::new(), _ => notes.hardest(ground, most_moves.unwrap_or(u32::MAX)));
            notes.known.insert(ground, hardest);
        }
        notes.known[&ground].clone()
    }
}

impl Ground {
    fn change(&mut self, dice: &mut dyn Dice) {
        let (kind, nut) = (dice.below(12), 1 << self.nut);
        let mut any =
            |cells: u64| ones(cells).nth(dice.below(cells.count_ones().max(1) as usize)).unwrap_or(self.nut);
        match kind {
            0..4 => self.open &= !(1 << any(self.open)),
            4..9 => self.open |= 1 << any(around(self.open | nut) & !self.open),
            9 => self.nut = any(around(self.open)),
            10 => self.pigs = *dice.pick(&PIGS),
            _ => {
                let direction = *dice.pick(&Direction::ALL);
                if shifted(nut, direction) != 0 {
                    (self.open, self.nut) =
                        (shifted(self.open, direction), shifted(nut, direction).trailing_zeros() as usize);
                }
            }
        }
        self.open &= !(1 << self.nut);
    }

    /// Keeps the largest region beside the nut, since only the squirrel's region matters.
    fn joined(self) -> Ground {
        let terrain = self.terrain();
        let region = |cell: usize| squirrels_region(terrain, Herd { squirrel: 1 << cell, ..Herd::default() });
        let regions = ones(terrain.by_nut).filter_map(region).map(|(region, _)| region.open);
        Ground { open: regions.max_by_key(|open| open.count_ones()).unwrap_or(0), ..self }
    }

    fn terrain(self) -> Terrain {
        Terrain { open: self.open, by_nut: around(1 << self.nut) & self.open }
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
#[inline(always)]
fn predecessors(after: Herd, terrain: Terrain, mice: u32, visit: &mut impl FnMut(Herd)) {
    let (free, spare_mice) = (terrain.open & !after.all(), mice - after.mice.count_ones());
    let eaten_at = if spare_mice > 0 { around(after.pigs) & free } else { 0 };
    for direction in Direction::ALL {
        // A roll needs a free cell behind its end.
        for end in ones((after.all() | eaten_at) & shifted(free, direction)).map(|cell| 1 << cell) {
            let mut back_to_each_start = |meal: u64| {
                let mut start = shifted(end, direction.turned(2)) & free & !meal;
                while start != 0 {
                    let back = |cells: u64| if cells & end != 0 { cells ^ end ^ start } else { cells };
                    let mice = back(after.mice | end & eaten_at) | meal;
                    let before = Herd { squirrel: back(after.squirrel), mice, pigs: back(after.pigs) };
                    // A roll that does not end there from here would not from further back either.
                    if before.roll(terrain, start.trailing_zeros() as usize, direction)
                        != Outcome::Next(after)
                    {
                        return;
                    }
                    if is_at_rest(before, terrain) {
                        visit(before);
                    }
                    start = shifted(start, direction.turned(2)) & free & !meal;
                }
            };
            back_to_each_start(0);
            let most_eaten = if end & after.pigs != 0 { spare_mice.min(3) } else { 0 };
            (1..=most_eaten).for_each(|count| choose(around(end) & free, count, 0, &mut back_to_each_start));
        }
    }
}

impl Placements {
    /// The placement of the animals, less any mice, that takes the most moves up to `most_moves`.
    #[inline(always)]
    fn hardest(&mut self, ground: Ground, most_moves: u32) -> Option<Forest> {
        let terrain = ground.terrain();
        let atlas = Atlas::new(terrain);
        let Placements { seen, found, .. } = self;
        seen.resize(KEYS / 64, 0);
        let mut add = |herd: Herd, found: &mut Vec<Herd>| {
            let key = atlas.key(herd) as usize;
            if seen[key / 64] >> (key % 64) & 1 == 0 {
                seen[key / 64] |= 1 << (key % 64);
                found.push(herd);
            }
        };
        let (resting, mice) = (terrain.open & !terrain.by_nut, OTHERS - ground.pigs);
        for squirrel in ones(resting).map(|cell| 1 << cell) {
            choose(resting & !squirrel & !around(squirrel), ground.pigs, 0, &mut |pigs| {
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
        let mut is_roomy = false;
        for moves in 1..most_moves as usize {
            for index in level.clone() {
                predecessors(found[index], terrain, mice, &mut |before| add(before, found));
            }
            level = level.end..found.len();
            is_roomy = found.len() > PLACEMENTS_AT_FIRST + PLACEMENTS_PER_MOVE * moves;
            if level.is_empty() || is_roomy {
                break;
            }
        }
        let hardest = found.last().copied().filter(|_| !is_roomy);
        found.drain(..).for_each(|herd| seen[atlas.key(herd) as usize / 64] = 0);
        let (herd, mut tiles) = (hardest?, Tiles([Tree; 48]));
        let kinds = [
            (ground.open, Empty),
            (1 << ground.nut, Nut),
            (herd.squirrel, Squirrel),
            (herd.mice, Mouse),
            (herd.pigs, Pig),
        ];
        for (cells, tile) in kinds {
            ones(cells).for_each(|cell| tiles[SIZE.cell(cell)] = tile);
        }
        Some(Forest { tiles })
    }
}
