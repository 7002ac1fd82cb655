//! Defines a simulated solver for testing how the judge handles time limits, memory limits and deadlines. Its
//! costs are computed by a function, and its clock advances only by those costs. So the tests in the submodules
//! wait for no real time, and do not depend on the machine.

mod deadlines;
mod forgiving;
mod remembering;

use crate::grading::Verdict::*;
use crate::grading::{Ending, Limits, Run, Solver, Stop, Terms};
use crate::model::{parse, printed};
use crate::puzzles::robot::Maze;
use crate::solve::Search;
use std::sync::Mutex;
use std::time::Duration;

const ENDLESS: f64 = 1e9;

/// The resources that one run needs. Its memory, and the log that it writes to standard error, grow evenly for as
/// long as it lasts.
#[derive(Clone, Copy, Default)]
struct Needs {
    seconds: f64,
    /// Seconds spent waiting, which add to the wall time but not to the CPU time.
    sleep: f64,
    mib: f64,
    log_mib: f64,
    is_wrong: bool,
    crashes: bool,
}

struct Simulated<'a, F> {
    /// Computes a run's needs from the size of each search in the input file.
    needs: F,
    clock: Mutex<Duration>,
    checked: Option<&'a dyn Solver>,
    /// The time on the solver's clock at which a run is interrupted, as the command line interrupts one at its
    /// deadline.
    alarm: Duration,
    is_a_function: bool,
}

impl<F: Fn(&[usize]) -> Needs + Sync> Simulated<'_, F> {
    fn new(needs: F) -> Self {
        Simulated {
            needs,
            clock: Mutex::default(),
            checked: None,
            alarm: Duration::MAX,
            is_a_function: false,
        }
    }
}

impl<F: Fn(&[usize]) -> Needs + Sync> Solver for Simulated<'_, F> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        let mut search = Search::<Maze>::new();
        let measure = |maze| search.measure(maze, usize::MAX).unwrap();
        let measures = Vec::from_iter(parse(input).unwrap().iter().map(measure));
        let needs = (self.needs)(&Vec::from_iter(measures.iter().map(|it| it.positions)));
        let (memory, log) = (needs.mib * 1048576.0, needs.log_mib * 1048576.0);
        let shares = [
            (1.0, if needs.crashes { Ending::Crashed("crashed".into()) } else { Ending::Finished }),
            (limits.wall.as_secs_f64() / (needs.seconds + needs.sleep), Ending::OutOfWallTime),
            (limits.cpu.as_secs_f64() / needs.seconds, Ending::OutOfCpuTime),
            (limits.memory as f64 / memory, Ending::OutOfMemory),
            (limits.output as f64 / log, Ending::TooMuchOutput),
        ];
        let (share, ending) = shares.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
        let answers =
            measures.iter().map(|it| format!("{}\n", printed(it.answer) + i64::from(needs.is_wrong)));
        let cpu = Duration::from_secs_f64(share * needs.seconds);
        let wall = cpu + Duration::from_secs_f64(share * needs.sleep);
        let mut clock = self.clock.lock().unwrap();
        *clock = self.alarm.min(*clock + wall);
        if *clock == self.alarm {
            return Err(Stop::Interrupted);
        }
        let (output, errors) = (String::from_iter(answers).into(), vec![0; (share * log) as usize]);
        Ok(Run { ending, output, errors, cpu, wall, memory: Some((share * memory) as u64), ..Run::default() })
    }

    fn can_be_stopped(&self) -> bool {
        !self.is_a_function
    }

    fn checked(&self) -> Option<&dyn Solver> {
        self.checked
    }

    fn clock(&self) -> Duration {
        *self.clock.lock().unwrap() + self.checked.map_or(Duration::ZERO, Solver::clock)
    }
}

fn seconds(seconds: f64) -> Needs {
    Needs { seconds, ..Needs::default() }
}

fn asleep(sleep: f64) -> Needs {
    Needs { sleep, ..Needs::default() }
}

fn defaults() -> Terms {
    Terms { soft_limits: vec![TimeLimit, MemoryLimit, OutputLimit], ..Terms::default() }
}
