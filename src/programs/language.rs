//! Defines `Language`, the description of how to build and run a solver in one programming language and how to read its
//! crashes. The types that go into and come out of a build are here too. `languages/` has one description for each
//! language.

use super::building::{BuildError, Call, Tool, Wanted, Workshop};
use super::digest::Digest;
use super::listing::{Listing, SourceFile};
use super::platform::LINKS_STACK_SIZE;
use super::trace::Crash;
use super::wire::Launch;
use crate::grading::{Limits, Run};
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

/// AddressSanitizer reports endless recursion only on a stack that is not too large.
pub const SMALLEST_STACK: u64 = 256 << 20;
/// The memory that a virtual machine may take for itself, on top of the solver's memory limit.
pub const RUNTIME_MEMORY: u64 = 64 << 20;

pub struct Language {
    pub name: &'static str,
    /// The endings of its source files. An ending also matches if it is written in upper case.
    pub endings: &'static [&'static str],
    /// The compiler, or the interpreter.
    pub tool: Wanted,
    /// Languages of one family take the same build flags.
    pub family: &'static str,
    pub build: fn(&Workshop, Order) -> Result<Build, BuildError>,
    /// Tells the language's runtime the memory limit, through options or environment variables.
    pub pass_limits: fn(&mut Launch, Limits),
    /// Whether the language gets the longer time limit that a statement may give Java.
    pub has_javas_time: bool,
    /// Returns the reason if a run failed because the runtime itself did not start, which is not the solver's fault.
    pub failure_to_start: fn(&Run) -> Option<String>,
    /// Finds the errors in standard error.
    pub read_errors: fn(&str, &Listing) -> Vec<Crash>,
    /// Texts that mark a line of a stack trace as being about a library, and not about the solver.
    pub libraries: &'static [&'static str],
    /// Advice to add to a compile error or a crash, each after the phrases that trigger it.
    pub advice: &'static [(&'static [&'static str], &'static str)],
}

impl Language {
    pub fn advice_on(&self, error: &str) -> Option<&'static str> {
        let applies = |words: &[&str]| words.iter().any(|word| error.contains(word));
        self.advice.iter().find(|(words, _)| applies(words)).map(|&(_, advice)| advice)
    }
}

#[derive(Clone, Debug)]
pub struct BuildOptions {
    /// Further options for the compiler, which override ours.
    pub flags: Vec<String>,
    /// Whether to make a checked build too.
    pub sanitize: bool,
}

impl Default for BuildOptions {
    fn default() -> Self {
        BuildOptions { flags: Vec::new(), sanitize: true }
    }
}

/// A request to build one source file.
pub struct Order<'a> {
    pub language: &'static Language,
    pub tool: Tool,
    /// The source's path. It is absolute, so that no compiler takes it for an option.
    pub path: PathBuf,
    pub file: SourceFile,
    pub options: &'a BuildOptions,
    pub limits: Limits,
    /// A hash of the tool, the file's name and contents, the flags, and the libraries that those name.
    pub key: Digest,
}

impl Order<'_> {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The listing of a solver that is just this file, when it is compiled under the name `built_as`.
    pub fn listing_as(&self, built_as: &str) -> Listing {
        let file = SourceFile { built_as: built_as.into(), ..self.file.clone() };
        Listing { files: vec![file.into()], libraries: self.language.libraries.into(), endings: Vec::new() }
    }
}

/// Makes a checked build of the same text that the plain one was made from.
pub type Recipe = Box<dyn Fn(&Workshop) -> Result<Executable, BuildError> + Send + Sync>;

pub struct Build {
    pub executable: Executable,
    pub listing: Listing,
    pub notes: Vec<String>,
    /// The checked builds, the strictest first.
    pub checked: Vec<Recipe>,
    /// The standard of the language, if the build chose among several.
    pub standard: Option<&'static str>,
}

impl Build {
    pub fn new(executable: Executable, listing: Listing) -> Build {
        Build { executable, listing, notes: Vec::new(), checked: Vec::new(), standard: None }
    }
}

/// A built solver, ready to start.
#[derive(Clone)]
pub struct Executable {
    pub launch: Launch,
    /// The bytes that its runtime may take on top of the memory limit.
    pub runtime_memory: u64,
}

impl Executable {
    /// A program that `call` starts, in an empty folder of its own.
    pub fn new(call: Call) -> Executable {
        Executable {
            launch: Launch { words: call.0, is_isolated: true, ..Launch::default() },
            runtime_memory: 0,
        }
    }

    /// The program that a compiler has written to the path that [`program_in`] gives for `folder`.
    pub fn native(folder: &Path) -> Executable {
        Executable::new(Call(vec![program_in(folder).into()]))
    }
}

pub fn program_in(folder: &Path) -> PathBuf {
    folder.join("solver").with_extension(EXE_EXTENSION)
}

/// The stack size for a solver. Contest judges let the stack take all of the memory limit.
pub fn stack_for(limits: Limits) -> u64 {
    limits.memory.clamp(SMALLEST_STACK, 2 << 30)
}

/// The stack size to ask the linker for, on systems where the linker sets it. It is capped, since a 32-bit program has
/// no room for more.
pub fn linked_stack(limits: Limits) -> Option<u64> {
    LINKS_STACK_SIZE.then(|| stack_for(limits).min(512 << 20))
}
