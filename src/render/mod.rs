//! Presents results to people: as terminal text, a web page, CSV or JUnit XML. It only draws data that it is given, and
//! solves nothing.
//!
//! `report/` turns a report into a list of blocks, which `document/` defines. `text/` draws those blocks in a terminal,
//! and `page/` draws them in a browser.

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
