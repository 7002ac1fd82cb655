//! Lists simpler versions of a maze: with rows or columns cut out, with the start or the target moved by a cell,
//! or with a rectangle walled up. The shrinker tries them in turn to reduce a board on which a solver fails.

use crate::base::{Cell, Size};
use crate::model::Material;
use crate::puzzles::robot::board::Maze;
use std::ops::Range;

/// Large cuts come first, then ever smaller ones.
pub fn smaller(board: &Maze) -> impl Iterator<Item = Maze> {
    let Size { rows, cols } = board.size;
    let spans = std::iter::successors(Some(rows.max(cols).next_power_of_two() / 2), |span| Some(span / 2));
    let spans = spans.take_while(|&span| span > 0);
    let pieces = |length: usize, span: usize| {
        (0..length).step_by(span).map(move |first| first..length.min(first + span))
    };
    let cuts = spans.clone().flat_map(move |span| {
        let across = pieces(rows, span).map(|gone| board.without(gone, 0..0));
        across.chain(pieces(cols, span).map(|gone| board.without(0..0, gone)))
    });
    let fills = spans.flat_map(move |span| {
        pieces(rows, span)
            .flat_map(move |rows| pieces(cols, span).map(move |cols| board.filled(rows.clone(), cols)))
    });
    let stepped = |end: Cell| board.size.beside(end).filter(|&cell| board.is_open(cell));
    let ends = stepped(board.start).map(|start| (start, board.target, board.start));
    let ends = ends.chain(stepped(board.target).map(|target| (board.start, target, board.target)));
    let closer = ends.map(|(start, target, left)| {
        Maze::new(board.size, start, target, |cell| cell != left && board.is_open(cell))
    });
    cuts.chain(closer).chain(fills).flatten()
}

impl Maze {
    /// Cuts out some rows or columns. A start or target that lay in them moves to the nearest row or column that
    /// is left.
    fn without(&self, rows: Range<usize>, cols: Range<usize>) -> Option<Maze> {
        let size = Size { rows: self.size.rows - rows.len(), cols: self.size.cols - cols.len() };
        if size.area() < 2 {
            return None;
        }
        let before =
            |index: usize, gone: &Range<usize>| if index < gone.start { index } else { index + gone.len() };
        let after = |index: usize, gone: &Range<usize>, length: usize| {
            index.saturating_sub(gone.len()).max(index.min(gone.start)).min(length - 1)
        };
        let end =
            |cell: Cell| Cell::new(after(cell.row(), &rows, size.rows), after(cell.col(), &cols, size.cols));
        let is_open =
            |cell: Cell| self.is_open(Cell::new(before(cell.row(), &rows), before(cell.col(), &cols)));
        Maze::new(size, end(self.start), end(self.target), is_open)
            .filter(|maze| maze.weight() < self.weight())
    }

    /// Walls up a rectangle, except for the start and the target. `None` if that changes nothing.
    fn filled(&self, rows: Range<usize>, cols: Range<usize>) -> Option<Maze> {
        let cells = rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)));
        let mut walled =
            cells.filter(|&cell| self.is_open(cell) && cell != self.start && cell != self.target).peekable();
        walled.peek()?;
        let mut maze = self.clone();
        walled.for_each(|cell| maze.flip(cell));
        Some(maze)
    }
}
