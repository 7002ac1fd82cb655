//! The part of a puzzle that makes boards for experiments on a wrong solver.

use super::{Fast, Game, Measure};
use crate::base::Dice;

/// What a solver may have too little room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Answer,
    Rows,
    Columns,
    Animals,
    Mice,
    Pigs,
    OpenCells,
    Positions,
    /// The widest level of a plain search.
    Frontier,
}

/// Boards that differ from a given one in one known way. The caller drops those of the wrong class.
pub trait Experiments: Fast {
    /// What the statement calls a move.
    const MOVE: &'static str;
    /// Says what has become of a board whose segment is taken off.
    const WITHOUT_SEGMENT: &'static str;
    /// Of two that explain a failure equally well, the earlier is named.
    const DIMENSIONS: &'static [Dimension];

    fn dimension(&self, dimension: Dimension, measure: Measure) -> usize;
    /// A board that has about so much of one dimension, and differs from draw to draw in the others.
    fn sized(
        dimension: Dimension,
        value: usize,
        dice: &mut dyn Dice,
        scratch: &mut Self::Scratch,
    ) -> Option<Self>;
    /// Contest-class boards whose searches grow from next to nothing to the largest.
    fn ladder() -> Vec<Self>;
    /// What a bug may depend on in the board as a whole, each completing "when".
    fn facts(&self) -> Vec<String>;
    /// The same game mirrored or shifted, each with words that complete "the same board".
    fn images(&self) -> Vec<(&'static str, Self)>;

    /// The part of a shortest plan that can be taken off to leave another board: a forest's first roll, or
    /// a maze's last step. `None` if nothing wins.
    fn segment(&self, scratch: &mut Self::Scratch) -> Option<Segment<Self>>;
    /// The boards that are left as segment after segment is taken off one shortest plan.
    fn remainders(&self, scratch: &mut Self::Scratch) -> Vec<Self>;
    /// Whether every shortest plan has this board's segment.
    fn needs_segment(&self, scratch: &mut Self::Scratch) -> bool;
    /// The boards that a legal segment of any plan would leave.
    fn nearer(&self) -> Vec<Self>;
    /// Ways to misplay one move that could make this board seem easier than it is.
    fn near_misses(&self, scratch: &mut Self::Scratch) -> Vec<NearMiss<Self>>;
}

/// A few moves in their setting.
#[derive(Clone)]
pub struct Segment<P: Game> {
    /// The moves from the board's start up to them.
    pub lead: Vec<P::Move>,
    pub moves: Vec<P::Move>,
    /// The board without them. `None` if nothing is left to solve.
    pub rest: Option<P>,
    /// What a bug may depend on, each completing "when". The first two say what moves, and which way.
    pub facts: Vec<String>,
}

/// A segment played against the rules. A solver that plays so answers `cost` more than it does for the rest.
#[derive(Clone)]
pub struct NearMiss<P: Game> {
    pub segment: Segment<P>,
    /// With no rest, the whole answer. `None` if what it leads to cannot be told.
    pub cost: Option<u32>,
    /// Completes "as if".
    pub text: String,
    /// The same for the near misses that one bug would play, on any board. `None` for the board's own segment, counted short.
    pub shape: Option<String>,
    /// How many things it does that take more than a slip of the pen, as going through a tree does.
    pub oddities: u8,
}
