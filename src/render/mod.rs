//! Results as terminal text or as a page. It draws plain data, and solves nothing.

#[cfg(feature = "cli")]
pub mod differences;
#[cfg(feature = "cli")]
pub mod page;
pub mod report;
pub mod style;
#[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
pub mod trace;
