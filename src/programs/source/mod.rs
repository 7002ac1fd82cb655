//! Building a source file as contest judges do, with the user's own compilers.
//!
//! Every build is made from a snapshot, and kept in a cache under a hash of all that went into it.

mod c;
mod cache;
mod executable;
mod java;
mod python;
mod rust;
mod workshop;

pub use executable::Executable;
pub use workshop::Workshop;

use super::listing::{SourceFile, first_place, shown};
use crate::base::printable;
use crate::grading::{Limits, Stop};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct BuildOptions {
    /// Further options for the compiler, which override ours.
    pub flags: Vec<String>,
    /// Whether there is to be a checked build too.
    pub sanitize: bool,
}

impl Default for BuildOptions {
    fn default() -> Self {
        BuildOptions { flags: Vec::new(), sanitize: true }
    }
}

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

/// Makes the checked build, from the snapshot that the plain one was made from.
pub type Recipe = Box<dyn Fn(&Workshop) -> Result<Executable, BuildError> + Send + Sync>;

pub struct Build {
    pub executable: Executable,
    /// The source file, and then the user's files that it includes.
    pub files: Vec<SourceFile>,
    pub notes: Vec<String>,
    pub checked: Option<Recipe>,
}

/// What is to be built.
struct Order<'a> {
    /// Absolute, so that no compiler takes it for an option.
    path: PathBuf,
    file: SourceFile,
    options: &'a BuildOptions,
    limits: Limits,
}

impl Order<'_> {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    fn of(path: &Path) -> Option<Language> {
        let extension = path.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Some(Language::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
            "java" => Some(Language::Java),
            "py" => Some(Language::Python),
            "rs" => Some(Language::Rust),
            _ => None,
        }
    }
}

/// Whether two source files go to tools that take the same flags.
pub fn take_same_flags(one: &Path, other: &Path) -> bool {
    let family = |path| Language::of(path).map(|it| if it == Language::Cpp { Language::C } else { it });
    family(one) == family(other)
}

/// Whether the name ends as that of a file in C, C++, Java, Python or Rust.
pub fn is_source(path: impl AsRef<Path>) -> bool {
    Language::of(path.as_ref()).is_some()
}

pub fn build(
    workshop: &Workshop,
    path: &Path,
    options: &BuildOptions,
    limits: Limits,
) -> Result<Build, BuildError> {
    let name = printable(path.as_os_str().as_encoded_bytes());
    let language = Language::of(path).ok_or_else(|| {
        BuildError::CannotBuild(format!(
            "{name} is no source file: those end in .c, .cpp, .java, .py or .rs. Any other solver goes after `--`"
        ))
    })?;
    let file = SourceFile::read(path)
        .map_err(|error| BuildError::CannotBuild(format!("cannot read {name}: {error}")))?;
    let order = Order { path: std::path::absolute(path)?, file, options, limits };
    match language {
        Language::C => c::C.build(workshop, order),
        Language::Cpp => c::CPP.build(workshop, order),
        Language::Java => java::build(workshop, order),
        Language::Python => python::build(workshop, order),
        Language::Rust => rust::build(workshop, order),
    }
}

/// A compiler's error, with the source line that the first of `lines` to name one is about.
fn with_source_line<'a>(
    headline: &str,
    lines: impl Iterator<Item = &'a str>,
    files: &[SourceFile],
) -> String {
    match first_place(files, lines).and_then(|place| place.quoted()) {
        Some(code) => format!("{}\n{code}", shown(headline)),
        None => shown(headline),
    }
}
