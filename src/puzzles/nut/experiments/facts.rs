//! What can be said of a forest, and of a roll and its surroundings.

use crate::base::{Cell, Direction, counted, joined};
use crate::model::Game;
use crate::puzzles::nut::board::Tile::{self, Empty, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE};
use indexmap::IndexSet;
use std::iter::successors;

const WAYS: [&str; 4] = ["up", "right", "down", "left"];
const SIDES: [&str; 4] = ["above", "to the right of", "below", "to the left of"];
const CORNERS: [((isize, isize), &str); 4] =
    [((-1, -1), "top left"), ((-1, 1), "top right"), ((1, -1), "bottom left"), ((1, 1), "bottom right")];

pub fn of(forest: &Forest, roll: Roll) -> Vec<String> {
    let (Roll { from, direction }, mut others) = (roll, forest.tiles);
    let played = forest.play(&forest.tiles, roll);
    let (end, way) = (played.at, direction as usize);
    others[from] = Empty;
    let lane: Vec<Cell> =
        successors(Some(from), |&cell| SIZE.step(cell, direction).filter(|_| cell != end)).collect();
    let is_piece = |cell: &Cell| !matches!(others[*cell], Empty | Tree);
    let mut facts = vec![
        format!("{} rolls", named(forest.tiles[from])),
        format!("the roll goes {}", WAYS[way]),
        format!("the roll goes {}", ["up or down", "left or right"][way % 2]),
        format!("the roll is {} long", counted(lane.len() - 1, "cell")),
    ];
    let events = forest.events(&forest.tiles, Some((roll, &played)));
    facts.extend(events.iter().skip(1).map(|event| format!("the rule {} applies", event.rule.name)));
    facts.extend(
        (2..=4)
            .filter(|&cells| lane.len() > cells)
            .map(|cells| format!("the roll is at least {cells} cells long")),
    );
    if SIZE.step(end, direction).is_some_and(|ahead| others[ahead] == Empty) {
        facts.push("the cell ahead of the roll's end is free".into());
    }
    // A mask of 32 bits loses these cells.
    for (cell, verb) in [(from, "starts"), (end, "ends")] {
        facts.extend((SIZE.index(cell) >= 32).then(|| format!("the roll {verb} past the 32nd cell")));
    }
    for side in Direction::ALL {
        let rim = side.rim();
        for (cell, verb) in [(from, "starts"), (end, "ends")] {
            facts.extend(SIZE.step(cell, side).is_none().then(|| format!("the roll {verb} in {rim}")));
        }
        if let Some(cell) = SIZE.step(end, side).filter(is_piece) {
            let who = named(others[cell]);
            facts.push(format!("{who} is {} the roll's end", SIDES[side as usize]));
            let bearing = if side == direction { "straight ahead of" } else { "to one side of" };
            facts.push(format!("{who} is {bearing} the roll's end"));
            facts.extend(SIZE.step(cell, side).is_none().then(|| format!("what the roll meets is in {rim}")));
        }
    }
    let mut near = |cells: &mut dyn Iterator<Item = Cell>, how: &str| {
        for cell in cells.filter(is_piece) {
            let fact = format!("the roll {how} {}", named(others[cell]));
            facts.push(fact.clone());
            facts.extend(SIZE.rims(cell).map(|rim| format!("{fact} in {rim}")));
        }
    };
    near(&mut SIZE.beside(from), "starts beside");
    near(&mut lane[1..].iter().filter(|&&cell| cell != end).flat_map(|&cell| SIZE.beside(cell)), "passes");
    near(&mut lane[1..].iter().flat_map(|&cell| SIZE.diagonal(cell)), "comes corner to corner with");
    near(
        &mut lane[1..].iter().filter_map(|&cell| round_the_end(cell)),
        "reaches a row's end that in reading order is next to",
    );
    near(&mut lane[1..].iter().flat_map(|&cell| SIZE.beside(cell).chain(SIZE.diagonal(cell))), "comes near");
    for (offset, corner) in CORNERS {
        let met = lane[1..].iter().filter_map(|&cell| SIZE.shifted(cell, offset)).filter(is_piece);
        facts.extend(met.map(|cell| {
            format!("the roll enters a cell with {} at its {corner} corner", named(others[cell]))
        }));
    }
    let pieces = forest.tiles.find(|tile| !matches!(tile, Empty | Tree));
    let pieces = joined(pieces.map(|cell| format!("{}{cell}", forest.tiles[cell].letter())), " ");
    facts.push(format!("the roll ends at {end} and the pieces stand at {pieces}"));
    IndexSet::<String>::from_iter(facts).into_iter().collect()
}

pub fn of_board(forest: &Forest) -> Vec<String> {
    let count = |wanted| forest.tiles.count(|tile| tile == wanted);
    let (mice, pigs) = (count(Tile::Mouse), count(Tile::Pig));
    let herds = [
        (mice.min(pigs) > 0, "both a mouse and a pig"),
        (mice > 1, "several mice"),
        (pigs > 1, "several pigs"),
    ];
    let mut facts = Vec::from_iter(
        herds.into_iter().filter(|&(holds, _)| holds).map(|(_, who)| format!("there are {who}")),
    );
    for cell in forest.tiles.find(|tile| !matches!(tile, Empty | Tree)) {
        facts.extend(SIZE.rims(cell).map(|rim| format!("{} starts in {rim}", named(forest.tiles[cell]))));
    }
    facts
}

/// The cell that follows or precedes the end of a row in reading order.
pub fn round_the_end(cell: Cell) -> Option<Cell> {
    let index = SIZE.index(cell);
    let indexes = [index.wrapping_sub(1), index + 1].into_iter().filter(|&other| other < SIZE.area());
    indexes.map(|other| SIZE.cell(other)).find(|other| other.row() != cell.row())
}

fn named(tile: Tile) -> String {
    format!("{} {}", if matches!(tile, Tile::Mouse | Tile::Pig) { "a" } else { "the" }, tile.name())
}
