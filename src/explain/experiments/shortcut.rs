//! From an answer that is too low to the move that the solver gets more from than the rules give.
//!
//! While a legal move leads to a board that it rates lower, that move is not the culprit. Where none does, the next
//! move of its own plan is not legal. With all else walled off, the near misses of each move show which.

use super::guesses::Likeliest;
use super::misplay::{Suspicion, evidence, named};
use super::pattern::{self, Trial, shared};
use super::relatives::Relatives;
use super::{guesses, hopeless};
use crate::base::{Seeded, joined};
use crate::cases::Case;
use crate::explain::catalogue::KnownBug;
use crate::explain::oracle::{Oracle, Reply};
use crate::model::{NearMiss, Puzzle};
use std::rc::Rc;

/// On a larger board too many near misses fit by chance.
const MOST_AREA: usize = 400;

pub fn follow<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    lead: &Rc<Reply<P>>,
    probes: &[Case<P>],
    strangers: &[P],
    known: &[&KnownBug<P>],
) -> Suspicion<P> {
    hopeless::allowed(oracle, probes, |oracle| blame(oracle, lead, strangers, known))
        .unwrap_or(Suspicion::Open)
}

fn blame<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    lead: &Rc<Reply<P>>,
    strangers: &[P],
    known: &[&KnownBug<P>],
) -> Option<Suspicion<P>> {
    (lead.case.board.size().area() <= MOST_AREA).then_some(())?;
    let wrong = simplest(oracle, lead)?;
    let Likeliest { near_misses: mut candidates, is_sure } = guesses::likeliest(oracle, &wrong)?;
    // A bug that has been named decides between two.
    let is_known = |NearMiss { segment, .. }: &NearMiss<P>| match (&segment.lead[..], &segment.moves[..]) {
        ([], &[only]) => known.iter().any(|bug| bug.misplays(&wrong.case.board, only)),
        _ => false,
    };
    if candidates.iter().any(is_known) {
        candidates.retain(is_known);
    }
    let told = |near_miss: &NearMiss<P>| match near_miss.cost {
        Some(_) => format!("{}, as if {}", named(&near_miss.segment), near_miss.text),
        None => named(&near_miss.segment),
    };
    let rest = match &candidates[..] {
        [NearMiss { cost: None, segment, .. }] => segment.rest.as_ref().and_then(|rest| oracle.alone(rest)),
        _ => None,
    };
    let without = rest.map_or(", and no legal move accounts for that".into(), |rest| {
        format!(", yet it {} {}", rest.versus_truth(), P::WITHOUT_SEGMENT)
    });
    let others = match &candidates[..] {
        [only] => where_else(oracle, &wrong.case.board, only, strangers),
        _ => String::new(),
    };
    let guesses = joined(candidates.iter().map(told), "; or ");
    // The solver's own segment is proved by its answers. Any other move is inferred.
    let verb = if is_sure || candidates[0].shape.is_none() { "misplays" } else { "seems to misplay" };
    let text = format!("It {verb} {guesses}. Here it {}{without}. {others}", wrong.versus_truth());
    let segments: Vec<_> = candidates.iter().map(|candidate| &candidate.segment).collect();
    Some(Suspicion::Confirmed(evidence(&wrong, &segments, text.trim_end().into()), wrong.case.board.clone()))
}

/// A board that it rates too low, from which no legal move leads to one that it rates lower, and with nothing to spare.
fn simplest<P: Puzzle>(oracle: &mut Oracle<'_, P>, lead: &Rc<Reply<P>>) -> Option<Rc<Reply<P>>> {
    let mut wrong = lead.clone();
    loop {
        let said = wrong.said.flatten();
        let nearer = if said > Some(1) { oracle.ask(&wrong.case.board.nearer()) } else { Vec::new() };
        let lower = nearer.iter().flatten().filter(|reply| reply.undercuts(&wrong));
        let lowest = lower.min_by_key(|reply| reply.said).cloned();
        let next = lowest.or_else(|| {
            let smaller: Vec<P> = wrong.case.board.smaller().collect();
            let keeps_it = |reply: &Rc<Reply<P>>| reply.is_too_low() && reply.said.flatten() <= said;
            smaller.chunks(15).find_map(|boards| oracle.ask(boards).into_iter().flatten().find(keeps_it))
        });
        match next {
            Some(next) => wrong = next,
            None => {
                let is_proved = oracle.has_time()
                    && nearer.iter().all(|reply| reply.as_ref().is_some_and(|it| it.said.is_some()));
                return oracle.alone(&wrong.case.board).filter(|alone| is_proved && alone.said == wrong.said);
            }
        }
    }
}

/// A sentence on whether the fault depends on direction or place.
fn where_else<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    board: &P,
    near_miss: &NearMiss<P>,
    strangers: &[P],
) -> String {
    let facts = &near_miss.segment.facts;
    let (trials, boards) = if near_miss.shape.is_none() {
        (
            Relatives::new(oracle, board, &near_miss.segment).survey(oracle, strangers),
            "other boards that need such a move",
        )
    } else {
        let dice = &mut Seeded::new(0, 3);
        let images = Vec::from_iter(indexmap::IndexSet::<P>::from_iter((0..60).map(|_| board.varied(dice))));
        let replies = oracle.ask(&images);
        let trial = |reply: &Rc<Reply<P>>| {
            let mut alike = reply.case.board.near_misses(&mut oracle.search.scratch);
            alike.retain(|other| other.shape == near_miss.shape);
            let facts = alike
                .iter()
                .map(|other| shared(facts, &other.segment.facts))
                .max_by_key(|it| it.count_ones())?;
            reply.said.map(|_| Trial { facts, is_wrong: reply.is_too_low() })
        };
        (replies.iter().flatten().filter_map(trial).collect(), "shifted or mirrored copies")
    };
    if trials.len() < 8 || trials.iter().filter(|trial| trial.is_wrong).count() < 2 {
        String::new()
    } else {
        pattern::sentence(&trials, pattern::best(&trials), facts, boards)
    }
}
