//! The parts of building a source file that are the same in every language: finding and running a compiler under time
//! and memory limits, caching its results, and reading the user's build flags.

mod cache;
mod error;
pub mod flags;
mod workshop;

pub use error::BuildError;
pub use workshop::{Call, Tool, Wanted, Workshop};
