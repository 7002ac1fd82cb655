//! What a build gives, and how it is started under given limits.

use crate::grading::{Ending, Limits, Run};
use crate::programs::listing::shown;
use crate::programs::platform::LINKS_STACK_SIZE;
use crate::programs::wire::Launch;
use std::ffi::OsString;
use std::path::PathBuf;

/// AddressSanitizer reports endless recursion only on a stack that is not too large.
const SMALLEST_STACK: u64 = 256 << 20;
/// The memory that Java itself may take, beside the solver's heap.
const JAVA_ITSELF: u64 = 64 << 20;
/// Only bad accesses are faults, and an abort shows the line that led to it.
const CHECKS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:malloc_context_size=0";

pub enum Executable {
    /// The user's own words.
    Command(Vec<OsString>),
    /// A program, or an interpreter and its script.
    Plain(Vec<OsString>),
    Sanitized(PathBuf),
    Java {
        java: PathBuf,
        classes: PathBuf,
        main: String,
    },
}

/// Judges let the stack take all of the memory.
fn stack_for(limits: Limits) -> u64 {
    limits.memory.clamp(SMALLEST_STACK, 2 << 30)
}

/// The stack to ask the linker for, where that decides. A 32-bit program has no room for a larger one.
pub fn linked_stack(limits: Limits) -> Option<u64> {
    LINKS_STACK_SIZE.then(|| stack_for(limits).min(512 << 20))
}

impl Executable {
    /// How to start it, and the limits for the process as a whole.
    pub fn launch(&self, mut limits: Limits) -> (Launch, Limits) {
        let mut launch = Launch { is_isolated: true, stack: Some(stack_for(limits)), ..Launch::default() };
        match self {
            Executable::Command(words) => {
                let mut checks = OsString::from("detect_leaks=0:");
                checks.push(std::env::var_os("ASAN_OPTIONS").unwrap_or_default());
                launch.variables.push(("ASAN_OPTIONS".into(), checks));
                (launch.words, launch.is_isolated) = (words.clone(), false);
            }
            Executable::Plain(words) => launch.words = words.clone(),
            Executable::Sanitized(program) => {
                let variables = [("ASAN_OPTIONS", CHECKS), ("UBSAN_OPTIONS", "print_stacktrace=1")];
                launch.variables = variables.map(|(name, value)| (name.into(), value.into())).into();
                (launch.words, launch.stack) = (vec![program.into()], Some(SMALLEST_STACK));
            }
            Executable::Java { java, classes, main } => {
                // A small first heap and the serial collector keep garbage from counting as memory.
                let heap = format!("-Xmx{}m", (limits.memory >> 20).max(8));
                let options = [
                    &heap,
                    "-Xms8m",
                    "-Xss256m",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-DONLINE_JUDGE=true",
                    "-cp",
                ];
                launch.words.push(java.into());
                launch.words.extend(options.map(OsString::from));
                launch.words.extend([classes.into(), main.into()]);
                launch.stack = None;
                limits.memory += JAVA_ITSELF;
            }
        }
        (launch, limits)
    }

    /// Java's heap is as large as the memory limit, so to run out of it is to exceed that.
    pub fn is_out_of_heap(&self, run: &Run) -> bool {
        matches!((self, &run.ending), (Executable::Java { .. }, Ending::Crashed(_)))
            && run.cause.iter().any(|line| line.contains("OutOfMemoryError: Java heap space"))
    }

    /// Why Java itself did not start, as in too little address space. None of the solver has run then.
    pub fn failure_to_start(&self, run: &Run) -> Option<String> {
        let (Executable::Java { .. }, Ending::Crashed(_)) = (self, &run.ending) else { return None };
        let output = String::from_utf8_lossy(&run.output);
        let (_, why) = output.split_once("Error occurred during initialization of VM")?;
        Some(format!("Java cannot start: {}", shown(why.trim().lines().next().unwrap_or_default())))
    }

    /// The user's own words, if it is a command.
    pub fn command(&self) -> &[OsString] {
        if let Executable::Command(words) = self { words } else { &[] }
    }
}
