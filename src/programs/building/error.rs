//! Defines `BuildError`, the reasons why a source file could not be built. It keeps a compile error, which is the
//! solver's fault, apart from trouble with the machine, such as a missing compiler.

use crate::grading::Stop;

/// Why a build failed. Only `Compile` counts against the solver.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler's first error, in printable lines.
    #[error("{0}")]
    Compile(String),
    /// The file cannot be read, or a compiler is missing or does not work.
    #[error("{0}")]
    CannotBuild(String),
    #[error("interrupted")]
    Interrupted,
}

impl From<Stop> for BuildError {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Interrupted { Self::Interrupted } else { Self::CannotBuild(stop.to_string()) }
    }
}

impl From<std::io::Error> for BuildError {
    fn from(error: std::io::Error) -> Self {
        Self::CannotBuild(format!("cannot keep the build's files: {error}"))
    }
}
