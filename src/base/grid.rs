//! The geometry that both puzzles share: a cell, the four directions, and the size of a rectangular grid, with
//! methods that step from a cell to its neighbours without leaving the grid.

use std::fmt;
use std::str::FromStr;

/// A cell, counted from 0 in code and from 1 in text, as the statements do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u16,
    col: u16,
}

impl Cell {
    pub fn new(row: usize, col: usize) -> Cell {
        debug_assert!(row.max(col) <= usize::from(u16::MAX));
        Cell { row: row as u16, col: col as u16 }
    }

    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn col(self) -> usize {
        self.col.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row() + 1, self.col() + 1)
    }
}

impl FromStr for Cell {
    type Err = ();

    fn from_str(text: &str) -> Result<Cell, ()> {
        let index = |part: &str| {
            let number = crate::base::integer(part.as_bytes())?;
            u16::try_from(number).ok()?.checked_sub(1)
        };
        let (row, col) = text.split_once(',').ok_or(())?;
        Ok(Cell { row: index(row).ok_or(())?, col: index(col).ok_or(())? })
    }
}

/// The four directions, clockwise. Up is north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    /// What a report calls the grid's outermost line on this side.
    pub(crate) fn rim(self) -> &'static str {
        ["the top row", "the last column", "the bottom row", "the first column"][self as usize]
    }

    /// The direction after `quarters` quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Direction {
        Direction::ALL[(self as usize + quarters) % 4]
    }

    /// One of the 24 orders in which a program may try the directions.
    pub fn ordering(number: usize) -> [Direction; 4] {
        let mut order = Direction::ALL;
        order.swap(3, number % 4);
        order.swap(2, number / 4 % 3);
        order.swap(1, number / 12 % 2);
        order
    }

    /// The change of row and of column in one step.
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}

/// The rows and columns of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows && cell.col() < self.cols
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The index of `cell` in reading order.
    pub fn index(self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    /// The cell that has this index in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }

    /// The cell at an offset from `cell`, unless it lies past the border.
    pub fn shifted(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, col) = (cell.row().checked_add_signed(down)?, cell.col().checked_add_signed(right)?);
        (row < self.rows && col < self.cols).then(|| Cell::new(row, col))
    }

    pub fn step(self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.shifted(cell, direction.offset())
    }

    /// The borders of the grid that `cell` touches.
    pub(crate) fn rims(self, cell: Cell) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&side| self.step(cell, side).is_none())
    }

    /// The cells that share an edge with `cell`.
    pub fn beside(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(cell, direction))
    }

    /// The cells that share only a corner with `cell`.
    pub fn diagonal(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().filter_map(move |offset| self.shifted(cell, offset))
    }
}
