//! Why a source file gave no program.

use crate::grading::Stop;

/// Only `Compile` says anything about the solver.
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
