//! Finds the move behind an answer that is too low. No search over the right moves can give such an answer, so the
//! solver must be playing a move that the rules do not allow.
//!
//! Each known misreading of the rules serves as a *model* of a wrong move, which the solver may make always or only
//! sometimes. Suppose that it prints 2 where 4 is right. We search the board again with one model's wrong moves allowed
//! too, and the model fits if the shortest way then has exactly 2 moves. On one small board several models fit by
//! chance, so we keep those that fit the most of the solver's other low answers.

use super::likeness::spread;
use super::shown;
use super::tally::tally;
use super::thresholds::{MOSTLY, OFTEN, TINY_SEARCH};
use crate::explain::catalogue::{KnownBug, known_bugs};
use crate::explain::claim::{Claim, Misplay, Share};
use crate::explain::log::{Experiment, Log, Sample, Seen};
use crate::model::{Effect, Puzzle};
use indexmap::IndexMap;

/// A misreading in one flavour.
type Model<P> = (<P as crate::model::Material>::Kind, usize);

/// Whether the solver's output for boards with no solution is meaningful. The statement may promise a solution, and a
/// solver that relies on that may print an arbitrary number.
pub fn believes_hopeless<P: Puzzle>(log: &Log<P>) -> bool {
    let made_up: Share = log.sample(Sample::Hopeless).map(|seen| seen.shortcut().is_some()).collect();
    made_up.all > 0 && made_up.rate() < MOSTLY
}

/// The boards on which the solver claims a way that is shorter than any legal one.
pub fn all<P: Puzzle>(log: &Log<P>) -> impl Iterator<Item = Seen<'_, P>> {
    let believes = believes_hopeless(log);
    let ids = (0..log.entries.len()).filter(move |&id| believes || log.entries[id].is_legal);
    ids.filter_map(|id| log.seen(id)).filter(|seen| seen.shortcut().is_some())
}

/// The claim that the solver plays an illegal move. If known bugs have been `named`, only they serve as models.
pub fn claim<P: Puzzle>(log: &Log<P>, named: &[&KnownBug<P>]) -> Option<Claim<P>> {
    log.has_finished(Experiment::Moves).then_some(())?;
    let mut with_two_suspects = None;
    for wrong in log.members(Sample::Shortcut).filter_map(|id| log.alone(id)) {
        match suspects(log, &wrong, named) {
            Some(suspects) if suspects.len() <= 2 => {
                let is_settled = suspects.len() == 1;
                let claim = Claim::Shortcut { shown: shown(&wrong), suspects, tally: tally(log) };
                if is_settled {
                    return Some(claim);
                }
                with_two_suspects = Some(claim);
            }
            _ => {}
        }
    }
    with_two_suspects
}

/// The moves on this board that the best-fitting models play wrongly.
fn suspects<P: Puzzle>(log: &Log<P>, wrong: &Seen<'_, P>, named: &[&KnownBug<P>]) -> Option<Vec<Misplay<P>>> {
    let (said, catalogue) = (wrong.shortcut()?, known_bugs::<P>(log.terms.class));
    let witnesses = spread(all(log));
    let right = spread(log.legal().filter(|seen| seen.is_right() && seen.case.answer != Some(1)));
    let mut ranked = Vec::new();
    for bug in catalogue.iter().filter(|bug| named.is_empty() || named.iter().any(|it| it.name == bug.name)) {
        for model in bug.misreading().into_iter().flat_map(|kind| (0..bug.flavours).map(move |it| (kind, it)))
        {
            let Some((lead, chosen)) = misplay_that_gives(log, &wrong.case.board, model, said) else {
                continue;
            };
            // A solver may misplay less often than its model, and then the model finds even shorter ways.
            let is_exact = |seen: &Seen<'_, P>| {
                let said = seen.shortcut()?;
                shortest(&seen.case.board, model, said, Errs::Anywhere).map(|(moves, _)| moves == said)
            };
            let allowed = Vec::from_iter(witnesses.iter().filter_map(is_exact));
            let given = allowed.iter().filter(|&&is_exact| is_exact).count();
            let reaches = |count: usize, share: f64| count as f64 >= share * witnesses.len().max(1) as f64;
            if !named.is_empty() || reaches(given, OFTEN) || lead.is_empty() && reaches(allowed.len(), MOSTLY)
            {
                ranked.push(((allowed.len(), given), model, Misplay { lead, chosen, as_if: bug.text }));
            }
        }
    }
    // A low answer that a model cannot reach at all counts against it more than one that it undercuts.
    let most = ranked.iter().map(|&(fit, ..)| fit).max()?;
    // Of the models that fit equally many low answers, the best would spoil the fewest of the solver's right answers.
    let spoilt = |model| {
        let is_spoilt = |seen: &&Seen<'_, P>| {
            let below = seen.case.answer.map_or(u32::MAX, |answer| answer - 1);
            shortest(&seen.case.board, model, below, Errs::Anywhere).is_some()
        };
        right.iter().filter(is_spoilt).count()
    };
    let best = ranked.into_iter().filter(|&(fit, ..)| fit == most);
    let mut best =
        Vec::from_iter(best.map(|(_, model, misplay)| ((spoilt(model), misplay.lead.len()), misplay)));
    best.sort_by_key(|&(rank, _)| rank);
    let (first_rank, mut suspects) = (best[0].0, Vec::<Misplay<P>>::new());
    for (_, misplay) in best.into_iter().take_while(|&(rank, _)| rank == first_rank) {
        if suspects.iter().all(|it| it.lead == misplay.lead && it.chosen != misplay.chosen) {
            suspects.push(misplay);
        }
    }
    Some(suspects)
}

/// The first move that a model plays wrongly, after the legal moves that lead up to it.
type FirstMisplay<P> = (Vec<<P as crate::model::Game>::Move>, <P as crate::model::Game>::Move);

/// Where in a way the model's wrong moves are allowed.
#[derive(Clone, Copy, PartialEq)]
enum Errs {
    AtFirst,
    Anywhere,
}

/// The first wrong move of a shortest way under the model, if that way has exactly `said` moves.
///
/// If the way begins with a legal move, the solver has to claim one move less after that move. A way is dropped if the
/// log shows that it does not.
fn misplay_that_gives<P: Puzzle>(
    log: &Log<P>,
    board: &P,
    model: Model<P>,
    said: u32,
) -> Option<FirstMisplay<P>> {
    let is_refuted = |&first: &P::Move| {
        let after = board.starting_at(&board.play(&board.start(), first).position);
        after.and_then(|after| log.seen_board(&after)).is_some_and(|seen| seen.shortcut() != Some(said - 1))
    };
    [Errs::Anywhere, Errs::AtFirst].into_iter().find_map(|errs| {
        let (moves, misplay) = shortest(board, model, said, errs)?;
        (moves == said && !misplay.0.first().is_some_and(is_refuted)).then_some(misplay)
    })
}

/// A breadth-first search to a depth of `most`, in which each move may be played rightly or as the model plays it.
/// Returns the length of the way found and its first wrong move, or `None` if there is no way or it has no wrong move.
fn shortest<P: Puzzle>(board: &P, model: Model<P>, most: u32, errs: Errs) -> Option<(u32, FirstMisplay<P>)> {
    // Each position maps to its depth, its moves up to the first wrong one, and whether any move was wrong.
    let (mut seen, mut next) = (IndexMap::from([(board.start(), (0, Vec::new(), false))]), 0);
    while let Some((position, (depth, moves, has_erred))) =
        seen.get_index(next).map(|(at, it)| (at.clone(), it.clone()))
    {
        (depth < most && seen.len() < 10 * TINY_SEARCH).then_some(())?;
        for chosen in board.moves(&position) {
            let right = Effect::of(&position, board.play(&position, chosen));
            let mut wrong = board.misplay(model, &position, chosen)?;
            wrong.retain(|effect| Some(effect) != right.as_ref() && (depth == 0 || errs == Errs::Anywhere));
            let effects =
                right.map(|it| (it, false)).into_iter().chain(wrong.into_iter().map(|it| (it, true)));
            for (effect, is_wrong) in effects {
                let so_far = || if has_erred { moves.clone() } else { [&moves[..], &[chosen]].concat() };
                let length = match effect {
                    Effect::Reaches(after) => {
                        seen.entry(after).or_insert_with(|| (depth + 1, so_far(), has_erred || is_wrong));
                        continue;
                    }
                    Effect::Wins => Some(depth + 1),
                    // A position outside the grid cannot be represented, so the model's own solver finds the length.
                    Effect::LeavesTheBoard => board.misread([model], 10 * TINY_SEARCH).flatten(),
                };
                if let Some(length) = length.filter(|&length| length <= most) {
                    let mut lead = Some(so_far()).filter(|_| has_erred || is_wrong)?;
                    let first_wrong = lead.pop()?;
                    return Some((length, (lead, first_wrong)));
                }
            }
        }
        next += 1;
    }
    None
}
