//! A reference solver, verifier and bug finder for two contest puzzles, [Get the Nut](nut) and [I, Robot](robot).
//! This is the root of the library. It exports the public API, and the table shows where to start.
//!
//! | to | use |
//! | --- | --- |
//! | read and print input files | [`parse`], [`read`], [`input_file`] |
//! | solve a board | [`Search`] |
//! | play one move, ask what is best from there, or test your own simulator | [`Position`], [`Drawing`] |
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
//! The default features `cli` and `repair` build the `gridjudge` program. The features `arbitrary` and
//! `quickcheck` implement those crates' `Arbitrary` for the boards.

// The lint is off under these two features, because they expose undocumented internals to the tests through the
// hidden `properties` module.
#![cfg_attr(not(any(feature = "arbitrary", feature = "quickcheck")), warn(missing_docs))]

// The modules are listed from the top layer to the bottom one. Each imports only from the modules after it, and
// never through the re-exports at the end of this file.
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
#[doc(hidden)]
pub mod properties;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "cli")]
mod store;

#[cfg(feature = "__rewriter")]
mod repair;

#[cfg(feature = "__programs")]
mod programs;

mod render;

#[cfg(feature = "cli")]
mod export;

#[cfg(feature = "cli")]
mod audit;

pub mod judge;

mod explain;

mod grading;

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
mod arbitrary_boards;

mod cases;

pub mod verify;

mod solve;

mod puzzles;

mod model;

mod base;

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub use arbitrary_boards::Extended;
pub use base::{Budget, BudgetExceeded, InputError, Malformed};
pub use cases::drawing::Drawing;
pub use model::{BadMove, Puzzle, Status, input_file, parse, read};
pub use puzzles::{nut, robot};
pub use solve::position::{Position, Step};
pub use solve::{Engine, Search};

#[cfg(doctest)]
#[doc = include_str!("../spec/rust-solvers.md")]
struct ManualExamples;
