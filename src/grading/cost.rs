//! Measures the time, memory or output that a run used, and turns a predicted cost into a raised limit.
//!
//! When a solver exceeds a limit on a long input file or a large search, it is run again with an allowance of 100 times
//! the predicted cost. It is blamed only if it exceeds that allowance too.

use super::{Limits, Run, Verdict};
use std::time::Duration;

/// A solver is blamed only if it uses more than this multiple of the predicted cost.
pub const MARGIN: f64 = 100.0;
/// The largest allowances that are tried. A larger one would take too long, or too much of the machine.
const MOST_SECONDS: f64 = 30.0;
const MOST_MEMORY: f64 = (4u64 << 30) as f64;
const MOST_OUTPUT: f64 = (1u64 << 30) as f64;
/// Wall time that exceeds CPU time by less than this is put down to a busy machine, not to a sleeping solver.
const SLEEP: Duration = Duration::from_millis(500);

/// What the run used of the resource that `verdict` is about: seconds for TLE, and bytes for MLE or OLE.
pub fn used(run: &Run, verdict: Verdict) -> f64 {
    match verdict {
        Verdict::MemoryLimit => run.memory.unwrap_or(0) as f64,
        Verdict::OutputLimit => (run.output.len() + run.errors.len()) as f64,
        _ => if run.wall > run.cpu + SLEEP { run.wall } else { run.cpu }.as_secs_f64(),
    }
}

/// The limit on the resource that `verdict` is about, in the units of [`used`].
pub fn allowed(limits: Limits, verdict: Verdict) -> f64 {
    match verdict {
        Verdict::MemoryLimit => limits.memory as f64,
        Verdict::OutputLimit => limits.output as f64,
        _ => limits.cpu.as_secs_f64(),
    }
}

/// What a run is expected to use of the resource that `verdict` is about: `start_up` to start, and `net` to solve.
#[derive(Clone, Copy)]
pub struct Prediction {
    pub verdict: Verdict,
    pub start_up: f64,
    pub net: f64,
    /// The smallest allowance to give, however small the net cost seems.
    pub least: f64,
}

impl Prediction {
    /// Raises the limit, if need be, to the start-up cost plus `MARGIN` times the net cost. Returns `None` if that
    /// allowance is too large to try.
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

    /// The predicted total as text, such as `0.012 s` or `3 MiB`.
    pub fn amount(self) -> String {
        match (self.verdict, self.start_up + self.net) {
            (Verdict::TimeLimit, seconds) => format!("{seconds:.3} s"),
            (_, bytes) if bytes < 1e6 => format!("{bytes:.0} bytes"),
            (_, bytes) => format!("{:.0} MiB", bytes / f64::from(1 << 20)),
        }
    }
}
