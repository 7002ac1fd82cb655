//! Proposes candidate forests for the `hunt` command, which searches for the hardest Get the Nut board.
//!
//! To find the largest search, a candidate is a small random change of the last one. To find the longest answer,
//! only the open cells and the nut are changed. A breadth-first search then runs backwards from all the positions
//! that win in one move. It reaches every placement of the animals that can be won, and the last one that it
//! reaches needs the most moves.

use crate::base::{Dice, Direction, ones};
use crate::model::{Goal, Hunt, Material};
use crate::puzzles::nut::board::Tile::{Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, SIZE, Tiles};
use crate::puzzles::nut::fast::bitboard::{Animals, Terrain, around, blocked, shifted, split};
use crate::puzzles::nut::fast::numbering::{KEYS, Numbering};
use crate::puzzles::nut::fast::squirrels_region;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

/// A backward search may find this many placements, and `PLACEMENTS_PER_MOVE` more for each move of depth. A
/// terrain that exceeds this is too roomy to be hard, and is dropped.
const PLACEMENTS_AT_FIRST: usize = 30_000;
const PLACEMENTS_PER_MOVE: usize = 3000;
/// The longest known answers have three pigs and a mouse. The mix is fixed, because a hunt that is free to choose
/// it gets stuck on other mixes.
const PIGS: u32 = 3;
/// The number of terrains whose results are cached. The hunt often comes back to a terrain.
const MOST_KNOWN: usize = 200_000;
/// A guess may not grow beyond this many open cells. Long answers come from cramped terrains, and roomier ones
/// make each guess much slower.
const CRAMPED: u32 = 18;

/// The backward search's memory, kept from guess to guess.
#[derive(Default)]
struct Placements {
    seen: Vec<u64>,
    found: Vec<Animals>,
    known: FxHashMap<Ground, Option<Forest>>,
}

/// The part of a forest that is guessed: its open cells, and the cell of the nut.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ground {
    open: u64,
    nut: usize,
}

pub const HUNT: Hunt<Forest> = Hunt {
    slack: 0.04,
    patience: 600,
    first_guess: |dice, goal| {
        let name = if goal == Goal::Moves { "crowded" } else { "limits" };
        (Forest::PROFILES.iter().find(|profile| profile.name == name)?.draw)(dice)
    },
    guesser: |goal, most_moves| {
        let mut notes = Placements::default();
        Box::new(move |forest, dice| forest.next_guess(&mut notes, dice, goal, most_moves))
    },
};

impl Forest {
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
        let (terrain, _) = split(self);
        let mut ground = Ground { open: terrain.open, nut: SIZE.index(self.only(Nut)) };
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
        let (kind, nut) = (dice.below(11), 1 << self.nut);
        let mut any =
            |cells: u64| ones(cells).nth(dice.below(cells.count_ones().max(1) as usize)).unwrap_or(self.nut);
        match kind {
            0..4 => self.open &= !(1 << any(self.open)),
            4..9 => self.open |= 1 << any(around(self.open | nut) & !self.open),
            9 => self.nut = any(around(self.open)),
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
        let region =
            |cell: usize| squirrels_region(terrain, Animals { squirrel: 1 << cell, ..Animals::default() });
        let regions = ones(terrain.by_nut).filter_map(region).map(|(region, _)| region.open);
        Ground { open: regions.max_by_key(|open| open.count_ones()).unwrap_or(0), ..self }
    }

    fn terrain(self) -> Terrain {
        Terrain { open: self.open, by_nut: around(1 << self.nut) & self.open }
    }
}

/// Splits the mask `cells` into masks of one cell each.
#[inline(always)]
fn each(cells: u64) -> impl Iterator<Item = u64> {
    ones(cells).map(|cell| 1 << cell)
}

/// Calls `visit` with each way to choose `count` of `cells`.
fn choose(cells: u64, count: u32, chosen: u64, visit: &mut impl FnMut(u64)) {
    if count == 0 {
        return visit(chosen);
    }
    each(cells).for_each(|cell| choose(cells & (cell - 1), count - 1, chosen | cell, visit));
}

/// Calls `visit` with each cell from which a roll over `path` reaches `end`.
#[inline(always)]
fn starts(end: u64, direction: Direction, path: u64, mut visit: impl FnMut(u64)) {
    let mut start = shifted(end, direction.turned(2)) & path;
    while start != 0 {
        visit(start);
        start = shifted(start, direction.turned(2)) & path;
    }
}

/// Calls `visit` with each position from which one roll leads to `after`.
///
/// A roll neither starts in nor passes a cell where its animal would eat or be eaten, so one mask gives both the
/// cells that it can start in and those that it can cross.
#[inline(always)]
fn predecessors(after: Animals, terrain: Terrain, visit: &mut impl FnMut(Animals)) {
    let Animals { squirrel, mice, pigs } = after;
    let (free, mouse_was_eaten) = (terrain.open & !after.all(), mice == 0);
    let calm = free & !terrain.by_nut;
    let (for_prey, for_pigs) = (calm & !around(pigs), calm & !around(squirrel | mice));
    let eaten_at = if mouse_was_eaten { around(pigs) & free } else { 0 };
    for direction in Direction::ALL {
        let stopped = blocked(free, direction);
        starts(squirrel & stopped, direction, for_prey, |squirrel| visit(Animals { squirrel, ..after }));
        for end in each((mice & stopped | eaten_at) & shifted(for_prey, direction)) {
            starts(end, direction, for_prey, |start| visit(Animals { mice: mice & !end | start, ..after }));
        }
        for end in each(pigs & stopped & shifted(for_pigs, direction)) {
            starts(end, direction, for_pigs, |start| visit(Animals { pigs: pigs ^ end ^ start, ..after }));
        }
    }
    // The last roll may also have been a pig's, which stopped because it ate the mouse.
    for mice in each(eaten_at & calm) {
        let end = around(mice) & pigs;
        for direction in Direction::ALL.into_iter().filter(|_| end.is_power_of_two()) {
            starts(end, direction, for_pigs & !mice & !around(mice), |start| {
                visit(Animals { squirrel, mice, pigs: pigs ^ end ^ start })
            });
        }
    }
}

impl Placements {
    /// The placement of the animals, with or without the mouse, that takes the most moves up to `most_moves`.
    #[inline(always)]
    fn hardest(&mut self, ground: Ground, most_moves: u32) -> Option<Forest> {
        let terrain = ground.terrain();
        let numbering = Numbering::new(terrain);
        let Placements { seen, found, .. } = self;
        seen.resize(KEYS / 64, 0);
        let mut add = |animals: Animals, found: &mut Vec<Animals>| {
            let key = numbering.key(animals) as usize;
            if seen[key / 64] >> (key % 64) & 1 == 0 {
                seen[key / 64] |= 1 << (key % 64);
                found.push(animals);
            }
        };
        let resting = terrain.open & !terrain.by_nut;
        let wins_alone =
            |&squirrel: &u64| Animals { squirrel, ..Animals::default() }.winning_roll(terrain).is_some();
        for squirrel in each(resting).filter(wins_alone) {
            choose(resting & !squirrel & !around(squirrel), PIGS, 0, &mut |pigs| {
                let for_mouse = each(resting & !squirrel & !pigs & !around(pigs));
                let placements =
                    [0].into_iter().chain(for_mouse).map(|mice| Animals { squirrel, mice, pigs });
                // Adding the mouse can only block the winning roll, so a placement that does not win without it
                // is skipped.
                if (Animals { squirrel, pigs, mice: 0 }).winning_roll(terrain).is_some() {
                    placements
                        .filter(|animals| animals.winning_roll(terrain).is_some())
                        .for_each(|animals| add(animals, found));
                }
            });
        }
        let mut level = 0..found.len();
        let mut is_roomy = false;
        for moves in 1..most_moves as usize {
            for index in level.clone() {
                predecessors(found[index], terrain, &mut |before| add(before, found));
            }
            level = level.end..found.len();
            is_roomy = found.len() > PLACEMENTS_AT_FIRST + PLACEMENTS_PER_MOVE * moves;
            if level.is_empty() || is_roomy {
                break;
            }
        }
        let hardest = found.last().copied().filter(|_| !is_roomy);
        found.drain(..).for_each(|animals| seen[numbering.key(animals) as usize / 64] = 0);
        let (animals, mut tiles) = (hardest?, Tiles([Tree; 48]));
        let kinds = [
            (ground.open, Empty),
            (1 << ground.nut, Nut),
            (animals.squirrel, Squirrel),
            (animals.mice, Mouse),
            (animals.pigs, Pig),
        ];
        for (cells, tile) in kinds {
            ones(cells).for_each(|cell| tiles[SIZE.cell(cell)] = tile);
        }
        Some(Forest { tiles })
    }
}
