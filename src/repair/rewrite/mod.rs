//! The rewriter: from a source's text to its small edits, and from those to a program that holds them all.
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
