//! Tests the explanation for a solver that gives one wrong answer and then times out in every follow-up experiment.
//! Experiments get only a short time, so those timeouts must not be reported as failures. The timeouts are simulated.

use crate::cases::input_of;
use crate::cases::suite::Suite;
use crate::explain::{Explainer, Explanation, Failure};
use crate::grading::forgive::ladder;
use crate::grading::{Ending, Limits, Run, Runner, Solver, Stop, Terms};
use crate::puzzles::robot::Maze;
use std::time::Duration;

/// A solver that answers the given input file wrongly, and times out on every other.
struct Stalling(String);

impl Solver for Stalling {
    fn run(&self, input: &str, _: Limits) -> Result<Run, Stop> {
        let ending = if input == self.0 { Ending::Finished } else { Ending::OutOfWallTime };
        Ok(Run { ending, output: b"77".into(), ..Run::default() })
    }
}

#[test]
fn probes_that_the_short_clock_ends_are_not_called_failed() {
    let (terms, suite) = (Terms::default(), Suite::<Maze>::new(Terms::default().class));
    let cases = &Vec::from_iter(ladder().nth(2));
    let runner = Runner { solver: &Stalling(input_of(cases)), terms: &terms };
    let failure = Failure::new("", cases, runner.run(cases, terms.limits).unwrap());
    let mut known = Explanation::bare(&failure, &terms).unwrap();
    let shrink_time = Some(Duration::from_secs(600));
    let explainer =
        Explainer { runner, suite: &suite, shrink_time, time_setting: "", consults_catalogue: true };
    explainer.explain(failure, &mut known).unwrap();
    assert_eq!((known.probes, known.diagnosis, known.evidence.len()), (vec![], vec![], 0));
    assert!(known.notes[0].contains("did not answer in the short time"), "{:?}", known.notes);
}
