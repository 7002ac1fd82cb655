//! The basic data types of I, Robot: a `Maze` is a board, stored with one bit for each cell, and an `Instruction`
//! is one move of the robot. This file also prints mazes, and prints and parses instructions.

use crate::base::{Cell, Size};
use crate::model::BadMove;
use std::fmt;
use std::str::FromStr;

/// An I, Robot board: a grid of walls and open cells, with one start and one target.
///
/// It comes from [`parse`](crate::parse) or [`read`](crate::read), and prints as its size and rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(crate) size: Size,
    /// A bit for each open cell. Each row takes [`words_per_row`] words, and the spare bits are zero.
    pub(crate) open: Vec<u64>,
    pub(crate) start: Cell,
    pub(crate) target: Cell,
}

/// The number of 64-bit words in a row. There is always a spare bit, which serves as the wall between one row and
/// the next.
pub fn words_per_row(cols: usize) -> usize {
    cols / 64 + 1
}

impl Maze {
    /// The start and the target are open whatever `is_open` says. `None` if they are the same cell.
    pub(crate) fn new(size: Size, start: Cell, target: Cell, is_open: impl Fn(Cell) -> bool) -> Option<Maze> {
        let mut maze = Maze { size, open: vec![0; size.rows * words_per_row(size.cols)], start, target };
        size.cells()
            .filter(|&cell| cell == start || cell == target || is_open(cell))
            .for_each(|cell| maze.flip(cell));
        (start != target).then_some(maze)
    }

    fn word(&self, cell: Cell) -> usize {
        cell.row() * words_per_row(self.size.cols) + cell.col() / 64
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.open[self.word(cell)] >> (cell.col() % 64) & 1 == 1
    }

    /// Turns a wall into an open cell, or the reverse.
    pub(crate) fn flip(&mut self, cell: Cell) {
        let word = self.word(cell);
        self.open[word] ^= 1 << (cell.col() % 64);
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { rows, cols } = self.size;
        let mut text = vec![b'\n'; rows * (cols + 1)];
        for (line, words) in text.chunks_mut(cols + 1).zip(self.open.chunks(words_per_row(cols))) {
            for (col, letter) in line[..cols].iter_mut().enumerate() {
                *letter = if words[col / 64] >> (col % 64) & 1 == 1 { b'.' } else { b'#' };
            }
        }
        for (cell, letter) in [(self.start, b'S'), (self.target, b'T')] {
            text[cell.row() * (cols + 1) + cell.col()] = letter;
        }
        write!(f, "{rows} {cols}\n{}", String::from_utf8_lossy(&text))
    }
}

/// Prints an input file, so that a fuzzer's or a property test's finding is ready to paste.
impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n1\n{self}")
    }
}

/// A move: one of the robot's three instructions, written `G`, `L` and `R`.
///
/// ```
/// use gridjudge::robot::Instruction;
///
/// assert_eq!("l".parse(), Ok(Instruction::Left));
/// assert_eq!(Instruction::Go.to_string(), "G");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Instruction {
    /// One cell forward.
    Go,
    /// A quarter turn anticlockwise.
    Left,
    /// A quarter turn clockwise.
    Right,
}

impl Instruction {
    pub(crate) const ALL: [Instruction; 3] = [Instruction::Go, Instruction::Left, Instruction::Right];

    fn letter(self) -> &'static str {
        ["G", "L", "R"][self as usize]
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter())
    }
}

impl FromStr for Instruction {
    type Err = BadMove;

    fn from_str(text: &str) -> Result<Instruction, BadMove> {
        let known = Instruction::ALL.into_iter().find(|known| known.letter().eq_ignore_ascii_case(text));
        known.ok_or(BadMove { expected: "G, L or R" })
    }
}
