//! Which near miss a solver plays. On one small board several fit its answer by chance. But the true one fits on
//! every board where its first move is not legal, so the guesses are ranked by how many of those they account for.

use super::SMALL_SEARCH;
use crate::base::{Dice, Seeded};
use crate::explain::oracle::{Oracle, Reply};
use crate::model::{NearMiss, Puzzle};
use std::rc::Rc;
use std::slice;

/// Other such boards are sought in so many rounds of so many changed boards, each of which adds at most a few.
const ROUNDS: usize = 6;
const CHANGED: usize = 60;
const ADDED: usize = 6;
/// What a board counts for a guess of which it cannot be told whether it fits there.
const UNTOLD: f64 = 0.5;
/// Each oddity leaves a guess this share of its likelihood.
const ODD: f64 = 0.75;
/// A bug may hold only in some places, so the boards where a guess fails count for little.
const RECORD_WEIGHT: f64 = 0.25;
/// A guess must account for the first share of the boards, and from the second on it is stated without doubt.
const LEAST_SHARE: f64 = 0.4;
const SURE_SHARE: f64 = 0.85;
/// A second move is named too if its guess is at least this share as likely as the first.
const RIVAL: f64 = 0.8;

type Replies<P> = Vec<Rc<Reply<P>>>;

struct Guess<P: Puzzle> {
    near_miss: NearMiss<P>,
    share: f64,
    /// Of the boards on which it would make the answer too low, the share on which that is so.
    record: f64,
}

impl<P: Puzzle> Guess<P> {
    fn likelihood(&self) -> f64 {
        let prior = ODD.powi(self.near_miss.oddities.into());
        // Of two with the same shape, the one that is known to fit here goes first.
        let fit = if self.near_miss.cost.is_some() { 1.0 } else { RIVAL };
        prior * fit * self.share * self.record.powf(RECORD_WEIGHT)
    }
}

pub struct Likeliest<P: Puzzle> {
    /// The likeliest near miss of each move that may be at fault: one or two.
    pub near_misses: Vec<NearMiss<P>>,
    pub is_sure: bool,
}

pub fn likeliest<P: Puzzle>(oracle: &mut Oracle<'_, P>, wrong: &Rc<Reply<P>>) -> Option<Likeliest<P>> {
    let here = fitting(oracle, slice::from_ref(wrong), |_| true).pop()?;
    let (witnesses, right) = neighbours(oracle, wrong);
    let everywhere = fitting(oracle, &witnesses, |other| here.iter().any(|it| it.shape == other.shape));
    let refuted = Vec::from_iter(right.iter().map(|reply| refuted_shapes(oracle, reply, &here)));
    let guess = |near_miss: NearMiss<P>| {
        let count = |there: &Vec<NearMiss<P>>| {
            let alike = there.iter().filter(|other| other.shape == near_miss.shape);
            alike.map(|other| if other.cost.is_some() { 1.0 } else { UNTOLD }).fold(0.0, f64::max)
        };
        let held: f64 = everywhere.iter().map(count).sum();
        let failed = refuted.iter().filter(|shapes| shapes.contains(&near_miss.shape)).count();
        Guess { share: held / everywhere.len() as f64, record: held / (held + failed as f64), near_miss }
    };
    let mut guesses = Vec::from_iter(here.into_iter().map(guess));
    guesses.sort_by(|one, other| other.likelihood().total_cmp(&one.likelihood()));
    guesses.retain(|guess| guess.share >= LEAST_SHARE);
    let least = RIVAL * guesses.first()?.likelihood();
    let is_sure = guesses[0].share >= SURE_SHARE && witnesses.len() >= ADDED;
    let mut likeliest = Vec::<NearMiss<P>>::new();
    for Guess { near_miss, .. } in guesses.into_iter().take_while(|guess| guess.likelihood() > least) {
        let is_same = |other: &NearMiss<P>| {
            (&other.segment.lead, &other.segment.moves) == (&near_miss.segment.lead, &near_miss.segment.moves)
        };
        if !likeliest.iter().any(is_same) {
            likeliest.push(near_miss);
        }
    }
    (likeliest.len() <= 2).then_some(Likeliest { near_misses: likeliest, is_sure })
}

/// For each reply, the wanted near misses that would make it say that, and the plain ones of which that cannot be told.
fn fitting<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    replies: &[Rc<Reply<P>>],
    is_wanted: impl Fn(&NearMiss<P>) -> bool,
) -> Vec<Vec<NearMiss<P>>> {
    let mut all =
        Vec::from_iter(replies.iter().map(|it| it.case.board.near_misses(&mut oracle.search.scratch)));
    all.iter_mut().for_each(|near_misses| near_misses.retain(&is_wanted));
    oracle.ask(&Vec::from_iter(all.iter().flatten().filter_map(|it| it.segment.rest.clone())));
    let mut fits = |near_miss: &NearMiss<P>, said| match (near_miss.cost, &near_miss.segment.rest) {
        // A near miss that leaves something to solve takes more than one move in all.
        (None, None) if said == Some(1) && near_miss.shape.is_some() => Some(false),
        (None, _) => None,
        (Some(cost), None) => Some(Some(cost) == said),
        (Some(cost), Some(rest)) => {
            let rest = oracle.ask(slice::from_ref(rest)).pop()??.said?;
            Some(rest.map(|rest| rest + cost) == said)
        }
    };
    let of_reply = |(reply, near_misses): (&Rc<Reply<P>>, Vec<NearMiss<P>>)| {
        let kept = |near_miss: NearMiss<P>| match fits(&near_miss, reply.said.flatten()) {
            Some(true) => Some(near_miss),
            None if near_miss.oddities == 0 => Some(NearMiss { cost: None, ..near_miss }),
            _ => None,
        };
        near_misses.into_iter().filter_map(kept).collect()
    };
    replies.iter().zip(all).map(of_reply).collect()
}

/// The shapes, among those of the guesses, that would have spoilt this right answer.
fn refuted_shapes<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    right: &Reply<P>,
    guesses: &[NearMiss<P>],
) -> Vec<Option<String>> {
    let mut near_misses = right.case.board.near_misses(&mut oracle.search.scratch);
    near_misses.retain(|other| guesses.iter().any(|guess| guess.shape == other.shape));
    let if_refuted = |NearMiss { segment, cost, shape, .. }| {
        let moves = cost? + segment.rest.map_or(Some(0), |rest| oracle.case(rest)?.answer)?;
        right.case.answer.is_none_or(|truth| moves < truth).then_some(shape)
    };
    near_misses.into_iter().filter_map(if_refuted).collect()
}

/// Boards ever further from `first`: those that it rates too low, and lower than any legal move accounts for, and
/// some that it rates rightly.
fn neighbours<P: Puzzle>(oracle: &mut Oracle<'_, P>, first: &Rc<Reply<P>>) -> (Replies<P>, Replies<P>) {
    let mut right = Vec::new();
    let (mut found, most_area) = (vec![first.clone()], (2 * first.case.board.size().area()).max(24));
    let dice: &mut dyn Dice = &mut Seeded::new(0, 5);
    for _ in 0..ROUNDS {
        let latest = &found[found.len().saturating_sub(2 * ADDED)..];
        let changed = |_| {
            let board = &dice.pick(latest).case.board;
            let board = if dice.one_in(4) { board.varied(dice) } else { board.clone() };
            (0..dice.between(1, 5)).fold(board, |board, _| board.mutated(dice))
        };
        let mut boards = indexmap::IndexSet::<P>::from_iter((0..CHANGED).map(changed));
        boards.retain(|board| board.size().area() <= most_area && board.broken_promises().is_empty());
        boards.retain(|board| found.iter().all(|old| old.case.board != *board));
        let mut low = Vec::from_iter(oracle.ask(&Vec::from_iter(boards)).into_iter().flatten());
        right.extend(low.iter().filter(|reply| reply.is_right()).take(3 * ADDED).cloned());
        low.retain(|reply| reply.is_too_low() && reply.case.positions <= SMALL_SEARCH);
        low.truncate(2 * ADDED);
        oracle.ask(&Vec::from_iter(low.iter().flat_map(|reply| reply.case.board.nearer())));
        let is_witness = |reply: &Rc<Reply<P>>| {
            let nearer = oracle.ask(&reply.case.board.nearer());
            !nearer.iter().flatten().any(|other| other.undercuts(reply))
        };
        found.extend(low.into_iter().filter(is_witness).take(ADDED));
    }
    (found, right)
}
