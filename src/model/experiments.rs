//! Defines `Experiments`, the trait through which a puzzle helps to explain why a solver is wrong. The explainer
//! runs the solver on many related boards to learn what its failures have in common. For that, a puzzle supplies
//! ways to measure a board's size, facts about boards and moves, and boards that are one move easier.

use super::{Answer, Fast, Game, Measure};
use crate::base::Dice;
use std::fmt::{Debug, Display};

/// Describes boards, and makes boards that differ from a given one in one known way. The caller drops any board
/// of the wrong class.
pub trait Experiments: Fast {
    /// The ways to measure a board's size. If two explain a failure equally well, the report names the earlier one.
    const SCALES: &'static [Scale<Self>];
    type Fact: Fact;

    /// Contest-class boards whose searches grow from tiny to the largest, for measuring how a solver's cost grows.
    fn ladder() -> Vec<Self>;
    /// The facts about the board as a whole that a bug may depend on.
    fn facts(&self, answer: Answer) -> Vec<Self::Fact>;
    /// The segment of a shortest plan, which is the part that can be taken off to leave an easier board: a
    /// forest's first roll, or a maze's last step. `None` if nothing wins.
    fn segment(&self, scratch: &mut Self::Scratch) -> Option<Segment<Self, Self::Fact>>;
    /// Whether every shortest plan has this board's segment.
    fn needs_segment(&self, scratch: &mut Self::Scratch) -> bool;
    /// Every board that can be left by taking a legal segment off any plan, shortest or not.
    fn nearer(&self) -> Vec<Self>;
}

/// Something that is true of a board or of a move. It prints as a clause that can follow "where".
pub trait Fact: Copy + Eq + Debug + Display + Send + Sync {
    /// What to look at in a solver that fails only where this is true.
    fn advice(self) -> Option<&'static str>;
}

/// The few moves at one end of a shortest plan, with the facts that describe them.
#[derive(Clone, Debug)]
pub struct Segment<P: Game, F> {
    /// The moves from the board's start up to the segment.
    pub lead: Vec<P::Move>,
    pub moves: Vec<P::Move>,
    /// The board that is left when the segment is taken off. `None` if nothing is left to solve.
    pub rest: Option<P>,
    /// The two main facts: which animal rolls or how the robot turns, and the direction of travel.
    pub gist: [F; 2],
    /// The facts in `gist`, and every other fact about the moves that a bug may depend on.
    pub facts: Vec<F>,
}

/// One way to measure how large a board is, such as its rows or its answer. A solver with an array or a type that
/// is too small fails from some size threshold on one of these scales.
pub struct Scale<P: Fast> {
    /// The scale's name, which is the `measure` field in a JSON report.
    pub name: &'static str,
    pub kind: ScaleKind,
    /// The words that follow "boards" in a report, with `{}` for the amount and its unit.
    pub phrase: &'static str,
    /// The unit in the singular and in the plural.
    pub units: [&'static str; 2],
    /// The lowest plausible size threshold. No program has less room than this, so failures that begin lower have
    /// another cause.
    pub least: usize,
    /// The largest amount that a board within the statement's limits has.
    pub most: usize,
    /// What to look at in a solver whose answers are wrong above a size threshold on this scale.
    pub advice: &'static str,
    pub of: fn(&P, Measure) -> usize,
    pub draw: Draw<P>,
}

/// Makes a board that has about the given amount on one scale. Its other sizes vary from call to call.
pub type Draw<P> = fn(usize, &mut dyn Dice, &mut <P as Fast>::Scratch) -> Option<P>;

#[derive(Clone, Copy, PartialEq)]
pub enum ScaleKind {
    /// The amount can be read off the board.
    Board,
    /// The amount is the number of moves in a shortest plan.
    Answer,
    /// The amount counts the positions of a search, so a generated board can only come close to a chosen amount.
    Search,
}

/// The name of the scale that counts the cells where something can stand.
pub const OPEN_CELLS: &str = "open-cells";

impl<P: Fast> Scale<P> {
    /// A scale that counts some part of the board, such as its rows.
    pub const fn parts(
        name: &'static str,
        units: [&'static str; 2],
        [least, most]: [usize; 2],
        of: fn(&P, Measure) -> usize,
        draw: Draw<P>,
    ) -> Self {
        let advice =
            "An array may be too short for this size, or a number in your key may have too few bits.";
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
