//! Records how a solver's source file was built: the compiler, the language standard and the included files.
//! `judge --repair` uses this to build edited versions of the source in the same way.

use super::listing::SourceFile;
use std::ffi::OsString;
use std::sync::Arc;

#[cfg_attr(
    all(feature = "cli", not(feature = "repair")),
    expect(dead_code, reason = "only a repair builds a second time")
)]
pub struct Origin {
    /// The words that start the compiler or the interpreter.
    pub tool: Vec<OsString>,
    /// What the tool printed when it was asked for its version.
    pub version: String,
    /// The standard of C or C++ that the source was built under, unless the user's flags name one.
    pub standard: Option<&'static str>,
    /// The words that start the solver.
    pub start: Vec<OsString>,
    /// The source file, and then the user's files that it includes.
    pub files: Vec<Arc<SourceFile>>,
    /// Whether a checked build was asked for, and the language has one.
    pub has_checks: bool,
}
