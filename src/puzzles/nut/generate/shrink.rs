//! Lists slightly simpler versions of a forest, with a row, a column, an animal or an open cell removed. The
//! shrinker tries them in turn to reduce a board on which a solver fails.

use crate::base::Cell;
use crate::model::Material;
use crate::puzzles::nut::board::Tile::{self, Empty, Mouse, Pig, Tree};
use crate::puzzles::nut::board::{Forest, SIZE};

pub fn smaller(board: &Forest) -> impl Iterator<Item = Forest> {
    let edited = |changes: &[(Cell, Tile)]| {
        let mut tiles = board.tiles;
        changes.iter().for_each(|&(cell, tile)| tiles[cell] = tile);
        Forest::new(tiles)
    };
    let mut found = Vec::new();
    // Remove a whole row or column. The cells after it either move up to close the gap, or stay where they are.
    for closes in [true, false] {
        let after = |index: usize, gone| (index != gone).then(|| index - usize::from(closes && index > gone));
        found.extend(
            (0..SIZE.rows)
                .map(|row| board.moved(|cell| Some(Cell::new(after(cell.row(), row)?, cell.col())))),
        );
        found.extend(
            (0..SIZE.cols)
                .map(|col| board.moved(|cell| Some(Cell::new(cell.row(), after(cell.col(), col)?)))),
        );
    }
    for cell in board.tiles.find(|tile| matches!(tile, Mouse | Pig)) {
        found.extend([Tree, Empty].map(|tile| edited(&[(cell, tile)])));
    }
    for cell in board.tiles.find(|tile| tile == Empty) {
        found.push(edited(&[(cell, Tree)]));
        // Also try moving a neighbouring piece into the empty cell, and putting a tree where the piece was.
        let pieces = SIZE.beside(cell).filter(|&other| !matches!(board.tiles[other], Empty | Tree));
        found.extend(pieces.map(|other| edited(&[(cell, board.tiles[other]), (other, Tree)])));
    }
    let weight = board.weight();
    found.into_iter().flatten().filter(move |forest| forest.weight() < weight)
}
