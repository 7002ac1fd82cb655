//! Exhaustive tests of single Get the Nut rolls. Each animal is rolled from every cell in every direction, with
//! every placement of a few other pieces near its path. Every fast implementation of a roll must agree with the
//! reference simulator.

use super::sum_in_parallel;
use crate::base::{Cell, Direction, ones};
use crate::model::{Played, Status};
use crate::properties::engines::levels;
use crate::puzzles::nut::board::Tile::{self, Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE, Tiles};
use crate::puzzles::nut::fast::alone::Course;
use crate::puzzles::nut::fast::bitboard::{AfterRoll, Animals, Terrain, split};
use crate::puzzles::nut::fast::lanes::{LANES, Positions, SQUIRREL};
use crate::puzzles::nut::fast::numbering::Numbering;
use crate::puzzles::nut::reference;
use fearless_simd::dispatch;

const ANIMALS: [Tile; 3] = [Squirrel, Mouse, Pig];

/// The cells whose tile is wanted, found without the fast engine.
fn cells_of(tiles: &Tiles, wanted: Tile) -> u64 {
    tiles.0.iter().rev().fold(0, |cells, &tile| cells << 1 | u64::from(tile == wanted))
}

fn animals_of(tiles: &Tiles) -> Animals {
    let [squirrel, mice, pigs] = ANIMALS.map(|animal| cells_of(tiles, animal));
    Animals { squirrel, mice, pigs }
}

/// Calls `visit` with each way to put up to `most` pieces of `kinds` on the empty cells among `cells`, and with
/// the number of pieces that may still be added. It skips invalid boards: those with a second squirrel or nut,
/// and those on which the game is already over.
fn place(tiles: Tiles, cells: u64, kinds: &[Tile], most: usize, visit: &mut impl FnMut(Tiles, usize)) {
    visit(tiles, most);
    if most == 0 {
        return;
    }
    for &kind in kinds.iter().filter(|&kind| !matches!(kind, Squirrel | Nut) || !tiles.0.contains(kind)) {
        for index in ones(cells).filter(|&index| tiles.0[index] == Empty) {
            if !SIZE.beside(SIZE.cell(index)).any(|other| tiles[other].clashes_with(kind)) {
                let mut tiles = tiles;
                tiles.0[index] = kind;
                place(tiles, cells >> index << index, kinds, most - 1, visit);
            }
        }
    }
}

/// A roll's first cell and direction, with the cells that can affect it.
struct Lane {
    roll: Roll,
    /// The cells from the roller to the border, without its own.
    ahead: u64,
    /// The cells in `ahead`, and the cells beside them or beside the rolling animal.
    near: u64,
}

impl Lane {
    fn new(roll: Roll) -> Lane {
        let bit = |cell| 1 << SIZE.index(cell);
        let lane = || std::iter::successors(Some(roll.from), |&cell| SIZE.step(cell, roll.direction));
        let ahead = lane().skip(1).map(bit).sum();
        let near = lane().flat_map(|cell| SIZE.beside(cell)).fold(0, |near, cell| near | bit(cell));
        Lane { roll, ahead, near: near & !bit(roll.from) }
    }

    /// Checks each animal's roll among up to `pieces` others on `cells`, and gives the number of rolls.
    fn check_all(&self, cells: u64, pieces: usize) -> usize {
        let mut bare = Tiles([Tree; 48]);
        ones(self.near | cells).for_each(|index| bare.0[index] = Empty);
        bare[self.roll.from] = Mouse;
        let is_clear = |&cell: &Cell| SIZE.beside(cell).chain([cell]).all(|cell| bare[cell] == Tree);
        // A squirrel and a nut that take no part go where they touch no open cell, nor each other.
        let mut clear = SIZE.cells().filter(is_clear);
        let spare_squirrel = clear.next().expect("some line is far from the lane");
        let spare_nut = clear.find(|&cell| !SIZE.beside(cell).any(|other| other == spare_squirrel));
        bare[spare_squirrel] = Empty;
        let mut count = 0;
        place(bare, cells, &[Tree, Nut], pieces, &mut |mut ground, pieces| {
            if !ground.0.contains(&Nut) {
                ground[spare_nut.expect("that line has room for both")] = Nut;
            }
            let mut vectors = Vectors::new(self.roll, ground);
            for roller in ANIMALS {
                ground[self.roll.from] = roller;
                place(ground, cells, &ANIMALS, pieces, &mut |mut tiles, _| {
                    if !tiles.0.contains(&Squirrel) {
                        tiles[spare_squirrel] = Squirrel;
                    }
                    self.check(tiles, &mut vectors);
                    count += 1;
                });
            }
            vectors.finish();
        });
        count
    }

    fn check(&self, tiles: Tiles, vectors: &mut Vectors) {
        let (roll, forest) = (self.roll, Forest { tiles });
        let ((terrain, before), played) = (split(&forest), reference::play(tiles, roll));
        assert_eq!(before, animals_of(&tiles), "the bit sets differ{forest:?}");
        let after = animals_of(&played.position);
        let expected = match played.status {
            Status::Playing => AfterRoll::Next(after),
            Status::Won => AfterRoll::Won,
            Status::Lost => AfterRoll::Lost,
            Status::Illegal => AfterRoll::Blocked,
        };
        let found = before.roll(terrain, SIZE.index(roll.from), roll.direction);
        assert_eq!(found, expected, "bitboards differ on {roll}{forest:?}");
        if tiles[roll.from] == Squirrel {
            self.check_squirrel(&forest, terrain, before, &played);
        }
        if Numbering::fits(terrain, before) {
            vectors.add(PlayedRoll { tiles, before, after, status: played.status });
        }
    }

    /// Checks the fast code that is only for the squirrel: the test for a winning roll, and the backward rolls
    /// behind the lower bound.
    fn check_squirrel(&self, forest: &Forest, terrain: Terrain, before: Animals, played: &Played<Tiles>) {
        let roll = self.roll;
        let wins = |&direction: &Direction| {
            reference::play(forest.tiles, Roll { direction, ..roll }).status == Status::Won
        };
        let winner = Direction::ALL.into_iter().find(wins);
        assert_eq!(before.winning_roll(terrain), winner, "the winning roll differs{forest:?}");

        let lives = matches!(played.status, Status::Playing | Status::Won);
        let end = u64::from(lives) << SIZE.index(played.at);
        let leads_to = |course: Course, cells| course.one_roll_before(cells) & before.squirrel != 0;
        let real = Course::among(terrain, before);
        let elsewhere = self.ahead & !end & (real.path | real.goal);
        assert!(
            leads_to(real, end & (real.path | real.goal)) == lives && !leads_to(real, elsewhere),
            "the course differs on {roll}{forest:?}"
        );
        assert!(
            leads_to(Course::empty(terrain, before.mice != 0), end) == lives,
            "the lower bound does not allow {roll}{forest:?}"
        );
    }
}

struct PlayedRoll {
    tiles: Tiles,
    before: Animals,
    after: Animals,
    status: Status,
}

/// Collects the rolls on one terrain into full SIMD vectors, so that each lane is checked with a different position.
struct Vectors {
    roll: Roll,
    numbering: Numbering,
    /// The rolls that are not yet checked, by the number of pigs and then by the rolling animal's slot.
    waiting: [[Vec<PlayedRoll>; 5]; 5],
}

impl Vectors {
    fn new(roll: Roll, tiles: Tiles) -> Vectors {
        Vectors { roll, numbering: Numbering::new(split(&Forest { tiles }).0), waiting: Default::default() }
    }

    fn add(&mut self, case: PlayedRoll) {
        let number = u32::from(self.numbering.number[SIZE.index(self.roll.from)]);
        let (key, pigs) = (self.numbering.key(case.before), case.before.pigs.count_ones() as usize);
        let slot = (0..5).find(|slot| key >> (5 * slot) & 31 == number).expect("the roller has a slot");
        self.waiting[pigs][slot].push(case);
        if self.waiting[pigs][slot].len() == LANES {
            self.check(pigs, slot);
        }
    }

    fn finish(mut self) {
        (0..25).for_each(|kind| self.check(kind / 5, kind % 5));
    }

    fn check(&mut self, pigs: usize, slot: usize) {
        let (roll, numbering, cases) = (self.roll, &self.numbering, &mut self.waiting[pigs][slot]);
        if cases.is_empty() {
            return;
        }
        let (mut before, mut expected) = ([0; LANES], [None; LANES]);
        for (lane, case) in cases.iter().enumerate() {
            before[lane] = numbering.key(case.before);
            expected[lane] =
                (case.status == Status::Playing).then(|| (numbering.key(case.after), case.after.mice != 0));
        }
        for level in levels() {
            let mut keys = [0; LANES];
            let masks = dispatch!(level, simd => {
                let positions = Positions::unpack(simd, &before, pigs);
                let rolled = positions.roll(numbering, slot, roll.direction as usize, &mut keys);
                [rolled.playing, rolled.at_nut, rolled.mice_left]
            });
            for (lane, case) in cases.iter().enumerate() {
                let [playing, at_nut, mice_left] = masks.map(|mask| mask >> lane & 1 == 1);
                assert_eq!(
                    (playing.then_some((keys[lane], mice_left)), at_nut && slot == SQUIRREL),
                    (expected[lane], case.status == Status::Won),
                    "lanes differ on {roll} with {level:?}{:?}",
                    Forest { tiles: case.tiles }
                );
            }
        }
        cases.clear();
    }
}

fn in_each_lane(check: impl Fn(&Lane) -> usize + Sync) -> usize {
    let rolls = SIZE.cells().flat_map(|from| Direction::ALL.map(|direction| Roll { from, direction }));
    sum_in_parallel(rolls, || (), |(), roll| check(&Lane::new(roll)))
}

fn every_roll_among(pieces: usize) -> usize {
    in_each_lane(|lane| lane.check_all(lane.near, pieces))
}

#[test]
fn every_roll_among_two_pieces() {
    assert_eq!(every_roll_among(2), 664_832);
}

/// Set the environment variable `PIECES`, as in `PIECES=4`, to try more pieces.
#[test]
#[ignore = "slow"]
fn every_roll_among_three_pieces() {
    match std::env::var("PIECES") {
        Ok(pieces) => println!("{} rolls agree", every_roll_among(pieces.parse().expect("a number"))),
        Err(_) => assert_eq!(every_roll_among(3), 11_809_576),
    }
}

#[test]
fn no_roll_depends_on_a_piece_away_from_its_lane() {
    let count = in_each_lane(|lane| {
        let away = |&index: &usize| lane.near >> index & 1 == 0 && SIZE.cell(index) != lane.roll.from;
        (0..48).filter(away).map(|index| lane.check_all(1 << index, 1)).sum()
    });
    assert_eq!(count, 118_592);
}
