//! What a wrong solver might make of each roll: it stops sooner, goes further, spares or eats a mouse, or wins.

use super::Scratch;
use super::facts::round_the_end;
use crate::base::{Cell, Direction, joined};
use crate::model::{Fast, Game, NearMiss, Played, Status};
use crate::puzzles::nut::board::Tile::{Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE, Tiles};
use std::collections::BTreeSet;
use std::iter::successors;

/// An unsettled position with a larger search is not solved in the solver's place.
const MOST_POSITIONS: usize = 2000;

pub fn all(forest: &Forest, scratch: &mut Scratch) -> Vec<NearMiss<Forest>> {
    let rollers = forest.tiles.find(|tile| tile.is_animal() || tile == Nut);
    let rolls = rollers.flat_map(|from| Direction::ALL.map(|direction| Roll { from, direction }));
    rolls.flat_map(|roll| Misplays::of(forest, roll, scratch)).collect()
}

/// A kind of misplay: the [shape](NearMiss::shape) and the [oddities](NearMiss::oddities) of its near misses.
#[derive(Clone)]
struct Kind {
    shape: String,
    oddities: u8,
}

impl Kind {
    /// With one more thing done against the rules, which is odd or is not.
    fn and(&self, what: &str, is_odd: bool) -> Kind {
        Kind { shape: format!("{}, {what}", self.shape), oddities: self.oddities + u8::from(is_odd) }
    }
}

struct Misplays<'a> {
    forest: &'a Forest,
    scratch: &'a mut Scratch,
    roll: Roll,
    right: Played<Tiles>,
    found: Vec<NearMiss<Forest>>,
}

impl Misplays<'_> {
    fn of(forest: &Forest, roll: Roll, scratch: &mut Scratch) -> Vec<NearMiss<Forest>> {
        let (tiles, Roll { from, direction }) = (&forest.tiles, roll);
        let mut misplays =
            Misplays { forest, scratch, roll, right: forest.play(tiles, roll), found: Vec::new() };
        let is_sideways = matches!(direction, Direction::Left | Direction::Right);
        let next = |&cell: &Cell| SIZE.step(cell, direction).or(round_the_end(cell).filter(|_| is_sideways));
        let line: Vec<Cell> = successors(next(&from), next).take(SIZE.cols + 2).collect();
        let (roller, mut crossed) = (tiles[from], BTreeSet::new());
        let plain = Kind { shape: roller.name().into(), oddities: (roller == Nut).into() };
        for (index, &end) in line.iter().enumerate() {
            crossed.extend((is_sideways && end.row() != from.row()).then_some("border"));
            if tiles[end] != Empty {
                crossed.insert(tiles[end].name());
                continue;
            }
            let kind =
                crossed.iter().fold(plain.clone(), |kind, name| kind.and(&format!("crosses {name}"), true));
            misplays.ending_at(&line[..=index], &kind);
            // Past an obstacle, a roll is followed only to where it would stop again.
            if !crossed.is_empty() && next(&end).is_none_or(|ahead| tiles[ahead] != Empty) {
                break;
            }
        }
        if line.first().is_some_and(|&ahead| tiles[ahead].is_animal()) && roller != Nut {
            misplays.ending_at(&[from], &plain.and("stays", true));
        }
        misplays.found
    }

    /// Adds all that may happen on a roll over these cells.
    fn ending_at(&mut self, path: &[Cell], kind: &Kind) {
        let (from, end, mut tiles) = (self.roll.from, path[path.len() - 1], self.forest.tiles);
        let (roller, name) = (tiles[from], tiles[from].name());
        (tiles[from], tiles[end]) = (Empty, roller);
        let is_near = |tile| near(end).any(|cell| tiles[cell] == tile);
        let wins = tiles.is_beside(end, if roller == Nut { Squirrel } else { Nut });
        if wins || roller == Squirrel && is_near(Nut) {
            self.add("it won".into(), &kind.and("wins", matches!(roller, Mouse | Pig)), None, Some(1));
        } else if roller == Squirrel && end == self.right.at {
            self.add("it won".into(), &kind.and("wins from afar", true), None, Some(1));
        }
        let ends = match path.iter().position(|&cell| cell == self.right.at) {
            _ if kind.oddities > 0 => kind.clone(),
            None => kind.and("stops sooner", false),
            Some(index) if index + 1 == path.len() => {
                kind.and(&format!("stops without {}", self.right.rule.name), false)
            }
            Some(_) => self.goes_on(kind),
        };
        self.reach(tiles, end, format!("the {name} stopped at {end} and nothing were eaten"), &ends);
        if matches!(roller, Mouse | Pig) && (is_near(Pig) || end == self.right.at) {
            let has_cause = if roller == Pig { tiles.is_beside(end, Pig) } else { is_near(Pig) };
            let text = format!("the {name} left the game at {end}");
            self.reach(without(tiles, &[end]), end, text, &kind.and("vanishes", !has_cause));
        }
        if roller == Pig {
            self.meals(tiles, path, kind, &ends);
        }
    }

    fn goes_on(&self, kind: &Kind) -> Kind {
        kind.and(&format!("goes on past {}", self.right.rule.name), false)
    }

    /// Adds what a pig may eat along its path, at whose end it stands in `tiles`.
    fn meals(&mut self, tiles: Tiles, path: &[Cell], kind: &Kind, ends: &Kind) {
        let end = path[path.len() - 1];
        let is_prey = |&cell: &Cell| cell != end && matches!(tiles[cell], Mouse | Pig);
        let prey =
            Vec::from_iter(BTreeSet::from_iter(path.iter().flat_map(|&cell| near(cell)).filter(is_prey)));
        let is_beside = |one: Cell, cell: Cell| SIZE.beside(one).any(|other| other == cell);
        for chosen in 1..1u64 << prey.len().min(4) {
            let eaten: Vec<Cell> = crate::base::ones(chosen).map(|index| prey[index]).collect();
            let (meal, mut left) =
                (format!("ate what is at {}", joined(&eaten, " and ")), without(tiles, &eaten));
            let eats = if eaten.iter().any(|&cell| tiles[cell] == Pig) {
                kind.and("eats a pig", kind.oddities > 0)
            } else if eaten.iter().all(|&cell| path.iter().any(|&passed| is_beside(passed, cell))) {
                ends.clone()
            } else {
                kind.and("eats from afar", kind.oddities > 0)
            };
            self.reach(left, end, format!("the pig stopped at {end} and {meal}"), &eats);
            if self.right.status == Status::Playing && end == self.right.at && is_beside(end, eaten[0]) {
                left[eaten[0]] = Tree;
                self.reach(
                    left,
                    end,
                    format!("the pig {meal}, which stayed blocked"),
                    &kind.and("blocks", false),
                );
                (left[end], left[eaten[0]]) = (Empty, Pig);
                self.reach(left, eaten[0], format!("the pig {meal} and moved there"), &self.goes_on(kind));
            }
        }
    }

    /// Adds a roll that leads to `tiles`, with the roller at `end`.
    fn reach(&mut self, tiles: Tiles, end: Cell, text: String, kind: &Kind) {
        let is_right = self.right.status == Status::Playing && tiles == self.right.position;
        if is_right || tiles == self.forest.tiles {
            return;
        }
        let settled = |tiles| Forest::new(tiles).filter(|rest| !rest.is_unsettled());
        if let Some(rest) = settled(tiles) {
            return self.add(text, kind, Some(rest), Some(1));
        }
        // No solver may be asked about this position. But it may be about the next, if the roller moves on at once.
        for direction in Direction::ALL {
            let next = self.forest.play(&tiles, Roll { from: end, direction });
            if let Some(rest) = settled(next.position).filter(|_| next.status == Status::Playing) {
                self.add(text.clone(), kind, Some(rest), Some(2));
            }
        }
        // Or an animal that should have ended the game stays where it is, as a tree does, and the rules hold from there.
        let ends_the_game =
            |&cell: &Cell| SIZE.beside(cell).any(|other| tiles[other].clashes_with(tiles[cell]));
        let mut stilled = tiles;
        for cell in tiles.find(|tile| matches!(tile, Mouse | Pig)).filter(ends_the_game) {
            stilled[cell] = Tree;
        }
        if let Some(moves) =
            Forest::new(stilled).and_then(|rest| rest.measure(self.scratch, MOST_POSITIONS)?.answer)
        {
            self.add(text.clone(), kind, None, Some(moves + 1));
        }
        self.add(text, kind, None, None);
    }

    fn add(&mut self, text: String, kind: &Kind, rest: Option<Forest>, cost: Option<u32>) {
        let (segment, Kind { shape, oddities }) = (self.forest.segment_of(self.roll, rest), kind.clone());
        self.found.push(NearMiss { segment, cost, text, shape: Some(shape), oddities });
    }
}

/// The cells that a wrong test might take to be beside this one.
fn near(cell: Cell) -> impl Iterator<Item = Cell> {
    SIZE.beside(cell).chain(SIZE.diagonal(cell)).chain(round_the_end(cell))
}

fn without(mut tiles: Tiles, eaten: &[Cell]) -> Tiles {
    eaten.iter().for_each(|&cell| tiles[cell] = Empty);
    tiles
}
