//! Lists every rule of Get the Nut that applied to a roll which the reference simulator has already played.
//! Traces and rule coverage use the list. Nothing here affects the outcome of a move.

use super::board::Tile::{self, Mouse, Nut, Pig};
use super::board::{Roll, SIZE, Tiles};
use super::rules::*;
use crate::model::{Event, Played, Status};
use std::iter::successors;

pub fn at_start(tiles: &Tiles) -> Vec<Event> {
    let spared = tiles.find(|tile| tile == Mouse).filter(|&at| tiles.is_beside(at, Pig));
    spared.map(|at| Event { rule: ONLY_ARRIVAL_EATS, who: Mouse.name(), at }).collect()
}

pub fn of_move(before: &Tiles, roll: Roll, played: &Played<Tiles>) -> Vec<Event> {
    let (&Played { rule, at, .. }, animal, mut rest) = (played, before[roll.from], *before);
    let event = |(rule, at)| Event { rule, who: animal.name(), at };
    if played.status == Status::Illegal {
        return vec![event((rule, at))];
    }
    rest[roll.from] = Tile::Empty;
    let is_blocked = matches!(rule, BORDER_STOPS | TREE_STOPS | ANIMAL_STOPS);
    let path = successors(Some(roll.from), |&cell| SIZE.step(cell, roll.direction).filter(|_| cell != at));
    let passed =
        path.skip(1).filter(|&cell| animal == Pig && rest.is_beside(cell, Pig) && (cell != at || is_blocked));
    let mut fired = vec![(ANY_ANIMAL_ROLLS, roll.from)];
    fired.extend(passed.map(|cell| (PIG_IGNORES_PIG, cell)).chain([(rule, at)]));

    let would_meet = |tile: Tile| tile == Nut || tile.is_animal() && (tile == Pig) != (animal == Pig);
    let mice = SIZE.beside(at).filter(|&cell| rest[cell] == Mouse);
    let remark = match rule {
        SQUIRREL_MEETS_PIG if rest.is_beside(at, Nut) => Some(SQUIRREL_EATEN_FIRST),
        MOUSE_MEETS_PIG if rest.is_beside(at, Nut) => Some(MOUSE_EATEN_FIRST),
        PIG_TAKES_NUT if rest.is_beside(at, Mouse) => Some(PIG_TAKES_BOTH),
        PIG_CATCHES_MOUSE if mice.clone().count() > 1 => Some(PIG_EATS_ALL),
        _ if is_blocked && SIZE.diagonal(at).any(|cell| would_meet(rest[cell])) => Some(CORNERS_DO_NOT_TOUCH),
        _ => None,
    };
    fired.extend(remark.map(|remark| (remark, at)));
    let eaten = mice.filter(|_| rule == PIG_CATCHES_MOUSE).chain((rule == MOUSE_MEETS_PIG).then_some(at));
    fired.into_iter().chain(eaten.map(|cell| (EATEN_CELL_IS_FREE, cell))).map(event).collect()
}
