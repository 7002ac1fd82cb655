//! Experiments that look for a single move that the solver plays wrongly.
//!
//! A right answer is one more than the best answer after a legal move. So a wrong answer can be followed, move by
//! move, to the place where the solver's own answers stop adding up.

use super::hopeless;
use super::relatives::Relatives;
use crate::base::{Dice, Seeded};
use crate::cases::suite::Suite;
use crate::explain::ask::{Asked, Asker};
use crate::explain::catalogue::KnownBug;
use crate::explain::decide::thresholds::{SMALL_SEARCH, TINY_SEARCH};
use crate::explain::decide::{shortcut, step};
use crate::explain::log::{Log, Sample, Seen};
use crate::model::{Puzzle, varied};
use std::iter::successors;

/// So many wrong answers are followed to a move, the counterexample's first.
const LEADS: usize = 3;
/// Boards near the wrong ones are asked about in up to so many batches of so many.
const BATCHES: usize = 6;
const BATCH: usize = 100;
/// On a larger board, there are too many places to move the target to.
const MOST_AREA: usize = 400;

pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>, suite: &Suite<P>, named: &[&KnownBug<P>]) -> Asked {
    let mut followed = asker.log.failure.boards.clone();
    if follow(asker, followed[0], named)? {
        return Ok(());
    }
    hopeless::allow(asker, &suite.probes)?;
    // A roll that ends in a wrong position spoils some plans and opens others, while a search only loses them.
    let has_tiny_shortcut = |log: &Log<P>| shortcut::all(log).any(|it| it.case.positions <= TINY_SEARCH);
    ask_nearby(asker, |log| {
        if has_tiny_shortcut(log) { Vec::new() } else { small(log.legal().filter(|it| it.fails)) }
    })?;
    if shortcut::all(&asker.log).next().is_some() {
        return follow_shortcut(asker, named.is_empty());
    }
    while followed.len() < LEADS {
        let others = asker.log.legal().filter(|seen| seen.miss().is_some() && !followed.contains(&seen.id));
        // The lightest failures are near twins of the counterexample, so the survey's come first.
        let is_surveyed = |id| asker.log.members(Sample::Survey).any(|other| other == id);
        let Some(next) = others.min_by_key(|seen| (!is_surveyed(seen.id), seen.case.board.weight())) else {
            break;
        };
        followed.push(next.id);
        if follow(asker, next.id, named)? {
            break;
        }
    }
    Ok(())
}

fn small<'a, P: Puzzle>(boards: impl Iterator<Item = Seen<'a, P>>) -> Vec<P> {
    let small =
        boards.filter(|it| it.case.positions <= SMALL_SEARCH && it.case.board.size().area() <= MOST_AREA);
    small.map(|seen| seen.case.board.clone()).collect()
}

/// Asks about boards a few changes away from those that `starts` gives, for as long as it gives any.
fn ask_nearby<P: Puzzle>(asker: &mut Asker<'_, P>, mut starts: impl FnMut(&Log<P>) -> Vec<P>) -> Asked {
    let dice: &mut dyn Dice = &mut Seeded::new(0, 4);
    for _ in 0..BATCHES {
        let starts = starts(&asker.log);
        let mut near = || {
            let start = dice.pick(&starts);
            let start = if dice.one_in(4) { varied(start, dice) } else { start.clone() };
            (0..*dice.pick(&[1, 1, 2, 2, 3, 4, 6])).fold(start, |board, _| board.mutated(dice))
        };
        // Where each board costs a run of its own, a few have to do.
        let count = if starts.is_empty() {
            0
        } else if asker.can_share_files() {
            BATCH
        } else {
            BATCH / 10
        };
        asker.boards(Vec::from_iter((0..count).map(|_| near())))?;
    }
    Ok(())
}

/// Finds the last wrong board along a shortest plan, and tries its move elsewhere. Says whether the move is to blame.
fn follow<P: Puzzle>(asker: &mut Asker<'_, P>, lead: usize, named: &[&KnownBug<P>]) -> Asked<bool> {
    let (start, scratch) = (small(asker.log.seen(lead).into_iter()).pop(), &mut asker.search.scratch);
    let along = Vec::from_iter(successors(start, |board| board.segment(scratch)?.rest));
    let ids = asker.boards(along)?;
    let is_wrong = |&id: &usize| asker.log.seen(id).is_some_and(|seen| seen.miss().is_some());
    let Some(last) = ids.iter().rposition(is_wrong) else { return Ok(false) };
    ids.iter().skip(last).take(2).try_for_each(|&id| asker.alone(id))?;
    let (suspect, board) = (ids[last], asker.log.case(ids[last]).board.clone());
    let Some(segment) = board.segment(&mut asker.search.scratch) else { return Ok(false) };
    let is_new = asker.log.members(Sample::Suspects).all(|id| id != suspect);
    if !is_new
        || !asker.log.alone(suspect).is_some_and(|wrong| step::can_be_blamed(&asker.log, &wrong, &segment))
    {
        return Ok(false);
    }
    asker.log.add_to(Sample::Suspects, [suspect]);
    if named.is_empty() {
        Relatives::new(asker, board, &segment).try_them(suspect)?;
    }
    Ok(step::of_suspect(&asker.log, suspect, named).is_some())
}

/// Simplifies a board whose answer is too low, until no legal move and no cell that is taken away keeps it so.
fn follow_shortcut<P: Puzzle>(asker: &mut Asker<'_, P>, wants_others: bool) -> Asked {
    // Where nothing wins, no legal plan can be mistaken for the solver's.
    let shortcuts = shortcut::all(&asker.log).filter(|seen| seen.case.board.size().area() <= MOST_AREA);
    let lightest = shortcuts.min_by_key(|seen| (seen.case.answer.is_some(), seen.case.board.weight()));
    let Some(mut simplest) = lightest.map(|seen| seen.id) else { return Ok(()) };
    'simplifying: loop {
        let claimed = |log: &Log<P>, id| log.seen(id).and_then(|seen| seen.shortcut());
        let (said, board) = (claimed(&asker.log, simplest), asker.log.case(simplest).board.clone());
        let nearer = if said > Some(1) { asker.boards(board.nearer())? } else { Vec::new() };
        let lower = nearer.into_iter().filter_map(|id| Some((claimed(&asker.log, id)?, id))).min();
        if let Some((_, next)) = lower.filter(|&(moves, _)| Some(moves) < said) {
            simplest = next;
            continue;
        }
        for smaller in Vec::from_iter(board.smaller()).chunks(15) {
            let ids = asker.boards(smaller.iter().cloned())?;
            if let Some(next) =
                ids.into_iter().find(|&id| claimed(&asker.log, id).is_some_and(|it| Some(it) <= said))
            {
                simplest = next;
                continue 'simplifying;
            }
        }
        break;
    }
    asker.alone(simplest)?;
    // If the solver claims to win the counterexample in one move, that board may show the move just as well.
    let own = asker.log.culprit().filter(|seen| seen.shortcut() == Some(1)).map(|seen| seen.id);
    asker.log.add_to(Sample::Shortcut, own.into_iter().chain([simplest]));
    // Each round starts from the latest such boards, which lead ever further from the first.
    let latest = |log: &Log<P>| small(shortcut::all(log)).into_iter().rev().take(15).collect();
    if wants_others { ask_nearby(asker, latest) } else { Ok(()) }
}
