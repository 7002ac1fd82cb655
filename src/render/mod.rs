//! Results as terminal text or as a page. It draws plain data, and solves nothing.
//!
//! `report/` turns a report into one `document/`, which `text/` draws in a terminal and `page/` in a browser.

#[cfg(feature = "cli")]
pub mod differences;
mod document;
#[cfg(feature = "cli")]
pub mod junit;
#[cfg(feature = "cli")]
pub mod page;
pub mod report;
pub mod style;
mod text;
#[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
pub mod trace;
