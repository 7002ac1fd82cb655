//! Boards on which nothing wins. A solver that finds a way on one has played a move that the rules do not have.

use super::SMALL_SEARCH;
use crate::base::{Dice, Seeded};
use crate::cases::Case;
use crate::explain::oracle::Oracle;
use crate::grading::Ending;
use crate::model::{Class, Puzzle};

/// The search for an answer that is too low asks about so many boards at a time, up to so many times.
const BATCH: usize = 150;
const BATCHES: usize = 6;

/// Runs an experiment with such boards allowed, if the solver's answers to them can be had and believed.
pub fn allowed<P: Puzzle, Found>(
    oracle: &mut Oracle<'_, P>,
    probes: &[Case<P>],
    experiment: impl FnOnce(&mut Oracle<'_, P>) -> Found,
) -> Found {
    let class = oracle.class;
    if oracle.runner.solver.can_be_stopped() {
        oracle.class = Class::Extended;
        oracle.makes_up_answers = makes_up_answers(oracle, probes);
        if oracle.makes_up_answers {
            oracle.class = class;
        }
    }
    let found = experiment(oracle);
    oracle.class = class;
    found
}

/// Whether it prints a likely number where nothing wins, as a solver may that was promised a solution.
fn makes_up_answers<P: Puzzle>(oracle: &mut Oracle<'_, P>, probes: &[Case<P>]) -> bool {
    let boards = Vec::from_iter(some(oracle, probes).into_iter().map(|case| case.board));
    let replies = oracle.ask(&boards);
    4 * replies.iter().flatten().filter(|reply| reply.is_too_low()).count() >= 3 * boards.len()
}

/// One near each of a dozen probes, as far as the oracle's class allows.
fn some<P: Puzzle>(oracle: &mut Oracle<'_, P>, probes: &[Case<P>]) -> Vec<Case<P>> {
    let near = |probe: &Case<P>| {
        let mut cases = probe.board.smaller().take(60).filter_map(|board| oracle.case(board));
        cases.find(|case| case.answer.is_none())
    };
    probes.iter().step_by(probes.len() / 12 + 1).filter_map(near).collect()
}

/// Asks about boards near those that it rates too high, until it rates one too low.
///
/// A roll that ends in a wrong position spoils some plans and opens others, while a search only loses them.
pub fn seek_too_low<P: Puzzle>(oracle: &mut Oracle<'_, P>, probes: &[Case<P>]) {
    // A search that deepens until it wins would use up the time.
    let class = std::mem::replace(&mut oracle.class, Class::Extended);
    let sample = some(oracle, probes);
    oracle.class = class;
    let gives_up = oracle.runner.solver.can_be_stopped()
        && oracle.run(&sample).is_some_and(|outcome| outcome.run.ending == Ending::Finished);
    let experiment = |oracle: &mut Oracle<'_, P>| {
        let dice: &mut dyn Dice = &mut Seeded::new(0, 4);
        for _ in 0..BATCHES {
            let wrong =
                oracle.legal_replies().filter(|it| it.is_too_high() && it.case.positions <= SMALL_SEARCH);
            let wrong = Vec::from_iter(wrong.map(|reply| reply.case.board.clone()));
            if wrong.is_empty() || oracle.too_low().next().is_some() || !oracle.has_time() {
                return;
            }
            let mut near =
                || (0..dice.between(1, 6)).fold(dice.pick(&wrong).clone(), |it, _| it.mutated(dice));
            let boards = std::iter::repeat_with(&mut near).take(BATCH);
            oracle.ask(&Vec::from_iter(boards.filter(|board| board.broken_promises().is_empty())));
        }
    };
    if gives_up { allowed(oracle, probes, experiment) } else { experiment(oracle) }
}
