//! Lists the ways to shift, mirror or transpose a forest without changing its answer. Such copies add variety to
//! the generated cases, and expose a solver that treats one direction or border differently from the others.

use crate::base::Cell;
use crate::model::Image;
use crate::puzzles::nut::board::{Forest, SIZE};

pub const IMAGES: &[Image<Forest>] = &[
    Image::change(
        "with rows and columns exchanged",
        |forest| forest.moved(|cell| Some(Cell::new(cell.col(), cell.row()))),
        |dice| dice.below(2),
    ),
    Image::change("shifted down", |forest| shifted(forest, (1, 0)), |dice| dice.below(6)),
    Image::change("shifted right", |forest| shifted(forest, (0, 1)), |dice| dice.below(6)),
    // These two are never chosen at random, because the mirrors already bring a forest back towards the top and
    // the left.
    Image::change("shifted up", |forest| shifted(forest, (-1, 0)), |_| 0),
    Image::change("shifted left", |forest| shifted(forest, (0, -1)), |_| 0),
    Image::mirror("mirrored left to right", |forest| flipped(forest, false, true)),
    Image::mirror("mirrored top to bottom", |forest| flipped(forest, true, false)),
    Image::mirror("turned upside down", |forest| flipped(forest, true, true)),
];

fn shifted(forest: &Forest, offset: (isize, isize)) -> Option<Forest> {
    let outside = Cell::new(SIZE.rows, SIZE.cols);
    forest.moved(|cell| Some(SIZE.shifted(cell, offset).unwrap_or(outside)))
}

fn flipped(forest: &Forest, rows: bool, cols: bool) -> Option<Forest> {
    let flip = |flips: bool, index: usize, length: usize| if flips { length - 1 - index } else { index };
    forest.moved(|cell| Some(Cell::new(flip(rows, cell.row(), SIZE.rows), flip(cols, cell.col(), SIZE.cols))))
}
