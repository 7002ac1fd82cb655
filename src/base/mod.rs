//! The lowest layer of the crate: utilities that know nothing about either puzzle. It has grid geometry, a text
//! scanner, helpers for messages, seeded random choices and memory budgets.

mod bits;
mod budget;
mod dice;
mod grid;
mod scan;
mod text;

pub use bits::*;
pub use budget::*;
pub use dice::*;
pub use grid::*;
pub use scan::*;
pub use text::*;
