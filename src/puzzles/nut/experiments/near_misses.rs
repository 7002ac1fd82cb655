//! What a wrong solver might make of each roll: it stops sooner, goes further, spares or eats a mouse, or wins.

use super::Scratch;
use super::facts::round_the_end;
use crate::base::{Cell, Direction, joined};
use crate::model::{Fast, Game, NearMiss, Played, Status};
use crate::puzzles::nut::board::Tile::{Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE, Tiles};
use std::iter::successors;

/// An unsettled position with a larger search is not solved in the solver's place.
const MOST_POSITIONS: usize = 2000;

pub fn all(forest: &Forest, scratch: &mut Scratch) -> Vec<NearMiss<Forest>> {
    let rollers = forest.tiles.find(|tile| tile.is_animal() || tile == Nut);
    let rolls = rollers.flat_map(|from| Direction::ALL.map(|direction| Roll { from, direction }));
    rolls.flat_map(|roll| Misplays::of(forest, roll, scratch)).collect()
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
        let is_in_lane = |cell: &&Cell| tiles[**cell] == Empty && (!is_sideways || cell.row() == from.row());
        let free = line.iter().take_while(is_in_lane).count();
        for (index, &end) in line.iter().enumerate().filter(|&(_, &end)| tiles[end] == Empty) {
            misplays.ending_at(&line[..=index], index >= free || tiles[from] == Nut && index + 1 < free);
            // Past an obstacle, a roll is followed only to where it would stop again.
            if index >= free && next(&end).is_none_or(|ahead| tiles[ahead] != Empty) {
                break;
            }
        }
        if line.first().is_some_and(|&ahead| tiles[ahead].is_animal()) && tiles[from] != Nut {
            misplays.ending_at(&[from], true);
        }
        misplays.found
    }

    /// Adds all that may happen on a roll over these cells.
    fn ending_at(&mut self, path: &[Cell], is_far_fetched: bool) {
        let (from, end, mut tiles) = (self.roll.from, path[path.len() - 1], self.forest.tiles);
        let (roller, name) = (tiles[from], tiles[from].name());
        (tiles[from], tiles[end]) = (Empty, roller);
        let near = |cell: Cell| SIZE.beside(cell).chain(SIZE.diagonal(cell)).chain(round_the_end(cell));
        let is_near = |tile| near(end).any(|cell| tiles[cell] == tile);
        let wins = if roller == Nut { tiles.is_beside(end, Squirrel) } else { tiles.is_beside(end, Nut) };
        if wins || roller == Squirrel && is_near(Nut) {
            let crossed = path.iter().map(|&cell| self.forest.tiles[cell]).filter(|&tile| tile != Empty);
            let shape = format!("wins across {}", joined(crossed.map(|tile| tile.name()), " "));
            self.add("it won".into(), &shape, None, Some(1), is_far_fetched || matches!(roller, Mouse | Pig));
        } else if roller == Squirrel && end == self.right.at {
            self.add("it won".into(), "wins from afar", None, Some(1), true);
        }
        let stops = format!("the {name} stopped at {end}");
        let shape = format!("stops after {}", path.len());
        self.reach(tiles, format!("{stops} and nothing were eaten"), &shape, is_far_fetched);
        let without = |eaten: &[Cell]| {
            let mut tiles = tiles;
            eaten.iter().for_each(|&cell| tiles[cell] = Empty);
            tiles
        };
        if matches!(roller, Mouse | Pig) && (is_near(Pig) || end == self.right.at) {
            let is_far_fetched = is_far_fetched || !is_near(Pig);
            self.reach(
                without(&[end]),
                format!("the {name} left the game at {end}"),
                "vanishes",
                is_far_fetched,
            );
        }
        if roller != Pig {
            return;
        }
        let is_prey = |&cell: &Cell| cell != end && matches!(tiles[cell], Mouse | Pig);
        let mut prey: Vec<Cell> = path.iter().flat_map(|&cell| near(cell)).filter(is_prey).collect();
        prey.sort();
        prey.dedup();
        for chosen in 1..1usize << prey.len().min(4) {
            let eaten: Vec<Cell> = crate::base::ones(chosen as u64).map(|index| prey[index]).collect();
            let (meal, mut left) = (format!("ate what is at {}", joined(&eaten, " and ")), without(&eaten));
            let shape = format!("{shape} and eats {}", eaten.len());
            self.reach(left, format!("{stops} and {meal}"), &shape, is_far_fetched);
            if self.right.status == Status::Playing
                && end == self.right.at
                && SIZE.beside(end).any(|cell| cell == eaten[0])
            {
                left[eaten[0]] = Tree;
                self.reach(left, format!("the pig {meal}, which stayed blocked"), "blocks", false);
                (left[end], left[eaten[0]]) = (Empty, Pig);
                self.reach(left, format!("the pig {meal} and moved there"), "lands", false);
            }
        }
    }

    fn reach(&mut self, tiles: Tiles, text: String, shape: &str, is_far_fetched: bool) {
        let is_right = self.right.status == Status::Playing && tiles == self.right.position;
        if is_right || tiles == self.forest.tiles {
            return;
        }
        let rest = Forest::new(tiles);
        if rest.as_ref().is_some_and(|rest| !rest.is_unsettled()) {
            return self.add(text, shape, rest, Some(1), is_far_fetched);
        }
        // No solver may be asked about this position. It may go on from there as the rules do, or not.
        // An animal that should have ended the game is taken to stay where it is, as a tree does.
        let ends_the_game =
            |&cell: &Cell| SIZE.beside(cell).any(|other| tiles[other].clashes_with(tiles[cell]));
        let mut stilled = tiles;
        for cell in tiles.find(|tile| matches!(tile, Mouse | Pig)).filter(ends_the_game) {
            stilled[cell] = Tree;
        }
        if let Some(moves) =
            rest.or(Forest::new(stilled)).and_then(|rest| rest.measure(self.scratch, MOST_POSITIONS)?.answer)
        {
            self.add(text.clone(), shape, None, Some(moves + 1), is_far_fetched);
        }
        self.add(text, shape, None, None, is_far_fetched);
    }

    fn add(
        &mut self,
        text: String,
        shape: &str,
        rest: Option<Forest>,
        cost: Option<u32>,
        is_far_fetched: bool,
    ) {
        let shape = format!("{} {} {shape}", self.forest.tiles[self.roll.from].name(), self.right.rule.name);
        let segment = self.forest.segment_of(self.roll, rest);
        self.found.push(NearMiss { segment, cost, text, shape: Some(shape), is_far_fetched });
    }
}
