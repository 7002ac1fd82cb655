//! Defines the trait `Puzzle`, the common interface of the two puzzles, with the types that it uses. All higher
//! layers are written once against this trait.
//!
//! `Puzzle` is made of four smaller traits, so that a function's bounds show what it relies on. For example, code
//! that is bounded only by [`Game`], the rules, cannot call the fast engine.

mod answer;
mod class;
mod experiments;
mod fast;
mod game;
mod images;
mod input;
mod material;
mod rule;

pub use answer::*;
pub use class::*;
pub use experiments::*;
pub use fast::*;
pub use game::*;
pub use images::*;
pub use input::*;
pub use material::*;
pub use rule::*;

/// The `version` in every JSON object that gridjudge writes.
pub const JSON_VERSION: u32 = 1;

/// A board of one of the puzzles: a [`Forest`](crate::nut::Forest) or a [`Maze`](crate::robot::Maze).
///
/// A board prints as its case does in an input file. `P::Move` is the puzzle's move,
/// [`Roll`](crate::nut::Roll) or [`Instruction`](crate::robot::Instruction), which prints and parses as
/// in a plan. The trait is sealed, and its other items are not part of the API.
pub trait Puzzle: Game + Fast + Material + Experiments {}

/// The fewest moves that win, or `None` if nothing wins.
pub type Answer = Option<u32>;
