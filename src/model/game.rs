//! The part of a puzzle that the statement gives: its input format and its rules.

use super::rule::{Event, Rule, Rulebook, Status};
use crate::base::{Cell, InputError, Scanner, Size};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

/// A board, and the reference simulator on it.
pub trait Game: Clone + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// The puzzle's name on the command line.
    const NAME: &'static str;
    const FORMAT: Format;
    const RULES: Rulebook;
    type Move: Copy + Eq + Debug + Display + FromStr<Err = BadMove> + Send + Sync;
    type Position: Clone + Eq + Hash + Debug;

    /// Reads the case under the scanner. `None`: it is no position, and the scanner holds the flaws.
    fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Self>, InputError>;
    /// The promises about size that this board breaks.
    fn broken_promises(&self) -> Vec<String>;
    /// Whether the answer may hang on a question that the statement leaves open.
    fn is_unsettled(&self) -> bool {
        false
    }

    fn start(&self) -> Self::Position;
    /// Every legal move, and perhaps some illegal ones.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Played<Self::Position>;
    /// The rules that bear on a position as a start, or on a finished move from it, in order.
    fn events(
        &self,
        position: &Self::Position,
        made: Option<(Self::Move, &Played<Self::Position>)>,
    ) -> Vec<Event>;

    fn size(&self) -> Size;
    /// What never moves in a cell: `.`, `#` or the goal's letter.
    fn terrain(&self, cell: Cell) -> char;
    fn pieces(&self, position: &Self::Position) -> Vec<Piece>;
    /// The position with these pieces, if they can stand so on this board.
    fn position(&self, pieces: &[Piece]) -> Option<Self::Position>;
    /// The board that starts at this position, if a board can.
    fn starting_at(&self, position: &Self::Position) -> Option<Self>;
}

/// The layout of an input file, and the statement's promises about one.
pub struct Format {
    /// `Some` if a file opens with its number of cases, which the statement bounds.
    pub most_cases: Option<usize>,
    /// The whitespace before the first case of a contest file, and before each later one.
    pub gaps: (&'static str, &'static str),
    /// Whether a case opens with its numbers of rows and columns.
    pub has_size: bool,
    /// The letters that a trace draws in place of `S`, to show which way it faces.
    pub headings: &'static [char],
    /// `Some` if the statement promises a solution of at most so many moves.
    pub most_moves: Option<u32>,
    /// How many times the time limit the contest gives to Java.
    pub java_time: u32,
}

/// A finished move.
#[derive(Clone, Debug)]
pub struct Played<Position> {
    pub position: Position,
    pub status: Status,
    /// The rule that ended it, and where the moving piece was then.
    pub rule: Rule,
    pub at: Cell,
}

/// Text that is not a move of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move looks like {expected}")]
pub struct BadMove {
    pub(crate) expected: &'static str,
}

/// Something that moves, as a letter and a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub letter: char,
    pub at: Cell,
}

impl Display for Piece {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.letter, self.at)
    }
}

impl FromStr for Piece {
    type Err = ();

    fn from_str(text: &str) -> Result<Piece, ()> {
        let mut letters = text.chars();
        let letter = letters.next().ok_or(())?.to_ascii_uppercase();
        Ok(Piece { letter, at: letters.as_str().parse()? })
    }
}
