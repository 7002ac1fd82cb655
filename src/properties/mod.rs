//! Properties that both `cargo test` and the fuzz targets check. Not part of the API.
//!
//! Each takes a [`Trial`], or raw bytes, and panics if it does not hold.

mod cases;
mod certificates;
mod engines;
mod outputs;
mod readers;
pub mod targets;
mod trial;

pub use crate::nut::twins::{lower_bounds_are_consistent, only_the_squirrels_region_matters};
pub use crate::robot::twins::a_direct_route_is_shortest;
pub use cases::{executable, generators_keep_their_class, shrinking_keeps_the_class_and_the_failure};
pub use certificates::certificates_prove_only_the_truth;
pub use engines::{
    Twins, at_each_level, compare, fast_matches_reference, fast_matches_reference_move_by_move,
    mirrors_keep_the_answer,
};
pub use outputs::verify_accepts_exactly_the_right_outputs;
pub use readers::{print_then_parse_is_the_identity, readers_agree};
pub use trial::{EitherTrial, Trial};

/// What the tests and the tools under `tests/` need of the crate's insides.
pub mod inside {
    pub use crate::answer::{length, plan_line, printed};
    pub use crate::cases::{Case, generator::*, input_of, shipped::*, suite::*};
    pub use crate::class::{Class, class_of};
    pub use crate::dice::{Dice, Seeded};
    pub use crate::grid::{Cell, Direction, Size};
    pub use crate::hunt::Hunter;
    pub use crate::input::Scanner;
    pub use crate::judge::catalogue::{Suspect, suspects};
    pub use crate::manual::{Example, examples, rule_texts, samples};
    pub use crate::puzzle::{Board, Format, Generate, Goal, Hunt, Manual, Misread, Reference, Shrink};
    pub use crate::replay::{replay, wins};
    pub use crate::robot::sketch::Sketch;
    pub use crate::search::explore;
    pub use crate::style::Palette;
    pub use crate::trace::Trace;
    pub use crate::verify::reply::{Replies, confirm};
    pub use crate::workers::Workers;
}

use crate::budget::Budget;

pub fn scratch_of<P: crate::Puzzle>(search: &mut crate::Search<P>) -> &mut P::Scratch {
    &mut search.scratch
}

/// Boards whose reference search needs more than this are passed over, so that trials stay quick.
pub fn small_budget<P: crate::Puzzle>() -> Budget {
    Budget::from_bytes(256 * P::GENERATED_POSITIONS as u64)
}
