//! Hides the differences between Unix and Windows in starting, measuring and killing a program. `unix.rs` and
//! `windows.rs` define the same names, and this file picks one of them and holds the types that they share.

use std::process::ExitStatus;
use std::time::Duration;

std::cfg_select! {
    windows => {
        mod job;
        mod windows;
        pub use windows::*;
    }
    _ => {
        mod family;
        mod unix;
        pub use unix::*;
    }
}

/// What a program and all that it has started are using.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// The CPU time of all processes together.
    pub cpu: Duration,
    /// Resident bytes of the largest process. A sum would count shared pages twice.
    pub memory: u64,
    /// Bytes of the largest stack, or 0 if that cannot be seen.
    pub stack: u64,
    /// Whether some thread is running, or would be if a core were free.
    pub wants_a_core: bool,
}

impl Usage {
    pub fn most(self, other: Usage) -> Usage {
        Usage {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
            stack: self.stack.max(other.stack),
            wants_a_core: self.wants_a_core || other.wants_a_core,
        }
    }
}

/// The result of a run, after all of its processes have ended.
pub struct Ended {
    pub status: ExitStatus,
    pub used: Usage,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

/// Returns the word if it needs no quoting, because it has only ASCII letters, digits and `marks`.
fn plain<'a>(word: &'a std::ffi::OsStr, marks: &str) -> Option<&'a str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || marks.contains(letter);
    word.to_str().filter(|word| !word.is_empty() && word.chars().all(is_plain))
}
