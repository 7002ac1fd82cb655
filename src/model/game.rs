//! Defines `Game`, the trait for what a puzzle's statement specifies: how a board is read, which moves there are,
//! and what each move does. Its methods are the reference simulator, the simple implementation of the rules that
//! plans and certificates are checked against.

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

    /// Reads the next board. Gives `None` if the text is readable but is not a valid board, and the scanner's
    /// `flaws` then say why.
    fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Self>, InputError>;
    /// A message for each of the statement's limits on size that this board exceeds.
    fn broken_promises(&self) -> Vec<String>;
    /// Whether the answer may depend on a question that the statement leaves open.
    fn is_unsettled(&self) -> bool {
        false
    }

    fn start(&self) -> Self::Position;
    /// Every legal move, and perhaps some illegal ones.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Played<Self::Position>;
    /// The rules that apply, in order. If `made` is `None`, they are the rules about starting at `position`, and
    /// otherwise the rules that the move from `position` fired.
    fn events(
        &self,
        position: &Self::Position,
        made: Option<(Self::Move, &Played<Self::Position>)>,
    ) -> Vec<Event>;

    fn size(&self) -> Size;
    /// What never moves in a cell: `.`, `#` or the goal's letter.
    fn terrain(&self, cell: Cell) -> char;
    fn pieces(&self, position: &Self::Position) -> Vec<Piece>;
    /// The position that has exactly these pieces, or `None` if that is not a valid position on this board.
    fn position(&self, pieces: &[Piece]) -> Option<Self::Position>;
    /// The same board with `position` as its start, or `None` if an input file cannot describe that start.
    fn starting_at(&self, position: &Self::Position) -> Option<Self>;
}

/// The layout of an input file, and the statement's promises about one.
pub struct Format {
    /// The most cases that the statement allows in an input file. It is `Some` only if a file opens with its
    /// number of cases.
    pub most_cases: Option<usize>,
    /// The whitespace before the first case of a contest file, and before each later one.
    pub gaps: (&'static str, &'static str),
    /// Whether a case opens with its numbers of rows and columns.
    pub has_size: bool,
    /// The letters that a trace draws in place of `S`, to show which way the robot faces.
    pub headings: &'static [char],
    /// The longest answer that the statement allows, if it promises that every board has a solution.
    pub most_moves: Option<u32>,
    /// The factor by which the contest multiplies the time limit for Java.
    pub java_time: u32,
}

/// The result of playing one move.
#[derive(Clone, Debug)]
pub struct Played<Position> {
    pub position: Position,
    pub status: Status,
    /// The rule that ended the move. `at` is the cell where the moving piece was then.
    pub rule: Rule,
    pub at: Cell,
}

/// Text that is not a move of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move looks like {expected}")]
pub struct BadMove {
    pub(crate) expected: &'static str,
}

/// An animal or the robot, given by its letter and its cell.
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
