//! The basic data types of Get the Nut: a `Tile` is what one cell holds, a `Forest` is a valid 6 x 8 board, and a
//! `Roll` is one move. This file also prints forests, and prints and parses rolls.

use crate::base::{Cell, Direction, Size};
use crate::model::BadMove;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

pub const SIZE: Size = Size { rows: 6, cols: 8 };

/// What a cell holds. Each value is its letter in an input file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Tile {
    Empty = b'.',
    Tree = b'#',
    Squirrel = b'S',
    Mouse = b'M',
    Pig = b'P',
    Nut = b'N',
}

impl Tile {
    pub fn from_letter(letter: u8) -> Option<Tile> {
        const BY_LETTER: [Option<Tile>; 256] = {
            let tiles = [Tile::Empty, Tile::Tree, Tile::Squirrel, Tile::Mouse, Tile::Pig, Tile::Nut];
            let (mut table, mut next) = ([None; 256], 0);
            while next < tiles.len() {
                table[tiles[next] as usize] = Some(tiles[next]);
                next += 1;
            }
            table
        };
        BY_LETTER[usize::from(letter)]
    }

    pub fn letter(self) -> char {
        (self as u8).into()
    }

    pub fn name(self) -> &'static str {
        match self {
            Tile::Empty => "empty cell",
            Tile::Tree => "tree",
            Tile::Squirrel => "squirrel",
            Tile::Mouse => "mouse",
            Tile::Pig => "pig",
            Tile::Nut => "nut",
        }
    }

    pub fn is_animal(self) -> bool {
        matches!(self, Tile::Squirrel | Tile::Mouse | Tile::Pig)
    }

    /// Whether an animal could stand here. The statement counts these cells.
    pub fn is_open(self) -> bool {
        !matches!(self, Tile::Tree | Tile::Nut)
    }

    /// Whether a game would be over before it began with these two side by side.
    pub fn clashes_with(self, other: Tile) -> bool {
        let clash = |one: Tile, other| {
            one.is_animal() && other == Tile::Nut || (one, other) == (Tile::Squirrel, Tile::Pig)
        };
        clash(self, other) || clash(other, self)
    }
}

/// The contents of the 48 cells in reading order, which need not make a valid board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiles(pub [Tile; 48]);

impl Tiles {
    /// The cells whose tile is wanted, in reading order.
    pub fn find(self, wanted: impl Fn(Tile) -> bool) -> impl Iterator<Item = Cell> {
        (0..48).filter(move |&index| wanted(self.0[index])).map(|index| SIZE.cell(index))
    }

    pub fn count(&self, wanted: impl Fn(Tile) -> bool) -> usize {
        self.0.iter().filter(|&&tile| wanted(tile)).count()
    }

    pub fn is_beside(&self, cell: Cell, tile: Tile) -> bool {
        SIZE.beside(cell).any(|neighbour| self[neighbour] == tile)
    }
}

impl Index<Cell> for Tiles {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.0[SIZE.index(cell)]
    }
}

impl IndexMut<Cell> for Tiles {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.0[SIZE.index(cell)]
    }
}

/// A Get the Nut board: one squirrel, one nut, and a game that is not over before it begins.
///
/// It comes from [`parse`](crate::parse) or [`read`](crate::read), and prints as its six rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Forest {
    pub(crate) tiles: Tiles,
}

impl Forest {
    /// `None` unless there is exactly one squirrel and one nut, and the game is not already over.
    pub(crate) fn new(tiles: Tiles) -> Option<Forest> {
        let has_one = |wanted| tiles.count(|tile| tile == wanted) == 1;
        let clashes = |cell| SIZE.beside(cell).any(|other| tiles[other].clashes_with(tiles[cell]));
        let is_position =
            has_one(Tile::Squirrel) && has_one(Tile::Nut) && !tiles.find(Tile::is_animal).any(clashes);
        is_position.then_some(Forest { tiles })
    }

    /// The cell of the squirrel, or of the nut.
    pub(crate) fn only(&self, wanted: Tile) -> Cell {
        self.tiles.find(|tile| tile == wanted).next().expect("a forest has a squirrel and a nut")
    }

    /// Moves each cell that is not a tree to the cell that `to` gives, or drops it if `to` gives `None`. The
    /// result is `None` if a cell lands outside the grid, or if the new forest is not valid.
    pub(crate) fn moved(&self, to: impl Fn(Cell) -> Option<Cell>) -> Option<Forest> {
        let mut tiles = Tiles([Tile::Tree; 48]);
        for (cell, target) in
            self.tiles.find(|tile| tile != Tile::Tree).filter_map(|cell| Some((cell, to(cell)?)))
        {
            tiles[SIZE.contains(target).then_some(target)?] = self.tiles[cell];
        }
        Forest::new(tiles)
    }
}

impl fmt::Display for Forest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.tiles.0.chunks(SIZE.cols);
        f.write_str(
            &rows.flat_map(|row| row.iter().map(|tile| tile.letter()).chain(['\n'])).collect::<String>(),
        )
    }
}

/// Prints an input file, so that a fuzzer's or a property test's finding is ready to paste.
impl fmt::Debug for Forest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// A move: the animal in a cell rolls up, down, left or right.
///
/// ```
/// let roll: gridjudge::nut::Roll = "3,4:u".parse()?;
/// assert_eq!(roll.to_string(), "3,4:U");
/// # Ok::<(), gridjudge::BadMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub(crate) from: Cell,
    pub(crate) direction: Direction,
}

const DIRECTION_LETTERS: [&str; 4] = ["U", "R", "D", "L"];

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.from, DIRECTION_LETTERS[self.direction as usize])
    }
}

impl FromStr for Roll {
    type Err = BadMove;

    fn from_str(text: &str) -> Result<Roll, BadMove> {
        let roll = text.split_once(':').and_then(|(cell, letter)| {
            let from = cell.parse().ok().filter(|&cell| SIZE.contains(cell))?;
            let direction = DIRECTION_LETTERS.iter().position(|known| known.eq_ignore_ascii_case(letter))?;
            Some(Roll { from, direction: Direction::ALL[direction] })
        });
        roll.ok_or(BadMove { expected: "3,4:U (row 1 to 6, column 1 to 8, then U, D, L or R)" })
    }
}
