//! Get the Nut as `spec/nut.md` tells it: plain cells, one step at a time, each branch naming its rule.

use super::board::Tile::{self, Empty, Mouse, Nut, Pig, Squirrel, Tree};
use super::board::{Forest, Roll, SIZE, Tiles};
use super::rules::{self, *};
use crate::grid::{Cell, Direction};
use crate::puzzle::Reference;
use crate::rule::{Event, Rule, Status};

impl Reference for Forest {
    const RULES: &'static [Rule] = rules::ALL;
    const SOLVABLE: Rule = FEWEST_MOVES;
    const UNSOLVABLE: Rule = NO_SOLUTION;
    type Position = Tiles;

    fn start(&self, log: &mut impl FnMut(Event)) -> Tiles {
        for at in self.tiles.find(|tile| tile == Mouse).filter(|&at| self.tiles.is_beside(at, Pig)) {
            log(Event { rule: ONLY_ARRIVAL_EATS, who: Mouse.name(), at });
        }
        self.tiles
    }

    fn moves(&self, tiles: &Tiles) -> impl Iterator<Item = Roll> {
        tiles.find(Tile::is_animal).flat_map(|from| Direction::ALL.map(|direction| Roll { from, direction }))
    }

    fn play(&self, before: &Tiles, roll: Roll, log: &mut impl FnMut(Event)) -> (Tiles, Status) {
        let (mut tiles, mut at) = (*before, roll.from);
        let animal = tiles[at];
        let mut fire = |rule, at| log(Event { rule, who: animal.name(), at });
        if !animal.is_animal() {
            fire(ONLY_ANIMALS_ROLL, at);
            return (tiles, Status::Illegal);
        }
        if cell_ahead(&tiles, at, roll.direction).is_err() {
            fire(ROLL_MUST_MOVE, at);
            return (tiles, Status::Illegal);
        }
        fire(ANY_ANIMAL_ROLLS, at);
        loop {
            match cell_ahead(&tiles, at, roll.direction) {
                Ok(next) => (tiles[at], tiles[next], at) = (Empty, animal, next),
                Err(obstacle) => {
                    fire(obstacle, at);
                    let would_meet =
                        |tile: Tile| tile == Nut || tile.is_animal() && (tile == Pig) != (animal == Pig);
                    if SIZE.diagonal(at).any(|corner| would_meet(tiles[corner])) {
                        fire(CORNERS_DO_NOT_TOUCH, at);
                    }
                    return (tiles, Status::Playing);
                }
            }
            let stopped = match animal {
                Pig => pig_arrives(&mut tiles, at, &mut fire),
                _ => prey_arrives(&mut tiles, at, &mut fire),
            };
            if let Some(status) = stopped {
                return (tiles, status);
            }
        }
    }
}

/// The free cell in front of an animal, or the rule that keeps the animal where it is.
fn cell_ahead(tiles: &Tiles, at: Cell, direction: Direction) -> Result<Cell, Rule> {
    match SIZE.step(at, direction) {
        None => Err(BORDER_STOPS),
        Some(next) if tiles[next] == Empty => Ok(next),
        Some(next) if tiles[next] == Tree => Err(TREE_STOPS),
        // It cannot be the nut: an animal beside the nut has stopped already.
        Some(_) => Err(ANIMAL_STOPS),
    }
}

/// The squirrel or a mouse has entered `at`. `None` if it rolls on.
fn prey_arrives(tiles: &mut Tiles, at: Cell, fire: &mut impl FnMut(Rule, Cell)) -> Option<Status> {
    let (prey, beside_nut) = (tiles[at], tiles.is_beside(at, Nut));
    if tiles.is_beside(at, Pig) {
        tiles[at] = Empty;
        if prey == Squirrel {
            fire(SQUIRREL_MEETS_PIG, at);
            if beside_nut {
                fire(SQUIRREL_EATEN_FIRST, at);
            }
            return Some(Status::Lost);
        }
        fire(MOUSE_MEETS_PIG, at);
        if beside_nut {
            fire(MOUSE_EATEN_FIRST, at);
        }
        fire(EATEN_CELL_IS_FREE, at);
        return Some(Status::Playing);
    }
    if beside_nut && prey == Squirrel {
        fire(SQUIRREL_GETS_NUT, at);
        return Some(Status::Won);
    }
    if beside_nut {
        fire(MOUSE_TAKES_NUT, at);
        return Some(Status::Lost);
    }
    None
}

/// A pig has entered `at`. `None` if it rolls on.
fn pig_arrives(tiles: &mut Tiles, at: Cell, fire: &mut impl FnMut(Rule, Cell)) -> Option<Status> {
    if let Some(squirrel) = SIZE.beside(at).find(|&cell| tiles[cell] == Squirrel) {
        tiles[squirrel] = Empty;
        fire(PIG_CATCHES_SQUIRREL, at);
        return Some(Status::Lost);
    }
    if tiles.is_beside(at, Nut) {
        fire(PIG_TAKES_NUT, at);
        if tiles.is_beside(at, Mouse) {
            fire(PIG_TAKES_BOTH, at);
        }
        return Some(Status::Lost);
    }
    let mice: Vec<Cell> = SIZE.beside(at).filter(|&cell| tiles[cell] == Mouse).collect();
    if !mice.is_empty() {
        fire(PIG_CATCHES_MOUSE, at);
        if mice.len() > 1 {
            fire(PIG_EATS_ALL, at);
        }
        for mouse in mice {
            tiles[mouse] = Empty;
            fire(EATEN_CELL_IS_FREE, mouse);
        }
        return Some(Status::Playing);
    }
    if tiles.is_beside(at, Pig) {
        fire(PIG_IGNORES_PIG, at);
    }
    None
}
