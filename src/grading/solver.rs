//! Defines the `Solver` trait, through which the judge runs any solver: a child process or a Rust function. It also
//! defines `Run`, the record of one run, and `Stop`, the reasons why judging can end without a verdict.

use super::Limits;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The start of a crash's text when the program exited by itself with a status other than 0. The status follows.
pub const EXITED: &str = "exited with status";

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    #[default]
    Finished,
    /// The text names the signal, the exit status or the panic's message.
    Crashed(String),
    OutOfCpuTime,
    OutOfWallTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Run {
    pub ending: Ending,
    #[serde(with = "serde_bytes")]
    pub output: Vec<u8>,
    /// Standard error, up to the output limit.
    #[serde(with = "serde_bytes")]
    pub errors: Vec<u8>,
    pub cpu: Duration,
    /// Wall time, without the time spent suspended or waiting for a core.
    pub wall: Duration,
    /// Peak resident bytes, if they can be measured.
    pub memory: Option<u64>,
    /// How many bytes of the input the solver read, if that can be measured.
    pub input_read: Option<u64>,
    /// Printable lines that say why the run ended as it did, such as the line that names the error.
    pub cause: Vec<String>,
    /// The source line at which the solver crashed, such as `sol.cpp:28`.
    pub place: Option<String>,
    /// Suspicious things that a checked build saw but that do not fail the solver, each with its source line.
    pub warnings: Vec<String>,
    /// How a thread died in a process that still finished. If the output is wrong, this is how the run ended.
    pub thread_ending: Option<Ending>,
    /// Whether a checked build stopped before the end of the input, for a reason that does not fail the solver.
    pub checks_ended_early: bool,
}

/// Why a campaign ended early. It says nothing about the solver, and serialises as its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(into = "String")]
#[non_exhaustive]
pub enum Stop {
    /// The user interrupted the campaign, as with Ctrl-C.
    #[error("interrupted")]
    Interrupted,
    /// Every case was left out, or the solver was too slow to be checked on it.
    #[error("no case could be checked")]
    NothingChecked,
    /// The reference did not confirm an answer: it ran out of memory, or gridjudge has a bug.
    #[error("{0}")]
    Unconfirmed(String),
    /// The solver, or a thread, could not be run.
    #[error("{0}")]
    CannotRun(String),
    /// The deadline came before a verdict could be given. The text says what was going on.
    #[error("{0}")]
    OutOfTime(String),
}

impl From<Stop> for String {
    fn from(stop: Stop) -> String {
        stop.to_string()
    }
}

impl From<crate::verify::VerifyError> for Stop {
    fn from(error: crate::verify::VerifyError) -> Stop {
        Stop::Unconfirmed(error.to_string())
    }
}

pub trait Solver: Sync {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop>;

    /// Whether a run can be ended when it exceeds a limit. A Rust function cannot be.
    fn can_be_stopped(&self) -> bool {
        true
    }

    /// The same solver built with run-time checks, which make its time and memory meaningless.
    fn checked(&self) -> Option<&dyn Solver> {
        None
    }

    /// The time since some fixed moment, by which a campaign measures its budgets.
    ///
    /// A program's clock stands still during Ctrl-Z, and a simulated solver's moves only when it is run.
    fn clock(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
