//! The implementations of the two puzzles, Get the Nut and I, Robot. Their folders have the same layout, so that
//! what you learn about one applies to the other.

mod cheapest;
pub mod nut;
pub mod robot;
