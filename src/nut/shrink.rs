//! Smaller forests, for shrinking a counterexample.

use super::board::Tile::{self, Empty, Mouse, Pig, Tree};
use super::board::{Forest, SIZE};
use crate::grid::Cell;
use crate::puzzle::Shrink;

impl Shrink for Forest {
    /// Open cells count most, then animals, then the distance from the top left corner.
    fn weight(&self) -> usize {
        let distance: usize = self.tiles.find(|tile| tile != Tree).map(|cell| cell.row() + cell.col()).sum();
        (self.tiles.count(Tile::is_open) * 48 + self.tiles.count(Tile::is_animal)) * 1024 + distance
    }

    fn smaller(&self) -> impl Iterator<Item = Forest> {
        let edited = |changes: &[(Cell, Tile)]| {
            let mut tiles = self.tiles;
            changes.iter().for_each(|&(cell, tile)| tiles[cell] = tile);
            Forest::new(tiles)
        };
        let mut found = Vec::new();
        // A whole line goes, and what lies behind it closes the gap or stays where it is.
        for closes in [true, false] {
            let after =
                |index: usize, gone| (index != gone).then(|| index - usize::from(closes && index > gone));
            found.extend(
                (0..SIZE.rows)
                    .map(|row| self.moved(|cell| Some(Cell::new(after(cell.row(), row)?, cell.col())))),
            );
            found.extend(
                (0..SIZE.cols)
                    .map(|col| self.moved(|cell| Some(Cell::new(cell.row(), after(cell.col(), col)?)))),
            );
        }
        for cell in self.tiles.find(|tile| matches!(tile, Mouse | Pig)) {
            found.extend([Tree, Empty].map(|tile| edited(&[(cell, tile)])));
        }
        for cell in self.tiles.find(|tile| tile == Empty) {
            found.push(edited(&[(cell, Tree)]));
            // A neighbour may also move in, and its own cell go.
            let pieces = SIZE.beside(cell).filter(|&other| !matches!(self.tiles[other], Empty | Tree));
            found.extend(pieces.map(|other| edited(&[(cell, self.tiles[other]), (other, Tree)])));
        }
        let weight = self.weight();
        found.into_iter().flatten().filter(move |forest| forest.weight() < weight)
    }
}
