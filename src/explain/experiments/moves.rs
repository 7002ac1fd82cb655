//! Experiments that look for a single move that the solver plays wrongly.
//!
//! The right answer for a board is one more than the best answer after a legal move. So we take the moves of a shortest
//! plan off one at a time, and ask the solver about each board that is left. If it is wrong on one board and right on
//! the next, the move between them is the suspect. An answer that is too low is handled differently: its board is
//! simplified for as long as the answer stays too low.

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

/// At most this many wrong answers are traced to a move, starting with the counterexample's.
const LEADS: usize = 3;
/// Boards similar to the failing ones are sent in up to `BATCHES` batches of `BATCH`.
const BATCHES: usize = 6;
const BATCH: usize = 100;
/// The most cells in a board that is studied. A larger one has too many locations to move the target to.
const MOST_AREA: usize = 400;

pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>, suite: &Suite<P>, named: &[&KnownBug<P>]) -> Asked {
    let mut followed = asker.log.failure.boards.clone();
    if follow(asker, followed[0], named)? {
        return Ok(());
    }
    hopeless::allow(asker, &suite.probes)?;
    // A misplayed roll spoils some plans but also opens shorter ones, while a faulty search only loses plans. So look
    // near the failures for an answer that is too low.
    let has_tiny_shortcut = |log: &Log<P>| shortcut::all(log).any(|it| it.case.positions <= TINY_SEARCH);
    ask_nearby(asker, |log| {
        if has_tiny_shortcut(log) { Vec::new() } else { small(log.legal().filter(|it| it.fails)) }
    })?;
    if shortcut::all(&asker.log).next().is_some() {
        return follow_shortcut(asker, named.is_empty());
    }
    while followed.len() < LEADS {
        let others = asker.log.legal().filter(|seen| seen.miss().is_some() && !followed.contains(&seen.id));
        // The simplest failures are nearly the same as the counterexample, so failures from the survey come first.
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

/// Sends batches of boards that are a few changes away from those that `starts` returns, while it returns any.
fn ask_nearby<P: Puzzle>(asker: &mut Asker<'_, P>, mut starts: impl FnMut(&Log<P>) -> Vec<P>) -> Asked {
    let dice: &mut dyn Dice = &mut Seeded::new(0, 4);
    for _ in 0..BATCHES {
        let starts = starts(&asker.log);
        let mut near = || {
            let start = dice.pick(&starts);
            let start = if dice.one_in(4) { varied(start, dice) } else { start.clone() };
            (0..*dice.pick(&[1, 1, 2, 2, 3, 4, 6])).fold(start, |board, _| board.mutated(dice))
        };
        // When each board needs a run of its own, only a few are affordable.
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

/// Finds the last board along a shortest plan that the solver gets wrong, and tests that board's move on other boards.
/// Returns whether the move is to blame.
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

/// Simplifies a board whose answer is too low, by playing legal moves and removing parts, while it stays too low.
fn follow_shortcut<P: Puzzle>(asker: &mut Asker<'_, P>, wants_others: bool) -> Asked {
    // A board with no solution is preferred, since no legal plan can be mistaken for the solver's there.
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
    // Each batch starts from the latest boards with a low answer, so the boards get ever less like the first.
    let latest = |log: &Log<P>| small(shortcut::all(log)).into_iter().rev().take(15).collect();
    if wants_others { ask_nearby(asker, latest) } else { Ok(()) }
}
