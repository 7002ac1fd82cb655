//! Which near miss a solver plays. On a small board several fit its answer, so each is tried on boards nearby.

use crate::base::{Dice, Seeded};
use crate::explain::oracle::{Oracle, Reply};
use crate::model::{NearMiss, Puzzle};
use std::slice;

const NEIGHBOURS: usize = 120;
/// A second move is named too if its guess is at least this share as likely as the first.
const RIVAL: f64 = 0.9;

/// A near miss, and its record on the boards where it would shorten the answer.
struct Guess<P: Puzzle> {
    near_miss: NearMiss<P>,
    held: u32,
    failed: u32,
}

impl<P: Puzzle> Guess<P> {
    fn likelihood(&self) -> f64 {
        let prior = if self.near_miss.is_far_fetched { 0.6 } else { 1.0 };
        let record = f64::from(self.held) / f64::from((self.held + self.failed).max(1));
        prior
            * match self.near_miss.cost {
                // It predicts nothing, so it stands only where the others mostly fail.
                None => 0.5,
                Some(_) if record < 0.5 => record,
                Some(_) => record * f64::from(self.held).sqrt(),
            }
    }
}

fn is_same_move<P: Puzzle>(one: &NearMiss<P>, other: &NearMiss<P>) -> bool {
    (&one.segment.lead, &one.segment.moves) == (&other.segment.lead, &other.segment.moves)
}

/// The likeliest near miss of each move that may be at fault. `None` unless there are one or two.
pub fn likeliest<P: Puzzle>(oracle: &mut Oracle<'_, P>, wrong: &Reply<P>) -> Option<Vec<NearMiss<P>>> {
    let mut guesses = fitting(oracle, &wrong.case.board, wrong.said??);
    if guesses.len() > 1 {
        try_nearby(oracle, &wrong.case.board, &mut guesses);
    }
    guesses.sort_by(|one, other| other.likelihood().total_cmp(&one.likelihood()));
    let least = RIVAL * guesses.first()?.likelihood();
    let mut likeliest = Vec::new();
    for Guess { near_miss, .. } in guesses.into_iter().take_while(|guess| guess.likelihood() >= least) {
        if !likeliest.iter().any(|other| is_same_move(other, &near_miss)) {
            likeliest.push(near_miss);
        }
    }
    (likeliest.len() <= 2).then_some(likeliest)
}

/// The near misses that would make it say this, and the plain ones of which that cannot be told.
fn fitting<P: Puzzle>(oracle: &mut Oracle<'_, P>, board: &P, said: u32) -> Vec<Guess<P>> {
    let near_misses = board.near_misses(&mut oracle.search.scratch);
    oracle.ask(&Vec::from_iter(near_misses.iter().filter_map(|it| it.segment.rest.clone())));
    let mut fits = |near_miss: &NearMiss<P>| match (near_miss.cost, &near_miss.segment.rest) {
        // A near miss that leaves something to solve takes more than one move in all.
        (None, None) if said == 1 && near_miss.shape.is_some() => Some(false),
        (None, _) => None,
        (Some(cost), None) => Some(cost == said),
        (Some(cost), Some(rest)) => {
            let rest = oracle.ask(slice::from_ref(rest)).pop()??.said?;
            Some(rest.is_some_and(|rest| rest + cost == said))
        }
    };
    let guess = |near_miss: NearMiss<P>| match fits(&near_miss) {
        Some(true) => Some(Guess { near_miss, held: 1, failed: 0 }),
        None if !near_miss.is_far_fetched => {
            Some(Guess { near_miss: NearMiss { cost: None, ..near_miss }, held: 0, failed: 0 })
        }
        _ => None,
    };
    near_misses.into_iter().filter_map(guess).collect()
}

fn try_nearby<P: Puzzle>(oracle: &mut Oracle<'_, P>, board: &P, guesses: &mut [Guess<P>]) {
    let dice: &mut dyn Dice = &mut Seeded::new(0, 5);
    let changed = |_| (0..dice.between(1, 4)).fold(board.clone(), |board, _| board.mutated(dice));
    let mut boards = indexmap::IndexSet::<P>::from_iter(board.smaller().chain((0..NEIGHBOURS).map(changed)));
    boards.retain(|other| other != board && other.broken_promises().is_empty());
    for reply in oracle.ask(&Vec::from_iter(boards)).iter().flatten() {
        let Some(said) = reply.said else { continue };
        for there in reply.case.board.near_misses(&mut oracle.search.scratch) {
            let is_it = |here: &NearMiss<P>| {
                is_same_move(here, &there) && (&here.text, &here.shape) == (&there.text, &there.shape)
            };
            let Some(guess) = guesses.iter_mut().find(|guess| is_it(&guess.near_miss)) else { continue };
            let rest = there.segment.rest.clone().map_or(Some(0), |rest| oracle.case(rest)?.answer);
            let Some(moves) = there.cost.zip(rest).map(|(cost, rest)| cost + rest) else { continue };
            if reply.case.answer.is_none_or(|truth| moves < truth) {
                let has_held = said.is_some_and(|said| said <= moves);
                guess.held += u32::from(has_held);
                guess.failed += u32::from(!has_held);
            }
        }
    }
}
