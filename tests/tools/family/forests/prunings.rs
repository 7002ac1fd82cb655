//! Lists unsound shortcuts that a Get the Nut solver might take, such as never rolling an animal straight back. Each
//! one skips or postpones some rolls, and is used to build a wrong search that the built-in test boards should defeat.

use super::super::graph::{Edge, FAR, Spot};
use super::super::{NO_DIAL, OfMove, Step};
use super::is_in_line;

const FEW: &[i32] = &[0, 1, 2, 3, 4, 5, 6];
const COUNTS: &[i32] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
pub(super) const MANY: &[i32] = &[1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18, 20];

/// Prunings that look at the last roll alone.
pub(super) const SEQUELS: &[OfMove<bool>] = &[
    ("never-rolls-back", NO_DIAL, |step| !step.repeats(|last| last.direction == step.edge.direction ^ 2)),
    ("squirrel-never-rolls-back", NO_DIAL, |step| {
        !step.repeats(|last| last.mover == 'S' && last.direction == step.edge.direction ^ 2)
    }),
    ("others-never-roll-back", NO_DIAL, |step| {
        !step.repeats(|last| last.mover != 'S' && last.direction == step.edge.direction ^ 2)
    }),
    ("rolls-back-only-after-a-meal", NO_DIAL, |step| {
        !step.repeats(|last| !last.eats() && last.direction == step.edge.direction ^ 2)
    }),
    ("never-returns-to-its-cell", NO_DIAL, |step| !step.repeats(|last| last.from == step.edge.end)),
    ("never-rolls-on", NO_DIAL, |step| !step.repeats(|last| last.direction == step.edge.direction)),
    ("never-the-same-direction", NO_DIAL, |step| {
        step.previous().is_none_or(|last| last.direction != step.edge.direction)
    }),
    ("never-the-opposite-direction", NO_DIAL, |step| {
        step.previous().is_none_or(|last| last.direction != step.edge.direction ^ 2)
    }),
    ("others-roll-in-reading-order", NO_DIAL, |step| {
        step.is_his() || step.previous().is_none_or(|last| last.mover == 'S' || last.end <= step.edge.from)
    }),
    ("distant-rolls-commute", &[0, 1], |step| {
        step.previous().is_none_or(|last| {
            let meets = |one| {
                [step.edge.from, step.edge.end].into_iter().any(|other| is_in_line(one, other, step.dial))
            };
            last.from < step.edge.from || meets(last.from) || meets(last.end)
        })
    }),
];

pub(super) const PRUNINGS: &[OfMove<bool>] = &[
    ("few-rolls-of-others", MANY, |step| step.has_few(|edge| edge.mover != 'S')),
    ("few-rolls-of-mice", MANY, |step| step.has_few(|edge| edge.mover == 'M')),
    ("few-rolls-of-pigs", MANY, |step| step.has_few(|edge| edge.mover == 'P')),
    ("few-rolls-of-the-squirrel", COUNTS, |step| step.has_few(|edge| edge.mover == 'S')),
    ("few-rolls-of-others-in-a-row", COUNTS, |step| step.has_few_in_a_row(|edge| edge.mover != 'S')),
    ("few-rolls-of-the-squirrel-in-a-row", &[1, 2, 3, 4, 5, 6, 7, 8], |step| {
        step.has_few_in_a_row(|edge| edge.mover == 'S')
    }),
    ("few-rolls-of-each-other", &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], |step| {
        step.is_his() || step.own_rolls().count() <= step.dial as usize
    }),
    ("few-rolls-of-one-other-in-a-row", &[1, 2, 3, 4, 5, 6], |step| {
        step.is_his()
            || step.way().zip(step.way().skip(1)).take_while(|(edge, last)| last.end == edge.from).count()
                < step.dial as usize
    }),
    ("few-animals-roll", &[1, 2, 3, 4], |step| {
        let mut left = Vec::new();
        for edge in step.way() {
            left.retain(|&spot| spot != edge.end);
            left.push(edge.from);
        }
        left.len() <= step.dial as usize
    }),
    ("few-breaks-in-his-rolls", &[0, 1, 2, 3, 4, 5], |step| {
        step.way()
            .zip(step.way().skip(1))
            .filter(|(edge, last)| edge.mover != 'S' && last.mover == 'S')
            .count()
            <= step.dial as usize
    }),
    ("squirrel-seldom-returns", &[0, 1, 2], |step| {
        step.has_few(|edge| step.is_his() && edge.mover == 'S' && edge.from == step.edge.end)
    }),
    ("others-seldom-return", &[0, 1, 2], |step| {
        step.is_his()
            || step.own_rolls().filter(|edge| edge.from == step.edge.end).count() <= step.dial as usize
    }),
    ("short-detours", FEW, |step| step.detour() <= step.dial),
    ("short-retreats", FEW, |step| !step.is_his() || step.retreat(step.edge) <= step.dial),
    ("few-retreats", FEW, |step| step.has_few(|edge| edge.mover == 'S' && step.retreat(edge) > 0)),
    ("only-near-the-squirrel", &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], |step| {
        step.edge.from.distance(step.from.hero) <= step.dial
    }),
    ("only-near-the-squirrel-or-the-nut", &[2, 3, 4, 5, 6, 7, 8], |step| {
        [step.from.hero, step.to.graph.goal].iter().any(|&spot| step.edge.from.distance(spot) <= step.dial)
    }),
    ("only-in-line-with-the-squirrel", &[0, 1, 2], |step| step.touches_line_of(step.from.hero)),
    ("only-in-line-with-the-squirrel-or-the-nut", &[0, 1, 2], |step| {
        step.touches_line_of(step.from.hero) || step.touches_line_of(step.to.graph.goal)
    }),
    ("only-in-line-with-an-animal", &[0, 1], |step| {
        step.touches_line_of(step.from.hero)
            || step.from.others.iter().any(|&(_, spot)| spot != step.edge.from && step.touches_line_of(spot))
    }),
    ("few-meals", &[0, 1, 2], |step| step.has_few(|edge| edge.eats())),
    ("mice-never-roll-to-a-pig", NO_DIAL, |step| !step.edge.eats() || step.edge.mover == 'P'),
    ("pigs-never-roll-to-a-mouse", NO_DIAL, |step| !step.edge.eats() || step.edge.mover == 'M'),
    ("meals-come-first", NO_DIAL, |step| {
        step.edge.eats() || step.is_his() || !step.from.moves.iter().any(|edge| edge.eats())
    }),
    ("pigs-roll-only-while-there-are-mice", NO_DIAL, |step| {
        step.edge.mover != 'P' || step.from.others.iter().any(|other| other.0 == 'M')
    }),
    ("pigs-keep-off", FEW, |step| {
        step.edge.mover != 'P'
            || step.edge.from.distance(step.from.hero) - step.edge.end.distance(step.from.hero) <= step.dial
    }),
    ("others-keep-from-the-nut", NO_DIAL, |step| {
        step.is_his() || step.edge.end.distance(step.to.graph.goal) > 2
    }),
    ("others-never-roll-one-cell", NO_DIAL, |step| {
        step.is_his() || step.edge.from.distance(step.edge.end) > 1
    }),
    ("squirrel-shuns-dead-ends", NO_DIAL, |step| !step.is_his() || step.to.graph.exits(step.edge.end) > 1),
    ("squirrel-is-never-shut-in", NO_DIAL, |step| {
        step.to.node.is_won || step.to.node.moves.iter().any(|edge| edge.mover == 'S')
    }),
    ("squirrel-stays-where-he-could-win-alone", NO_DIAL, |step| {
        step.to.graph.rolls(step.to.node.hero) < FAR || step.to.graph.rolls(step.from.hero) == FAR
    }),
];

/// Extra priority costs, by which a search postpones some rolls although each counts as one move like any other.
pub(super) const TOLLS: &[OfMove<f64>] = &[
    ("others-weigh-more", &[1, 2, 3, 4, 5], |step| f64::from(!step.is_his()) / f64::from(step.dial)),
    ("squirrel-weighs-more", &[1, 2, 3], |step| f64::from(step.is_his()) / f64::from(step.dial)),
    ("squirrel-alone-first", NO_DIAL, |step| {
        f64::from(!step.is_his() && step.way().skip(1).all(|edge| edge.mover == 'S')) * 100.0
    }),
    ("meals-weigh-less", NO_DIAL, |step| f64::from(!step.edge.eats())),
    ("cells-weigh-too", &[1, 2, 3, 5, 7, 10], |step| {
        f64::from(step.edge.from.distance(step.edge.end)) / f64::from(step.dial)
    }),
];

impl Step<'_> {
    fn is_his(&self) -> bool {
        self.edge.mover == 'S'
    }

    /// Whether the same animal made the previous roll too, and that roll satisfies `is_like`.
    fn repeats(&self, is_like: impl Fn(&Edge) -> bool) -> bool {
        self.previous().is_some_and(|last| last.end == self.edge.from && is_like(last))
    }

    /// The rolls of the animal that is rolling, latest first.
    fn own_rolls(&self) -> impl Iterator<Item = &Edge> {
        let mut at = self.edge.end;
        self.way().filter(move |edge| {
            let is_own = edge.end == at && edge.mover == self.edge.mover;
            at = if is_own { edge.from } else { at };
            is_own
        })
    }

    fn touches_line_of(&self, spot: Spot) -> bool {
        is_in_line(self.edge.from, spot, self.dial) || is_in_line(self.edge.end, spot, self.dial)
    }
}
