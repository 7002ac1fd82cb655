//! What a harness is told, and what it answers.
//!
//! A harness reads the file that `GRIDJUDGE_RUNS` names. Each line asks for one run, with these numbers:
//!
//! - which input to give it, from the folder `GRIDJUDGE_INPUTS`;
//! - the most steps, microseconds and bytes of output;
//! - 1 if the slots that it reaches are wanted, and otherwise 0;
//! - pairs of a slot and the version that it is to run.
//!
//! Each reply is a line with the ending, the steps, the microseconds and two lengths. The output follows, and then a
//! byte for each slot. A harness may end before it has answered every request.

use crate::repair::rewrite::schema::Choices;
use std::fmt::{self, Display};

pub const RUNS: &str = "GRIDJUDGE_RUNS";
pub const INPUTS: &str = "GRIDJUDGE_INPUTS";
/// The environment in which a fork is quickest, also when it has sanitizers.
pub const VARIABLES: [(&str, &str); 4] = [
    ("LD_BIND_NOW", "1"),
    ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"),
    ("ASAN_OPTIONS", "detect_leaks=0:symbolize=0:alloc_dealloc_mismatch=0"),
    ("RUST_BACKTRACE", "0"),
];

/// What one run may take.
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
    /// It took too many steps or too much time or memory, or it printed too much.
    #[default]
    Stopped,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub ending: Ending,
    pub used: Effort,
    /// Empty unless it finished.
    pub output: Vec<u8>,
    /// Whether it reached each slot, or in Python each line.
    pub reached: Vec<bool>,
}

/// The whole replies at the start of a harness's output.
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
