//! Finding a small edit that makes a failing source file pass.
//!
//! `rewrite/` lists the edits of a source, and writes programs that each hold hundreds of them. `search/` runs
//! those on a few small inputs, and gives an edit that passes them all a campaign of its own.

#[cfg_attr(not(feature = "repair"), expect(unused, reason = "only the properties use it then"))]
pub mod rewrite;
#[cfg(feature = "repair")]
mod search;

#[cfg(feature = "repair")]
pub use search::{Found, Job, can_be_edited, repair};
