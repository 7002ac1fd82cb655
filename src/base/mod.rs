//! What knows no puzzle: cells, scanning text, seeded choices and budgets.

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
