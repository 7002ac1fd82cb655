//! A property check for the explainer, the part of gridjudge that says what a failing solver does wrong. It builds a
//! solver with random bugs, has its failure explained, and asserts that nothing in the explanation is false. The solver
//! runs in this process on a simulated clock, so the result does not depend on the machine's speed.

mod drawn;
mod record;
#[cfg(test)]
mod slow_solvers;
#[cfg(test)]
mod stalling;

pub use drawn::{Bug, Says, When};

use crate::base::Dice;
use crate::cases::suite::Suite;
use crate::explain::{Explainer, Explanation, Failure, check, decide, wording};
use crate::grading::{Runner, Terms, Verdict};
use crate::model::{Class, Puzzle};
use crate::puzzles::nut::Forest;
use crate::puzzles::robot::Maze;
use drawn::Drawn;
use std::sync::LazyLock;

pub static FORESTS: LazyLock<Suite<Forest>> = LazyLock::new(|| Suite::new(Class::Contest));
pub static MAZES: LazyLock<Suite<Maze>> = LazyLock::new(|| Suite::new(Class::Contest));

/// The bytes choose a puzzle, one bug or two, and the number of runs after which the time is up.
pub fn explanations_are_true(mut bytes: &[u8]) {
    fn of<P: Puzzle>(suite: &Suite<P>, dice: &mut dyn Dice) {
        let runs = dice.one_in(2).then(|| 1 + dice.below(250));
        let bugs = Vec::from_iter((0..1 + usize::from(dice.one_in(3))).map(|_| Bug::draw(suite, dice)));
        truly_explained(suite, bugs, runs);
    }
    let dice: &mut dyn Dice = &mut bytes;
    // Forests are chosen less often, because explaining one takes several times as long as a maze.
    if dice.one_in(4) { of(&FORESTS, dice) } else { of(&MAZES, dice) }
}

/// Explains the first failure of a solver with these bugs, and checks every statement against the solver's own
/// record of its runs.
///
/// If `runs` is given, the explainer's time is up after that many runs. `None` if the solver passes the fixed cases.
pub fn truly_explained<P: Puzzle>(
    suite: &Suite<P>,
    bugs: Vec<Bug<P>>,
    runs: Option<usize>,
) -> Option<Explanation> {
    let (solver, terms) = (Drawn::new(bugs, runs), Terms::default());
    let runner = Runner { solver: &solver, terms: &terms };
    let failure = suite.quick.iter().find_map(|file| {
        solver.forget();
        let outcome = runner.run(&file.cases, terms.limits).expect("no judge error");
        (outcome.verdict != Verdict::Accepted).then(|| Failure::new(&file.name, &file.cases, outcome))
    })?;
    let mut known = Explanation::bare(&failure, &terms).expect("the reference agrees");
    let explainer =
        Explainer { runner, suite, shrink_time: None, time_setting: "", consults_catalogue: true };
    let (log, ended) = explainer.observe(failure, &mut known);
    ended.expect("no judge error");
    let claims = if known.flaky { Vec::new() } else { decide::claims(&log, &explainer.catalogue()) };
    wording::fill_in(&mut known, &claims, &log);
    let context = format!("{:?}, with {runs:?} runs", solver.bugs);
    record::Record::new(solver.take_record(), known.verdict, &context).assert_true(&known, &claims, &log);
    // The explainer's own checker is only a safety net. If it has to drop a claim, the code that made the claim
    // has a bug.
    let dropped = claims.iter().position(|claim| !check::holds(claim, &log));
    assert_eq!(dropped, None, "the checker dropped a claim about {context}");
    Some(known)
}
