//! The trait that everything above the two puzzles is written against.
//!
//! It comes in parts, one for each room of a puzzle's folder, so that a function's bounds show what it
//! relies on: code bounded by [`Reference`] cannot reach the fast engine. Only [`Puzzle`] is exported.

mod testing;

pub(crate) use testing::misreadings;
pub use testing::{Generate, Goal, Hunt, Misread, Misreading, Profile, Shrink};

use crate::budget::{Budget, BudgetExceeded};
use crate::grid::{Cell, Size};
use crate::input::{InputError, Scanner};
use crate::rule::{Event, Rule, Status};
use fearless_simd::Level;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

/// A board of one of the puzzles: a [`Forest`](crate::nut::Forest) or a [`Maze`](crate::robot::Maze).
///
/// A board prints as its case does in an input file. `P::Move` is the puzzle's move,
/// [`Roll`](crate::nut::Roll) or [`Instruction`](crate::robot::Instruction), which prints and parses as
/// in a plan. The trait is sealed, and its other items are not part of the API.
pub trait Puzzle: Format + Picture + Fast + Manual + Generate + Shrink + Misread + Hunt {}

/// The fewest moves that win, or `None` if nothing wins.
pub type Answer = Option<u32>;

/// What the reference and the fast engine share: a board and the type of its moves.
pub trait Board: Clone + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// The puzzle's name on the command line.
    const NAME: &'static str;
    type Move: Copy + Eq + Debug + Display + FromStr<Err = BadMove> + Send + Sync;

    fn size(&self) -> Size;
}

/// Text that is not a move of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move looks like {expected}")]
pub struct BadMove {
    pub(crate) expected: &'static str,
}

/// The rules, as the manual gives them.
pub trait Reference: Board {
    const RULES: &'static [Rule];
    /// The rules that say what to print for a solvable and for an unsolvable board.
    const SOLVABLE: Rule;
    const UNSOLVABLE: Rule;
    type Position: Clone + Eq + Hash + Debug;

    /// The first position. Rules that bear on it go to `log`.
    fn start(&self, log: &mut impl FnMut(Event)) -> Self::Position;
    /// Every legal move, and perhaps some illegal ones.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;
    /// Makes one move. The rules that fire go to `log`, in order.
    fn play(
        &self,
        position: &Self::Position,
        chosen: Self::Move,
        log: &mut impl FnMut(Event),
    ) -> (Self::Position, Status);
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

/// Positions as coordinates, for traces and certificates.
pub trait Picture: Reference {
    /// What never moves in a cell: `.`, `#` or the goal's letter.
    fn terrain(&self, cell: Cell) -> char;
    fn pieces(&self, position: &Self::Position) -> Vec<Piece>;
    /// The position with these pieces, if they can stand so on this board.
    fn position(&self, pieces: &[Piece]) -> Option<Self::Position>;
}

/// The input format and the statement's promises about it.
pub trait Format: Board {
    /// `Some(most)` if a file opens with its number of cases, which the statement bounds.
    const CASE_COUNT: Option<usize>;
    /// The whitespace before the first case of a contest file, and before each later one.
    const GAPS: (&'static str, &'static str);
    /// `Some(most)` if the statement promises a solution of at most so many moves.
    const PROMISED_MOVES: Option<u32>;

    /// Reads the case under the scanner. `None`: it is no position, and the scanner holds the flaws.
    fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Self>, InputError>;
    /// The promises about size that this board breaks.
    fn broken_promises(&self) -> Vec<String>;
    /// Whether the answer may hang on a question that the statement leaves open.
    fn is_unsettled(&self) -> bool {
        false
    }
}

/// A board's answer, and how much work a plain search does to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub answer: Answer,
    /// The positions that take fewer moves than the answer; all that can be reached if there is none.
    pub positions: usize,
}

/// The fast engine.
pub trait Fast: Board {
    /// Memory kept from one board to the next.
    type Scratch: Send;

    fn scratch(level: Level) -> Self::Scratch;
    fn fast_answer(&self, scratch: &mut Self::Scratch, budget: Budget) -> Result<Answer, BudgetExceeded>;
    fn fast_plan(
        &self,
        scratch: &mut Self::Scratch,
        budget: Budget,
    ) -> Result<Option<Vec<Self::Move>>, BudgetExceeded>;
    /// Searches without pruning. `None` if that takes more than `most` positions.
    fn measure(&self, scratch: &mut Self::Scratch, most: usize) -> Option<Measure>;
}

/// The texts about a puzzle that are built in.
pub trait Manual: Board {
    const TITLE: &'static str;
    const RULES_PAGE: &'static str;
    /// The name and text of each file in `spec/cases/`.
    const CASE_FILES: &'static [(&'static str, &'static str)];
    const SAMPLE: &'static str;
    const PACKAGE: Package;
}

/// The texts of an ICPC problem package.
pub struct Package {
    pub source: &'static str,
    /// In LaTeX.
    pub statement: &'static str,
    /// These two are C++.
    pub validator: &'static str,
    pub solution: &'static str,
    /// Wrong solutions: a name, a piece of the solution, and what takes its place.
    pub bugs: &'static [(&'static str, &'static str, &'static str)],
}
