//! The requests and replies between the search for a repair and a *harness*, the small program that runs a solver with
//! one candidate edit switched on.
//!
//! A harness reads the file that `GRIDJUDGE_RUNS` names. Each line asks for one run, with these numbers:
//!
//! - which input to give the solver, from the folder `GRIDJUDGE_INPUTS`;
//! - the most steps, microseconds and bytes of output that the run may take;
//! - 1 to ask which *slots* (replaceable pieces of code) the run reaches, and otherwise 0;
//! - pairs of a slot and the version of it to run, which together switch on one edit.
//!
//! Each reply is a line with the ending, the steps, the microseconds and two lengths. The output follows, and then a
//! byte for each slot. A harness may end before it has answered every request.

use crate::repair::rewrite::schema::Choices;
use std::fmt::{self, Display};

pub const RUNS: &str = "GRIDJUDGE_RUNS";
pub const INPUTS: &str = "GRIDJUDGE_INPUTS";
/// Environment variables that make a harness's forks as quick as possible, even with sanitizers.
pub const VARIABLES: [(&str, &str); 4] = [
    ("LD_BIND_NOW", "1"),
    ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"),
    ("ASAN_OPTIONS", "detect_leaks=0:symbolize=0:alloc_dealloc_mismatch=0"),
    ("RUST_BACKTRACE", "0"),
];

/// An amount of work: what a run may take, or what it took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub steps: u64,
    pub micros: u64,
}

pub struct Request<'a> {
    pub input: usize,
    pub most: Effort,
    pub most_output: usize,
    pub wants_slots: bool,
    pub choices: &'a Choices,
}

impl Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Request { input, most: Effort { steps, micros }, most_output, wants_slots, choices } = self;
        write!(f, "{input} {steps} {micros} {most_output} {}", u8::from(*wants_slots))?;
        choices.iter().try_for_each(|(slot, version)| write!(f, " {slot} {version}"))?;
        writeln!(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed,
    /// The run took too many steps or too much time or memory, or it printed too much.
    #[default]
    Stopped,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub ending: Ending,
    pub used: Effort,
    /// The solver's output. It is empty unless the run finished.
    pub output: Vec<u8>,
    /// Whether the run reached each slot, or in Python each source line.
    pub reached: Vec<bool>,
}

/// Parses a harness's output into replies, and ignores an incomplete one at the end.
pub fn replies(mut bytes: &[u8]) -> Vec<Reply> {
    let next = || {
        let (head, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let numbers = str::from_utf8(head)
            .ok()?
            .split_whitespace()
            .map(|it| it.parse().ok())
            .collect::<Option<Vec<u64>>>()?;
        let [ending, steps, micros, length, slots] = numbers[..] else { return None };
        let (output, rest) = rest.split_at_checked(length as usize)?;
        let (reached, rest) = rest.split_at_checked(slots as usize)?;
        bytes = rest;
        Some(Reply {
            ending: *[Ending::Finished, Ending::Crashed, Ending::Stopped].get(ending as usize)?,
            used: Effort { steps, micros },
            output: output.into(),
            reached: reached.iter().map(|&byte| byte == b'1').collect(),
        })
    };
    std::iter::from_fn(next).collect()
}
