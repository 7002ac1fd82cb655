//! Implements the trait `Game` for Get the Nut, which connects its parser and reference simulator to the code
//! that is shared by both puzzles. It also checks a forest against the statement's limits, and converts a
//! position to and from a list of animals with their cells.

use super::board::{Forest, Roll, SIZE, Tile, Tiles};
use super::parse::{MOST_ANIMALS, MOST_OPEN_CELLS};
use super::{events, parse, reference, rules};
use crate::base::{Cell, Direction, InputError, Scanner, Size};
use crate::model::{Event, Format, Game, Piece, Played, Rulebook};

impl Game for Forest {
    const NAME: &'static str = "nut";
    const FORMAT: Format = parse::FORMAT;
    const RULES: Rulebook =
        Rulebook { all: rules::ALL, solvable: rules::FEWEST_MOVES, unsolvable: rules::NO_SOLUTION };
    type Move = Roll;
    type Position = Tiles;

    fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Forest>, InputError> {
        parse::read_case(scanner)
    }

    fn broken_promises(&self) -> Vec<String> {
        let counts = [
            (self.tiles.count(Tile::is_animal), "animals", MOST_ANIMALS),
            (self.tiles.count(Tile::is_open), "open cells", MOST_OPEN_CELLS),
        ];
        let broken = counts.into_iter().filter(|&(count, _, most)| count > most);
        broken
            .map(|(count, what, most)| format!("{count} {what}; the statement promises at most {most}"))
            .collect()
    }

    fn is_unsettled(&self) -> bool {
        self.tiles.find(|tile| tile == Tile::Mouse).any(|mouse| self.tiles.is_beside(mouse, Tile::Pig))
    }

    fn start(&self) -> Tiles {
        self.tiles
    }

    fn moves(&self, tiles: &Tiles) -> impl Iterator<Item = Roll> {
        tiles.find(Tile::is_animal).flat_map(|from| Direction::ALL.map(|direction| Roll { from, direction }))
    }

    fn play(&self, before: &Tiles, chosen: Roll) -> Played<Tiles> {
        reference::play(*before, chosen)
    }

    fn events(&self, before: &Tiles, made: Option<(Roll, &Played<Tiles>)>) -> Vec<Event> {
        made.map_or_else(
            || events::at_start(before),
            |(chosen, played)| events::of_move(before, chosen, played),
        )
    }

    fn size(&self) -> Size {
        SIZE
    }

    fn terrain(&self, cell: Cell) -> char {
        if self.tiles[cell].is_animal() { Tile::Empty } else { self.tiles[cell] }.letter()
    }

    fn pieces(&self, tiles: &Tiles) -> Vec<Piece> {
        tiles.find(Tile::is_animal).map(|at| Piece { letter: tiles[at].letter(), at }).collect()
    }

    fn position(&self, pieces: &[Piece]) -> Option<Tiles> {
        let mut tiles = Tiles(self.tiles.0.map(|tile| if tile.is_animal() { Tile::Empty } else { tile }));
        for &Piece { letter, at } in pieces {
            let animal = Tile::from_letter(u8::try_from(letter).ok()?).filter(|tile| tile.is_animal())?;
            if !SIZE.contains(at) || tiles[at] != Tile::Empty {
                return None;
            }
            tiles[at] = animal;
        }
        (tiles.count(|tile| tile == Tile::Squirrel) == 1).then_some(tiles)
    }

    fn starting_at(&self, tiles: &Tiles) -> Option<Forest> {
        Forest::new(*tiles)
    }
}
