//! Implements `judge --repair`, which looks for a small edit that makes a failing source file pass.
//!
//! `rewrite/` lists the possible edits of a source, and writes programs that each hold hundreds of them, so that they
//! need not be compiled one by one. `search/` runs those programs on a few small inputs, and fully judges any edit that
//! passes them all.

#[cfg_attr(not(feature = "repair"), expect(unused, reason = "only the properties use it then"))]
pub mod rewrite;
#[cfg(feature = "repair")]
mod search;

#[cfg(feature = "repair")]
pub use search::{Found, Job, can_be_edited, repair};
