//! The part of a puzzle that experiments on a wrong solver need: its sizes, its facts, and its single moves.

use super::{Answer, Fast, Game, Measure};
use crate::base::Dice;
use std::fmt::{Debug, Display};

/// Boards that differ from a given one in one known way. The caller drops those of the wrong class.
pub trait Experiments: Fast {
    /// Of two sizes that explain a failure equally well, the earlier is named.
    const SCALES: &'static [Scale<Self>];
    type Fact: Fact;

    /// Contest-class boards whose searches grow from next to nothing to the largest.
    fn ladder() -> Vec<Self>;
    /// What a bug may depend on in the board as a whole.
    fn facts(&self, answer: Answer) -> Vec<Self::Fact>;
    /// The part of a shortest plan that can be taken off to leave another board: a forest's first roll, or
    /// a maze's last step. `None` if nothing wins.
    fn segment(&self, scratch: &mut Self::Scratch) -> Option<Segment<Self, Self::Fact>>;
    /// Whether every shortest plan has this board's segment.
    fn needs_segment(&self, scratch: &mut Self::Scratch) -> bool;
    /// The boards that a legal segment of any plan would leave.
    fn nearer(&self) -> Vec<Self>;
}

/// Something that is true of a board or of a move. It prints as a clause that can follow "where".
pub trait Fact: Copy + Eq + Debug + Display + Send + Sync {
    /// What to look at in a solver that fails only where this is true.
    fn advice(self) -> Option<&'static str>;
}

/// A few moves in their setting.
#[derive(Clone, Debug)]
pub struct Segment<P: Game, F> {
    /// The moves from the board's start up to them.
    pub lead: Vec<P::Move>,
    pub moves: Vec<P::Move>,
    /// The board without them. `None` if nothing is left to solve.
    pub rest: Option<P>,
    /// What moves, and which way.
    pub gist: [F; 2],
    /// The gist, and all else that a bug may depend on.
    pub facts: Vec<F>,
}

/// One way to say how large a board is. A solver may have too little room for any of them.
pub struct Scale<P: Fast> {
    /// Its `measure` in JSON.
    pub name: &'static str,
    pub kind: ScaleKind,
    /// Follows the word "boards", with `{}` for the amount and its unit.
    pub phrase: &'static str,
    /// For one, and for several.
    pub units: [&'static str; 2],
    /// No program has less room than this, so failures that begin lower have another cause.
    pub least: usize,
    /// The most that a legal board has.
    pub most: usize,
    /// What to look at in a solver that gives wrong answers from some amount on.
    pub advice: &'static str,
    pub of: fn(&P, Measure) -> usize,
    pub draw: Draw<P>,
}

/// Makes a board that has about this amount of one size, and differs from call to call in the others.
pub type Draw<P> = fn(usize, &mut dyn Dice, &mut <P as Fast>::Scratch) -> Option<P>;

#[derive(Clone, Copy, PartialEq)]
pub enum ScaleKind {
    /// It can be read off the board.
    Board,
    /// It is the number of moves.
    Answer,
    /// It counts positions, so a board can be drawn only for a rough amount.
    Search,
}

/// The name of the scale that counts the cells where something can stand.
pub const OPEN_CELLS: &str = "open-cells";

impl<P: Fast> Scale<P> {
    /// The number of some part of the board, such as its rows.
    pub const fn parts(
        name: &'static str,
        units: [&'static str; 2],
        [least, most]: [usize; 2],
        of: fn(&P, Measure) -> usize,
        draw: Draw<P>,
    ) -> Self {
        let advice =
            "An array may be too short for that many, or a number in your key may have too few bits.";
        Scale { name, kind: ScaleKind::Board, phrase: "with {}", units, least, most, advice, of, draw }
    }

    pub const fn answer(units: [&'static str; 2], most: usize, draw: Draw<P>) -> Self {
        Scale {
            name: "answer",
            kind: ScaleKind::Answer,
            phrase: "that need {}",
            units,
            least: 6,
            most,
            advice: "Your solver may stop its search at some depth, keep the number of moves in a type \
                     that is too small, or use too small a number for infinity.",
            of: |_, measure| measure.answer.unwrap_or(0) as usize,
            draw,
        }
    }

    pub const fn positions(most: usize, draw: Draw<P>) -> Self {
        Scale {
            name: "positions",
            kind: ScaleKind::Search,
            phrase: "where a breadth-first search visits {}",
            units: ["position", "positions"],
            least: 50,
            most,
            advice: "Your queue or your table of visited positions may be too small, or an index into them \
                     may overflow.",
            of: |_, measure| measure.positions,
            draw,
        }
    }
}
