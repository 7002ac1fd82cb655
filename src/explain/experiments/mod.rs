//! Chooses which experiments to run on a failing solver, and in what order. Each experiment sends boards that differ in
//! one known way, such as their size or direction, and only records the results in the log. Conclusions are drawn from
//! the log in `decide/`.

pub mod cost;
mod files;
mod hopeless;
mod moves;
mod output;
mod place;
mod relatives;
mod sizes;
mod survey;

use super::ask::{Asked, Asker};
use super::catalogue::KnownBug;
use super::decide;
use super::log::Experiment;
use crate::cases::suite::Suite;
use crate::grading::Verdict;
use crate::model::Puzzle;

/// Runs the experiments, and then makes sure that what they saw was no chance.
pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>, suite: &Suite<P>, catalogue: &[KnownBug<P>]) -> Asked {
    in_order(asker, suite, catalogue)?;
    if asker.log.verdict() == Verdict::WrongAnswer { files::right_answers_again(asker) } else { Ok(()) }
}

/// Runs the experiments in order, and stops as soon as the log shows a cause that leaves no room for another.
fn in_order<P: Puzzle>(asker: &mut Asker<'_, P>, suite: &Suite<P>, catalogue: &[KnownBug<P>]) -> Asked {
    let (is_wrong_answer, has_one_case) =
        (asker.log.verdict() == Verdict::WrongAnswer, asker.log.culprit().is_some());
    let is_settled = |asker: &Asker<'_, P>| {
        decide::plain_cause(&asker.log).is_some() || decide::files::random(&asker.log).is_some()
    };
    if is_wrong_answer {
        make(asker, Experiment::Output, |asker| output::run(asker, &suite.probes))?;
    }
    if !has_one_case && !is_settled(asker) {
        make(asker, Experiment::Files, |asker| files::several_cases(asker, &suite.probes))?;
    }
    if is_wrong_answer {
        make(asker, Experiment::Probes, |asker| survey::probes(asker, suite, catalogue))?;
    }
    if is_wrong_answer && has_one_case && !is_settled(asker) {
        make(asker, Experiment::Repeats, files::repeats)?;
    }
    if !has_one_case || is_settled(asker) || survey::never_finishes(asker, suite)? {
        return Ok(());
    }
    make(asker, Experiment::Survey, |asker| survey::run(asker, suite))?;
    let named = decide::known::likely(&asker.log, catalogue);
    let is_misreading = named.iter().any(|bug| !bug.is_slip());
    if !is_misreading {
        make(asker, Experiment::Sizes, sizes::run)?;
        sizes::narrow(asker)?;
        if !named.is_empty() || decide::sizes::claim(&asker.log).is_some_and(|(_, is_sharp)| is_sharp) {
            return Ok(());
        }
    }
    let is_sharp = named.is_empty()
        && decide::boards::condition(&asker.log).is_some_and(|it| decide::boards::is_sharp(&it));
    if !is_sharp && asker.log.culprit().is_some_and(|seen| seen.miss().is_some()) {
        make(asker, Experiment::Moves, |asker| moves::run(asker, suite, &named))?;
    }
    if named.is_empty() { make(asker, Experiment::Place, place::run) } else { Ok(()) }
}

/// Runs one experiment, and notes in the log that it finished unless it was cut short.
pub fn make<'a, P: Puzzle>(
    asker: &mut Asker<'a, P>,
    experiment: Experiment,
    run: impl FnOnce(&mut Asker<'a, P>) -> Asked,
) -> Asked {
    run(asker).map(|()| asker.log.finish(experiment))
}
