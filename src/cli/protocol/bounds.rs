//! Measures how near a legal input file comes to each of the statement's limits, such as the number of rows. Polygon
//! and BAPCtools ask a validator for this, to warn a setter when no test reaches a limit.

use crate::base::Cell;
use crate::model::{Puzzle, Quantity};
use crate::solve::Search;
use std::ops::RangeInclusive;

pub struct Reach {
    pub name: &'static str,
    pub allowed: RangeInclusive<usize>,
    pub least: usize,
    pub most: usize,
}

impl Reach {
    pub fn of<P: Puzzle>(boards: &[P]) -> Vec<Reach> {
        let mut search = Search::new();
        let reach = |(quantity, allowed): &(Quantity, RangeInclusive<usize>)| {
            let values = boards.iter().map(|board| match quantity {
                Quantity::Cases => ("cases", boards.len()),
                Quantity::Rows => ("rows", board.size().rows),
                Quantity::Columns => ("columns", board.size().cols),
                Quantity::Animals => ("animals", board.pieces(&board.start()).len()),
                Quantity::OpenCells => ("open-cells", open_cells(board)),
                Quantity::Moves => ("moves", search.answer(board).ok().flatten().unwrap_or(0) as usize),
            });
            let values = Vec::from_iter(values);
            let (&(name, least), &(_, most)) = values.iter().min().zip(values.iter().max())?;
            Some(Reach { name, allowed: allowed.clone(), least, most })
        };
        P::TEXTS.package.bounds.iter().filter_map(reach).collect()
    }

    /// Whether the lower bound is reached, and whether the upper one is.
    pub fn hits(&self) -> (bool, bool) {
        (self.least == *self.allowed.start(), self.most == *self.allowed.end())
    }
}

fn open_cells<P: Puzzle>(board: &P) -> usize {
    let size = board.size();
    let cells = (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| Cell::new(row, col)));
    cells.filter(|&cell| board.terrain(cell) == '.').count()
}
