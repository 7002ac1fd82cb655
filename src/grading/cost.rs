//! What a run used of each thing that has a limit, and the allowance that a prediction of it earns.

use super::{Limits, Run, Verdict};
use std::time::Duration;

/// A solver is blamed only for using so many times what was predicted.
pub const MARGIN: f64 = 100.0;
/// Past these, it would take too long or too much of the machine to see whether it does.
const MOST_SECONDS: f64 = 30.0;
const MOST_MEMORY: f64 = (4u64 << 30) as f64;
const MOST_OUTPUT: f64 = (1u64 << 30) as f64;
/// Waiting for less than this is the machine's doing, not the solver's.
const SLEEP: Duration = Duration::from_millis(500);

/// Seconds or bytes, as the verdict's limit counts them.
pub fn used(run: &Run, verdict: Verdict) -> f64 {
    match verdict {
        Verdict::MemoryLimit => run.memory.unwrap_or(0) as f64,
        Verdict::OutputLimit => (run.output.len() + run.errors.len()) as f64,
        _ => if run.wall > run.cpu + SLEEP { run.wall } else { run.cpu }.as_secs_f64(),
    }
}

/// What a limit lets a run use, in the units of [`used`].
pub fn allowed(limits: Limits, verdict: Verdict) -> f64 {
    match verdict {
        Verdict::MemoryLimit => limits.memory as f64,
        Verdict::OutputLimit => limits.output as f64,
        _ => limits.cpu.as_secs_f64(),
    }
}

/// What a run was expected to use, apart from starting and with it.
#[derive(Clone, Copy)]
pub struct Prediction {
    pub verdict: Verdict,
    pub start_up: f64,
    pub net: f64,
    /// What is allowed however small the net cost seems.
    pub least: f64,
}

impl Prediction {
    /// The limits, raised if need be to the margin above this. `None` if that is too much to wait for.
    pub fn allowance(self, limits: Limits) -> Option<Limits> {
        let needed = (self.start_up + MARGIN * self.net).max(self.least);
        match self.verdict {
            _ if needed <= allowed(limits, self.verdict) => Some(limits),
            Verdict::MemoryLimit => {
                (needed <= MOST_MEMORY).then_some(Limits { memory: needed as u64, ..limits })
            }
            Verdict::OutputLimit => {
                (needed <= MOST_OUTPUT).then_some(Limits { output: needed as u64, ..limits })
            }
            _ => (needed <= MOST_SECONDS).then(|| limits.with_time(Duration::from_secs_f64(needed))),
        }
    }

    /// `0.012 s`, `3 MiB`.
    pub fn amount(self) -> String {
        match (self.verdict, self.start_up + self.net) {
            (Verdict::TimeLimit, seconds) => format!("{seconds:.3} s"),
            (_, bytes) if bytes < 1e6 => format!("{bytes:.0} bytes"),
            (_, bytes) => format!("{:.0} MiB", bytes / f64::from(1 << 20)),
        }
    }
}
