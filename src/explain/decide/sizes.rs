//! Decides whether a solver fails only from some size on, or only at certain sizes, and which kind of size is to blame.
//! Each kind, such as the rows, the columns or the answer, is called a *scale*.
//!
//! Sizes go together: a maze with many columns tends to have a long answer. Suppose that the smallest failure has 38
//! columns and the answer 52. The experiments then make boards with 38 columns and any answer, and boards with the
//! answer 52 and any width. If the first sort fails and the second does not, the columns are to blame.

use super::thresholds::{ENOUGH, MOSTLY, OFTEN, SMALL_SEARCH, SOMETIMES, is_telling};
use crate::explain::claim::{Claim, Range, Share};
use crate::explain::log::{Experiment, Log, Sample, Seen};
use crate::grading::Verdict;
use crate::model::{Measure, Puzzle, ScaleKind};
use indexmap::IndexSet;
use std::collections::BTreeSet;

/// Failures count as having no upper end if the largest failing size is at least this share of the largest right one.
const NEAR_THE_TOP: f64 = 0.9;
/// On a scale with fewer sizes than this, many boards have the largest size by chance.
const MANY_SIZES: usize = 32;

pub fn amount<P: Puzzle>(scale: usize, seen: &Seen<'_, P>) -> usize {
    (P::SCALES[scale].of)(
        &seen.case.board,
        Measure { answer: seen.case.answer, positions: seen.case.positions },
    )
}

/// The range of sizes at which the verdict is `failure`. `None` if it never is.
pub fn range(tried: impl Iterator<Item = (usize, Verdict)>, failure: Verdict) -> Option<Range> {
    let tried = Vec::from_iter(tried);
    let sizes =
        |wanted| Vec::from_iter(BTreeSet::from_iter(tried.iter().filter(|it| it.1 == wanted).map(|it| it.0)));
    let (right_at, wrong_at) = (sizes(Verdict::Accepted), sizes(failure));
    let (from, last) = (*wrong_at.first()?, *wrong_at.last()?);
    let to = right_at.last().filter(|&&top| (last as f64) < NEAR_THE_TOP * top as f64).map(|_| last);
    let within = tried.iter().filter(|&&(size, _)| from <= size && to.is_none_or(|to| size <= to));
    let inside: Share = within.map(|&(_, verdict)| verdict == failure).collect();
    Some(Range { from, to, inside, outside: tried.len() - inside.all, right_at, wrong_at })
}

pub fn range_on<P: Puzzle>(log: &Log<P>, scale: usize) -> Option<Range> {
    range(log.legal().map(|seen| (amount(scale, &seen), seen.reply.verdict)), log.verdict())
}

/// The smallest and the largest size on this scale among the failures, if the scale could account for them.
pub fn span<P: Puzzle>(log: &Log<P>, scale: usize) -> Option<(usize, usize)> {
    let amounts = Vec::from_iter(log.legal().filter(|seen| seen.fails).map(|seen| amount(scale, &seen)));
    let (from, to) = (*amounts.iter().min()?, *amounts.iter().max()?);
    let is_one_small_size =
        from > 0 && to < P::SCALES[scale].least && P::SCALES[scale].kind != ScaleKind::Search;
    (from >= P::SCALES[scale].least || is_one_small_size).then_some((from, to))
}

/// The *fair* boards of these samples: those that were chosen without regard to the counterexample. Each is given as
/// its size on the scale and whether it failed. A board that failed with another verdict is left out.
fn fair<P: Puzzle>(log: &Log<P>, scale: usize, samples: impl Iterator<Item = Sample>) -> Vec<(usize, bool)> {
    let ids = IndexSet::<usize>::from_iter(samples.flat_map(|sample| log.members(sample)));
    ids.into_iter()
        .filter_map(|id| log.seen(id))
        .filter(|seen| seen.fails || seen.is_right())
        .map(|seen| (amount(scale, &seen), seen.fails))
        .collect()
}

fn share(points: &[(usize, bool)], from: usize, to: usize) -> Share {
    points.iter().filter(|(size, _)| (from..=to).contains(size)).map(|&(_, fails)| fails).collect()
}

fn all_fair<P: Puzzle>(log: &Log<P>, scale: usize) -> Vec<(usize, bool)> {
    fair(log, scale, (0..P::SCALES.len()).map(Sample::Sized).chain([Sample::Survey]))
}

/// The scale with the highest rate of failure among the fair boards in its `span`, unless even that rate is low.
pub fn likeliest<P: Puzzle>(log: &Log<P>) -> Option<usize> {
    let rates = (0..P::SCALES.len()).rev().filter_map(|scale| {
        let (from, to) = span(log, scale)?;
        Some((scale, share(&all_fair(log, scale), from, to).rate()))
    });
    let (scale, rate) = rates.max_by(|one, other| one.1.total_cmp(&other.1))?;
    (rate >= SOMETIMES).then_some(scale)
}

/// The claim that a size is to blame, and whether it is *sharp*: nearly every board in the range fails, which leaves no
/// room for another cause.
pub fn claim<P: Puzzle>(log: &Log<P>) -> Option<(Claim<P>, bool)> {
    log.has_finished(Experiment::Sizes).then_some(())?;
    by_the_fair_boards(log).or_else(|| Some((at_the_largest_legal_size(log)?, false)))
}

/// Detects an array that is one element too short, which may spoil only a few boards. Those all have the largest size
/// that the statement allows. If some of them have small searches, they do not fail merely because they are hard.
fn at_the_largest_legal_size<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    log.legal().find(|seen| seen.fails && seen.case.positions <= SMALL_SEARCH)?;
    let fine =
        P::SCALES.iter().enumerate().filter(|(_, it)| it.kind == ScaleKind::Board && it.most >= MANY_SIZES);
    fine.into_iter().find_map(|(index, scale)| {
        let range = range_on(log, index).filter(|range| range.from == scale.most && range.outside > 0)?;
        (range.inside.failed >= ENOUGH).then_some(Claim::Sized(index, range))
    })
}

fn by_the_fair_boards<P: Puzzle>(log: &Log<P>) -> Option<(Claim<P>, bool)> {
    let scale = likeliest(log)?;
    let (range, kind) = (range_on(log, scale)?, P::SCALES[scale].kind);
    let (own, all) = (fair(log, scale, [Sample::Sized(scale)].into_iter()), all_fair(log, scale));
    let (from, to) = (range.from, range.to.unwrap_or(usize::MAX));
    // A search that loses positions also fails more often as it grows. Only a lack of room makes failures common right
    // at the threshold, so the rate just above it is measured.
    let mut amounts = Vec::from_iter(own.iter().map(|it| it.0).filter(|&amount| amount >= from));
    amounts.sort();
    let next = if kind == ScaleKind::Search { from + from / 2 } else { from };
    let at_first = share(&own, from, next.max(*amounts.get(ENOUGH - 1).unwrap_or(&0)).min(to));
    let inside = share(&all, from, to);
    let is_sharp = at_first.all >= ENOUGH && at_first.rate() >= MOSTLY && inside.rate() >= MOSTLY;
    let below = share(&own, 0, from - 1).all;
    let holds = match (range.to, kind) {
        (Some(_), ScaleKind::Search) => false,
        (Some(to), _) => is_sharp && is_telling(inside, share(&all, to + 1, usize::MAX).all, 0),
        (None, _) if from < P::SCALES[scale].least || below < ENOUGH => false,
        // An overrun may go unnoticed at first. And only a wrong answer could come from lost positions instead.
        (None, _) if log.verdict() != Verdict::WrongAnswer => is_telling(inside, all.len() - inside.all, 1),
        (None, ScaleKind::Board) => {
            is_sharp || is_telling(share(&own, from, to), below, 0) && at_first.rate() >= SOMETIMES
        }
        (None, _) => at_first.all >= ENOUGH && at_first.rate() >= OFTEN && inside.rate() >= OFTEN,
    };
    holds.then_some((Claim::Sized(scale, range), is_sharp))
}
