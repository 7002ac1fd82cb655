//! `Limits` holds the CPU time, wall time, memory and output that one run of a solver may use. This file also has the
//! default limits, the contest's limits, and the ways to scale them.

use std::time::Duration;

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
    /// The time limit and the memory limit that both puzzles' statements give.
    pub const CONTEST_SECONDS: f64 = 1.0;
    pub const CONTEST_MIB: u64 = 64;

    /// The contest's limits, for a language whose time limit is multiplied by `time_factor`.
    pub fn contest(time_factor: u32) -> Limits {
        let time = time_factor * Duration::from_secs_f64(Limits::CONTEST_SECONDS);
        Limits { memory: Limits::CONTEST_MIB << 20, ..Limits::DEFAULT.with_time(time) }
    }

    /// Sets the CPU time limit. The wall time limit is set higher, since a busy machine is not the solver's fault.
    pub fn with_time(self, cpu: Duration) -> Limits {
        Limits { cpu, wall: cpu + (cpu / 2).max(Duration::from_secs(1)), ..self }
    }

    /// The limits for a file of `cases` cases. The memory limit stays the same, since each case can reuse the memory.
    pub fn times(self, cases: usize) -> Limits {
        Limits { output: self.output * cases as u64, ..self.with_time(self.cpu * cases as u32) }
    }

    /// The larger of each limit.
    pub fn most(self, other: Limits) -> Limits {
        Limits {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
            output: self.output.max(other.output),
        }
    }

    /// Shortens the time limit to just enough to tell a hang from a quick answer. Such runs only help to find the case
    /// that hangs, and no verdict rests on them.
    pub fn screening(self) -> Limits {
        let cpu = (self.cpu / 10).max(Duration::from_millis(300)).min(self.cpu);
        Limits { cpu, wall: cpu, ..self }
    }
}
