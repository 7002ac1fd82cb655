//! The error types for reading an input file. Either its bytes cannot be read, or its text is malformed, and then
//! the error gives the case, line and column, with an excerpt of the line.

use std::io;

/// Why an input file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// Its bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its text is not a list of boards.
    #[error(transparent)]
    Malformed(#[from] Box<Malformed>),
}

/// A fault in the text of an input file, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("case {case}, line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct Malformed {
    /// What is wrong.
    pub message: String,
    /// The case, from 1.
    pub case: u64,
    /// The line, from 1.
    pub line: u64,
    /// The column, in characters from 1.
    pub column: u64,
    /// The line, or the part of a long line around the fault, with control characters escaped.
    pub excerpt: String,
    /// Where in `excerpt` the fault is, in bytes.
    pub excerpt_offset: usize,
}
