//! What building needs in any language: compilers that run under limits, a cache, and the user's flags.

mod cache;
mod error;
pub mod flags;
mod workshop;

pub use error::BuildError;
pub use workshop::{Call, Tool, Wanted, Workshop};
