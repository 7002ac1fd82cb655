//! Reference implementation and verifier for two contest puzzles, [Get the Nut](nut) and [I, Robot](robot).
//!
//! | to | use |
//! | --- | --- |
//! | read and print input files | [`parse`], [`read`], [`input_file`] |
//! | solve a board | [`Search`] |
//! | check an input, an output or a certificate | [`verify::Verifier`] |
//! | find, shrink and name a solver's bug | [`judge::Judge`] |
//!
//! ```
//! use gridjudge::{Search, robot::Maze};
//!
//! let mazes = gridjudge::parse::<Maze>("1\n2 3\n..T\nS#.\n")?;
//! assert_eq!(Search::new().answer(&mazes[0])?, Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` builds the `gridjudge` program. The features `arbitrary` and `quickcheck`
//! implement those crates' `Arbitrary` for the boards.

// These features expose insides to the tests, through the hidden `properties` module.
#![cfg_attr(not(any(feature = "arbitrary", feature = "quickcheck")), warn(missing_docs))]
// Some of the crate serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod answer;
mod bits;
mod budget;
mod cases;
mod cheapest;
mod class;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod dice;
#[cfg(feature = "cli")]
mod export;
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
mod fuzzing;
mod grid;
mod hunt;
mod input;
pub mod judge;
mod manual;
pub mod nut;
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
#[doc(hidden)]
pub mod properties;
mod puzzle;
mod replay;
pub mod robot;
mod rule;
mod search;
mod solve;
mod style;
mod text;
mod trace;
pub mod verify;
mod workers;

pub use budget::{Budget, BudgetExceeded};
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub use fuzzing::Extended;
pub use input::{InputError, Malformed, input_file, parse, read};
pub use puzzle::{BadMove, Puzzle};
pub use solve::{Engine, Search};

/// The `version` in every JSON object that gridjudge writes.
const JSON_VERSION: u32 = 1;

#[cfg(doctest)]
#[doc = include_str!("../spec/rust-solvers.md")]
struct ManualExamples;
