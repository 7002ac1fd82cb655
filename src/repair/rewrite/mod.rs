//! The half of `judge --repair` that only handles text. It parses a solver's source, lists the small edits that might
//! repair it, and writes *schemas*: programs that hold many of those edits and can switch any one on at run time.
//! Nothing here builds or runs anything.

mod building;
mod edit;
mod file;
pub mod harness;
mod hazards;
mod kinds;
pub mod languages;
mod schema;
mod shapes;
mod slots;
mod tree;
mod variables;

pub use building::build_schemas;
pub use edit::{Change, Edit, Kind};
pub use file::SavedFile;
pub use hazards::hazard;
pub use kinds::{Hints, edits};
pub use schema::{Choices, Schema};
pub use slots::Slots;
pub use tree::{Node, Tree};
pub use variables::Variables;
