//! A forest's positions as coordinates.

use super::board::{Forest, SIZE, Tile, Tiles};
use crate::grid::Cell;
use crate::puzzle::{Picture, Piece};

impl Forest {
    /// The trees and the nut, without the animals.
    pub(super) fn bare(&self) -> Tiles {
        Tiles(self.tiles.0.map(|tile| if tile.is_animal() { Tile::Empty } else { tile }))
    }
}

impl Picture for Forest {
    fn terrain(&self, cell: Cell) -> char {
        if self.tiles[cell].is_animal() { Tile::Empty } else { self.tiles[cell] }.letter()
    }

    fn pieces(&self, tiles: &Tiles) -> Vec<Piece> {
        tiles.find(Tile::is_animal).map(|at| Piece { letter: tiles[at].letter(), at }).collect()
    }

    fn position(&self, pieces: &[Piece]) -> Option<Tiles> {
        let mut tiles = self.bare();
        for &Piece { letter, at } in pieces {
            let animal = Tile::from_letter(u8::try_from(letter).ok()?).filter(|tile| tile.is_animal())?;
            if !SIZE.contains(at) || tiles[at] != Tile::Empty {
                return None;
            }
            tiles[at] = animal;
        }
        (tiles.count(|tile| tile == Tile::Squirrel) == 1).then_some(tiles)
    }
}
