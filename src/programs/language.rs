//! What gridjudge has to know of a programming language. `languages/` has one such description for each.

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
/// The memory that a virtual machine may take for itself, beside the solver's.
pub const RUNTIME_MEMORY: u64 = 64 << 20;

pub struct Language {
    pub name: &'static str,
    /// Of a source file's name. Other cases of the letters are taken too.
    pub endings: &'static [&'static str],
    /// The compiler, or the interpreter.
    pub tool: Wanted,
    /// Languages of one family take the same build flags.
    pub family: &'static str,
    pub build: fn(&Workshop, Order) -> Result<Build, BuildError>,
    /// Tells the runtime the limits, through options or variables.
    pub pass_limits: fn(&mut Launch, Limits),
    /// Whether it gets the longer time limit that a statement may give Java.
    pub has_javas_time: bool,
    /// Why the runtime itself did not start, if so. None of the solver has run then.
    pub failure_to_start: fn(&Run) -> Option<String>,
    /// Finds the errors in standard error.
    pub read_errors: fn(&str, &Listing) -> Vec<Crash>,
    /// A line of a trace with one of these is about a library, not about the solver.
    pub libraries: &'static [&'static str],
    /// Words in a compile error or a crash, and what to do about it.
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
    /// Whether there is to be a checked build too.
    pub sanitize: bool,
}

impl Default for BuildOptions {
    fn default() -> Self {
        BuildOptions { flags: Vec::new(), sanitize: true }
    }
}

/// What is to be built.
pub struct Order<'a> {
    pub language: &'static Language,
    pub tool: Tool,
    /// Absolute, so that no compiler takes it for an option.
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

    /// The listing of the one file, which is built under another name.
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

/// What a build gives.
#[derive(Clone)]
pub struct Executable {
    pub launch: Launch,
    /// The bytes that its runtime may take on top of the memory limit.
    pub runtime_memory: u64,
}

impl Executable {
    /// It runs in an empty folder of its own.
    pub fn new(call: Call) -> Executable {
        Executable {
            launch: Launch { words: call.0, is_isolated: true, ..Launch::default() },
            runtime_memory: 0,
        }
    }

    /// The program that a compiler has left at [`program_in`] this folder.
    pub fn native(folder: &Path) -> Executable {
        Executable::new(Call(vec![program_in(folder).into()]))
    }
}

pub fn program_in(folder: &Path) -> PathBuf {
    folder.join("solver").with_extension(EXE_EXTENSION)
}

/// Judges let the stack take all of the memory.
pub fn stack_for(limits: Limits) -> u64 {
    limits.memory.clamp(SMALLEST_STACK, 2 << 30)
}

/// The stack to ask the linker for, where that decides. A 32-bit program has no room for a larger one.
pub fn linked_stack(limits: Limits) -> Option<u64> {
    LINKS_STACK_SIZE.then(|| stack_for(limits).min(512 << 20))
}
