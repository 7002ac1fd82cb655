//! The two puzzles. Their folders have the same files.

mod cheapest;
pub mod nut;
pub mod robot;
