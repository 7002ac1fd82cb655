//! Gathers the property checks with which gridjudge tests itself, such as "the fast engine agrees with the
//! reference". They are in the library so that both `cargo test` and the fuzz targets can call them, and they are
//! not part of the API.
//!
//! Each check takes a [`Trial`], which is some boards and some random bytes, or else raw bytes. It panics if the
//! property does not hold.

mod cases;
mod certificates;
#[cfg(feature = "__programs")]
mod crashes;
mod engines;
#[cfg(test)]
mod enumeration;
pub mod explaining;
mod files;
#[cfg(feature = "__tools")]
pub mod mutants;
mod nut;
mod outputs;
#[cfg(feature = "__rewriter")]
pub mod programs;
mod readers;
#[cfg(feature = "__rewriter")]
pub mod rewriter;
mod robot;
#[cfg(test)]
mod simulated;
mod small;
pub mod targets;
mod trial;
#[cfg(feature = "__rewriter")]
mod workbench;

pub use cases::{executable, generators_keep_their_class, shrinking_keeps_the_class_and_the_failure};
pub use certificates::certificates_prove_only_the_truth;
#[cfg(feature = "__programs")]
pub use crashes::read_record;
pub use engines::{
    FastPaths, at_each_level, compare, fast_matches_reference, fast_matches_reference_after_a_play,
    fast_matches_reference_at_one_level, fast_matches_reference_move_by_move, fast_searches_agree, levels,
    mirrors_keep_the_answer,
};
pub use files::case_files_read_back_and_bless;
pub use nut::{lower_bounds_are_consistent, only_the_squirrels_region_matters};
pub use outputs::verify_accepts_exactly_the_right_outputs;
pub use readers::{print_then_parse_is_the_identity, readers_agree};
pub use robot::a_direct_route_is_shortest;
pub use small::Small;
pub use trial::{EitherTrial, Large, Trial};

/// Re-exports the internals that the tests and tools under `tests/` need.
pub mod inside {
    pub use crate::base::{Cell, Dice, Direction, Scanner, Seeded, Size};
    pub use crate::cases::case_file::*;
    pub use crate::cases::generator::*;
    #[cfg(feature = "cli")]
    pub use crate::cases::hunt::Hunter;
    pub use crate::cases::suite::*;
    pub use crate::cases::witness::*;
    pub use crate::cases::{Case, answers_of, input_of, positions};
    pub use crate::explain::catalogue::*;
    pub use crate::grading::Ending;
    pub use crate::model::{
        Class, Effect, Game, Goal, Hunt, Material, class_of, labelled, length, mirrors, misplays, plan_line,
        printed, varied,
    };
    #[cfg(feature = "__programs")]
    pub use crate::programs::*;
    pub use crate::puzzles::robot::generate::sketch::Sketch;
    pub use crate::render::style::Palette;
    pub use crate::render::trace::Trace;
    pub use crate::solve::outlook::Outlook;
    pub use crate::solve::plain::explore;
    pub use crate::solve::play;
    pub use crate::solve::replay::{replay, wins};
    pub use crate::solve::workers::Workers;
    pub use crate::verify::reply::{Replies, confirm};
}

use crate::base::Budget;
use crate::judge::Judge;

pub fn scratch_of<P: crate::model::Puzzle>(search: &mut crate::solve::Search<P>) -> &mut P::Scratch {
    &mut search.scratch
}

pub fn without_catalogue<P>(judge: Judge<P>) -> Judge<P> {
    Judge { consults_catalogue: false, ..judge }
}

/// Gives the judge so much time to explain a failure that a busy machine cannot change the result.
pub fn unhurried<P>(judge: Judge<P>) -> Judge<P> {
    let ample = Some(std::time::Duration::from_secs(600));
    Judge { shrink_time: ample, deadline: ample.map(|time| 100 * time), ..judge }
}

/// Boards whose reference search needs more than this are passed over, so that trials stay quick.
pub fn small_budget<P: crate::model::Puzzle>() -> Budget {
    Budget::from_bytes(256 * P::GENERATED_POSITIONS as u64)
}

/// The text that a puzzle's `solved.txt` should hold. It has a line for each hard case whose search is larger
/// than a generated board's may be, and for each mirror image of such a case.
pub fn solved_hard_cases<P: crate::model::Puzzle>() -> String {
    let (mut search, mut lines) = (crate::solve::Search::new(), String::new());
    for (_, original) in P::hard_cases() {
        for board in [vec![original.clone()], crate::model::mirrors(&original)].concat() {
            let positions = search.measure(&board, usize::MAX).expect("there is no bound").positions;
            if positions > P::GENERATED_POSITIONS {
                let plan = crate::model::plan_line(search.plan(&board).expect("it is legal").as_deref());
                lines += &format!("{}{positions} {plan}\n", crate::cases::solved::key(&board));
            }
        }
    }
    lines
}
