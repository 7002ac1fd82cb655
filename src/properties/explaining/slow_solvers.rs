//! Tests what a report says about a solver that exceeds a time limit or memory limit that the user set, such as
//! how long it really needs. The solvers' costs are computed from a formula, so the tests wait for no real time.

use super::MAZES;
use crate::explain::{Explainer, Explanation, Failure};
use crate::grading::forgive::ladder;
use crate::grading::{Ending, Limits, Run, Runner, Solver, Stop, Terms};
use crate::model::{parse, printed};
use crate::puzzles::robot::Maze;
use crate::solve::Search;
use std::sync::Mutex;
use std::time::Duration;

/// A right solver with simulated costs. `needs` takes the positions of a file's searches, and returns the seconds
/// and mebibytes that they take.
struct Costly<F> {
    needs: F,
    spent: Mutex<Duration>,
}

impl<F: Fn(f64) -> (f64, f64) + Sync> Solver for Costly<F> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        let measure = |maze| Search::<Maze>::new().measure(maze, usize::MAX).unwrap();
        let measures = Vec::from_iter(parse(input).unwrap().iter().map(measure));
        let (seconds, mib) = (self.needs)(measures.iter().map(|it| it.positions as f64).sum());
        let (cpu, memory) = (Duration::from_secs_f64(seconds), (mib * 1048576.0) as u64);
        let ending = match (cpu > limits.cpu, memory > limits.memory) {
            (true, _) => Ending::OutOfCpuTime,
            (_, true) => Ending::OutOfMemory,
            _ => Ending::Finished,
        };
        let (cpu, memory) = (cpu.min(limits.cpu), Some(memory.min(limits.memory)));
        *self.spent.lock().unwrap() += cpu;
        let output = String::from_iter(measures.iter().map(|it| format!("{}\n", printed(it.answer)))).into();
        Ok(Run { ending, output, cpu, wall: cpu, memory, ..Run::default() })
    }

    fn clock(&self) -> Duration {
        *self.spent.lock().unwrap()
    }
}

/// Explains a failure on a search of 6,400 positions under the contest's time limit and memory limit. Also
/// returns the seconds that the solver ran in all.
fn explained(needs: impl Fn(f64) -> (f64, f64) + Sync) -> (Explanation, f64) {
    let terms = Terms { limits: Limits::contest(1), ..Terms::default() };
    let (solver, cases) = (Costly { needs, spent: Mutex::default() }, Vec::from_iter(ladder().nth(4)));
    let runner = Runner { solver: &solver, terms: &terms };
    let failure = Failure::new("", &cases, runner.run(&cases, terms.limits).unwrap());
    let mut known = Explanation::bare(&failure, &terms).unwrap();
    let shrink_time = Some(Duration::ZERO);
    let explainer =
        Explainer { runner, suite: &MAZES, shrink_time, time_setting: "", consults_catalogue: true };
    explainer.explain(failure, &mut known).unwrap();
    (known, solver.spent.into_inner().unwrap().as_secs_f64())
}

#[test]
fn a_slow_solver_is_told_what_it_needs_here_and_on_the_hardest_case() {
    let (known, _) = explained(|positions| (positions / 2130.0, 10.0));
    assert_eq!(
        known.evidence[0].claim,
        "Your solver needs 3 s here and 18.8 s on the hardest case; the limit is 1 s."
    );
    let needed = known.counterexample.needed.unwrap();
    assert_eq!((needed.seconds.round(), needed.memory_bytes), (3.0, Some(10 << 20)));
}

#[test]
fn past_half_a_minute_in_all_it_needs_more_than_what_was_seen() {
    let (known, spent) = explained(|positions| (positions / 639.0, 10.0));
    assert!(
        known.evidence[0].claim.contains("10 s here and more than 20 s on"),
        "{}",
        known.evidence[0].claim
    );
    assert!(spent < 35.0, "{spent}");
    let (known, _) = explained(|positions| ((positions / 1000.0).powi(2), 10.0));
    assert_eq!(known.evidence[0].claim, "Your solver needs more than 30 s here; the limit is 1 s.");
    assert_eq!(known.counterexample.needed, None);
}

#[test]
fn memory_is_measured_as_time_is() {
    let (known, _) = explained(|positions| (0.1, (positions / 8.0).round()));
    let claim = &known.evidence[0].claim;
    assert!(
        claim.ends_with("MiB here and more than 4096 MiB on the hardest case; the limit is 64 MiB."),
        "{claim}"
    );
}

#[test]
fn a_solver_that_smaller_cases_show_to_hang_is_not_waited_for() {
    let (known, spent) =
        explained(|positions| (if positions > 5000.0 { 1e6 } else { positions / 1e6 }, 10.0));
    assert!(known.evidence.is_empty() && known.counterexample.needed.is_none() && spent < 1.1, "{spent}");
    // A solver that hangs on every board gets one further run, of five times the time limit, on the smallest board.
    let (known, spent) = explained(|_| (1e6, 10.0));
    assert!(known.evidence.is_empty() && spent == 6.0, "{spent}");
}
