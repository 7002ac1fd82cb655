//! The two puzzles. Each has the same rooms, which `spec/architecture.md` lists.

mod cheapest;
pub mod nut;
pub mod robot;
