//! What a campaign sees of a solver: a child process, or a function such as a misreading.

use crate::text::printable;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes of the largest process.
    pub memory: u64,
    /// Bytes of standard output and standard error together.
    pub output: u64,
}

impl Limits {
    pub const DEFAULT: Limits = Limits {
        cpu: Duration::from_secs(10),
        wall: Duration::from_secs(15),
        memory: 1 << 30,
        output: 16 << 20,
    };
    /// What both statements allow.
    pub const CONTEST_SECONDS: f64 = 1.0;
    pub const CONTEST_MIB: u64 = 64;

    /// The wall clock gets a margin, since a busy machine is not the solver's fault.
    pub fn with_time(self, cpu: Duration) -> Limits {
        Limits { cpu, wall: cpu + (cpu / 2).max(Duration::from_secs(1)), ..self }
    }

    /// The allowance for so many cases in one file. Memory is reused from case to case.
    pub fn times(self, cases: usize) -> Limits {
        Limits { output: self.output * cases as u64, ..self.with_time(self.cpu * cases as u32) }
    }

    /// A short time, enough to tell a hang from a quick answer. It only guides a search: no verdict rests on it.
    pub fn screening(self) -> Limits {
        let cpu = (self.cpu / 10).max(Duration::from_millis(300)).min(self.cpu);
        Limits { cpu, wall: cpu, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    #[default]
    Finished,
    /// With the signal, the exit status or the panic's message.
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
    /// The end of standard error.
    #[serde(with = "serde_bytes")]
    pub errors: Vec<u8>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes, if they can be measured.
    pub memory: Option<u64>,
}

/// Why a campaign ended early. It says nothing about the solver, and serialises as its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(into = "String")]
#[non_exhaustive]
pub enum Stop {
    /// The user asked for it.
    #[error("interrupted")]
    Interrupted,
    /// Every case was left out, or was too slow to check.
    #[error("no case could be checked")]
    NothingChecked,
    /// The reference did not confirm an answer: it ran out of memory, or gridjudge has a bug.
    #[error("{0}")]
    Unconfirmed(String),
    /// The solver, or a thread, could not be run.
    #[error("{0}")]
    CannotRun(String),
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
}

pub struct Function<F>(pub F);

impl<F: Fn(&str) -> String + Sync> Solver for Function<F> {
    fn run(&self, input: &str, _: Limits) -> Result<Run, Stop> {
        let started = Instant::now();
        let (ending, output) = match catch_unwind(AssertUnwindSafe(|| self.0(input))) {
            Ok(output) => (Ending::Finished, output.into()),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                (
                    Ending::Crashed(format!("panicked: {}", printable(message.unwrap_or("no message")))),
                    Vec::new(),
                )
            }
        };
        Ok(Run { ending, output, cpu: started.elapsed(), wall: started.elapsed(), ..Run::default() })
    }
}
