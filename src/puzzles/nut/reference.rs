//! The reference simulator for Get the Nut, which plays one roll exactly as `spec/nut.md` describes it. It moves
//! the animal one cell at a time, and each branch names its rule. It is kept simple because the fast engine and
//! all plans are checked against it.

use super::board::Tile::{self, Empty, Mouse, Nut, Pig, Squirrel, Tree};
use super::board::{Roll, SIZE, Tiles};
use super::rules::*;
use crate::base::{Cell, Direction};
use crate::model::Status::{Illegal, Lost, Playing, Won};
use crate::model::{Played, Rule};

pub fn play(mut tiles: Tiles, Roll { from: mut at, direction }: Roll) -> Played<Tiles> {
    let animal = tiles[at];
    if !animal.is_animal() {
        return Played { position: tiles, status: Illegal, rule: ONLY_ANIMALS_ROLL, at };
    }
    if cell_ahead(&tiles, at, direction).is_err() {
        return Played { position: tiles, status: Illegal, rule: ROLL_MUST_MOVE, at };
    }
    let (rule, status) = loop {
        match cell_ahead(&tiles, at, direction) {
            Ok(next) => (tiles[at], tiles[next], at) = (Empty, animal, next),
            Err(obstacle) => break (obstacle, Playing),
        }
        // The first arm that matches ends the roll, so the order of the arms is part of the rules.
        let beside = |tile| tiles.is_beside(at, tile);
        match animal {
            Squirrel if beside(Pig) => break (SQUIRREL_MEETS_PIG, Lost),
            Squirrel if beside(Nut) => break (SQUIRREL_GETS_NUT, Won),
            Mouse if beside(Pig) => break (MOUSE_MEETS_PIG, Playing),
            Mouse if beside(Nut) => break (MOUSE_TAKES_NUT, Lost),
            Pig if beside(Squirrel) => break (PIG_CATCHES_SQUIRREL, Lost),
            Pig if beside(Nut) => break (PIG_TAKES_NUT, Lost),
            Pig if beside(Mouse) => break (PIG_CATCHES_MOUSE, Playing),
            _ => {}
        }
    };
    match rule {
        SQUIRREL_MEETS_PIG | MOUSE_MEETS_PIG => tiles[at] = Empty,
        PIG_CATCHES_SQUIRREL => eat_all(&mut tiles, at, Squirrel),
        PIG_CATCHES_MOUSE => eat_all(&mut tiles, at, Mouse),
        _ => {}
    }
    Played { position: tiles, status, rule, at }
}

/// The free cell in front of an animal, or the rule that keeps the animal where it is.
fn cell_ahead(tiles: &Tiles, at: Cell, direction: Direction) -> Result<Cell, Rule> {
    match SIZE.step(at, direction) {
        None => Err(BORDER_STOPS),
        Some(next) if tiles[next] == Empty => Ok(next),
        Some(next) if tiles[next] == Tree => Err(TREE_STOPS),
        // The obstacle cannot be the nut, because an animal beside the nut has already stopped.
        Some(_) => Err(ANIMAL_STOPS),
    }
}

fn eat_all(tiles: &mut Tiles, pig: Cell, prey: Tile) {
    for cell in SIZE.beside(pig) {
        if tiles[cell] == prey {
            tiles[cell] = Empty;
        }
    }
}
