//! Reference implementation and verifier for two contest puzzles, Get the Nut and I, Robot.

// These features expose insides to the tests, through the hidden `properties` module.
#![cfg_attr(not(any(feature = "arbitrary", feature = "quickcheck")), warn(missing_docs))]
// Some of the crate serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod answer;
mod bits;
mod budget;
mod class;
mod dice;
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
mod fuzzing;
mod grid;
mod input;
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
