//! Decides whether a wrong answer can be blamed on one move that the solver plays wrongly.
//!
//! Take the moves of a shortest plan off one at a time, to get ever easier boards. If the solver is wrong on one board
//! and right on the next, the move between them is the suspect. But a search that loses positions also misses a move
//! now and then. So the move is blamed only if the solver also fails on fresh boards that need such a move, and seldom
//! on boards that need other moves. A move that seldom matters is also blamed if a known misreading of it reproduces
//! the solver's wrong answers.

use super::pattern::{self, Point};
use super::thresholds::{ENOUGH, MOSTLY, OFTEN, SOMETIMES};
use super::{likeness, shortcut, shown};
use crate::explain::catalogue::{KnownBug, known_bugs};
use crate::explain::claim::{Claim, Trials};
use crate::explain::log::{Experiment, Log, Miss, Sample, Seen};
use crate::model::{Puzzle, Segment, misplays};
use crate::solve::Search;

/// The claim that one move is to blame. If known bugs have been `named`, it must be a move that they play wrongly.
pub fn claim<P: Puzzle>(log: &Log<P>, named: &[&KnownBug<P>]) -> Option<Claim<P>> {
    log.has_finished(Experiment::Moves).then_some(())?;
    log.members(Sample::Suspects).find_map(|suspect| of_suspect(log, suspect, named))
}

pub fn of_suspect<P: Puzzle>(log: &Log<P>, suspect: usize, named: &[&KnownBug<P>]) -> Option<Claim<P>> {
    let wrong = log.alone(suspect).filter(|seen| seen.miss().is_some())?;
    let segment = wrong.case.board.segment(&mut Search::<P>::new().scratch)?;
    can_be_blamed(log, &wrong, &segment).then_some(())?;
    let rest = match &segment.rest {
        Some(rest) => Some(shown(&log.alone(log.id(rest)?).filter(Seen::is_right)?)),
        None => None,
    };
    let misplaying = |bug: &KnownBug<P>| flavours_that_misplay(bug, &wrong.case.board, &segment);
    let (trials, as_if) = if !named.is_empty() {
        named.iter().find(|bug| !misplaying(bug).is_empty())?;
        (None, None)
    } else if let Some(trials) = confirmed(log, suspect, &segment) {
        (Some(trials), None)
    } else {
        let is_like =
            |bug: &KnownBug<P>| misplaying(bug).into_iter().any(|it| likeness::is_like(log, bug, it));
        (None, Some(known_bugs(log.terms.class).into_iter().find(is_like)?.text))
    };
    Some(Claim::Step { shown: shown(&wrong), segment, rest, trials, as_if })
}

/// Whether this segment of a shortest plan could explain the wrong answer. Legal moves can make an answer too low only
/// if there are several and the solver counts them short. Even that cannot be the cause if the solver finds a way where
/// there is none.
pub fn can_be_blamed<P: Puzzle>(log: &Log<P>, wrong: &Seen<'_, P>, segment: &Segment<P, P::Fact>) -> bool {
    wrong.shortcut().is_none()
        || segment.moves.len() > 1 && !shortcut::all(log).any(|seen| seen.miss() == Some(Miss::Invented))
}

fn flavours_that_misplay<P: Puzzle>(
    bug: &KnownBug<P>,
    board: &P,
    segment: &Segment<P, P::Fact>,
) -> Vec<usize> {
    let Some(kind) = bug.misreading() else { return Vec::new() };
    let after = |position: P::Position, &chosen: &P::Move| board.play(&position, chosen).position;
    let is_wrong = |&flavour: &usize| {
        let mut position = segment.lead.iter().fold(board.start(), after);
        segment.moves.iter().any(|chosen| {
            let is_wrong = misplays(board, (kind, flavour), &position, *chosen) == Some(true);
            position = after(position.clone(), chosen);
            is_wrong
        })
    };
    (0..bug.flavours).filter(is_wrong).collect()
}

/// The boards of a sample that test one move. A board that the solver got wrong tests its move only if the solver is
/// right once that move is taken off.
fn points<P: Puzzle>(log: &Log<P>, sample: Sample, suspected: &[P::Fact]) -> Vec<Point> {
    let scratch = &mut Search::<P>::new().scratch;
    let point = |seen: Seen<'_, P>| {
        let segment = seen.case.board.segment(scratch)?;
        let is_rest_right =
            || segment.rest.as_ref().is_none_or(|it| log.seen_board(it).is_some_and(|it| it.is_right()));
        (seen.is_right() || seen.fails && is_rest_right())
            .then(|| Point { facts: pattern::bits(suspected, &segment.facts), fails: seen.fails })
    };
    log.sample(sample).filter_map(point).collect()
}

/// Picks the facts of the suspected move that best separate the trial boards that fail from the others.
pub fn trials<P: Puzzle>(log: &Log<P>, segment: &Segment<P, P::Fact>) -> Trials<P> {
    let points = points(log, Sample::Trials, &segment.facts);
    let facts = pattern::best(&segment.facts, &points);
    let [inside, outside] = pattern::split(&points, pattern::bits(&segment.facts, &facts));
    Trials { facts, inside, outside }
}

fn confirmed<P: Puzzle>(log: &Log<P>, suspect: usize, segment: &Segment<P, P::Fact>) -> Option<Trials<P>> {
    let trials = trials(log, segment);
    let fresh = points(log, Sample::Fresh(suspect), &trials.facts);
    let [fresh, _] = pattern::split(&fresh, pattern::bits(&trials.facts, &trials.facts));
    let rate = fresh.rate().min(trials.inside.rate());
    // A wrong move may seldom matter, or depend on more than the facts can say. So a lower rate of failure is enough if
    // no other move ever fails.
    let is_common = rate >= MOSTLY || rate >= 2.0 * SOMETIMES && trials.outside.failed == 0;
    let stands_out = trials.outside.all >= ENOUGH && trials.outside.rate() <= OFTEN * rate;
    (fresh.failed >= ENOUGH && is_common && stands_out).then_some(trials)
}
