//! Forests of a chosen size. Drawn ones are nearly all easy, so these come from the hard cases.

use super::Scratch;
use crate::base::Dice;
use crate::model::{Class, Dimension, Experiments, Fast, Material, Measure, class_of};
use crate::puzzles::nut::board::Forest;

/// The hard cases that are not large searches stay below this.
const SMALL: usize = 5000;

pub fn ladder() -> Vec<Forest> {
    let is_rung = |name: &str| name == "moves-1" || name.starts_with("full-2") || name.contains("search");
    let mut rungs = Forest::hard_cases();
    rungs.retain(|(name, _)| is_rung(name));
    rungs.dedup_by_key(|(name, _)| name.clone());
    rungs.into_iter().map(|(_, forest)| forest).collect()
}

/// Walks from a hard case of nearly the right size, by changes that keep its answer from collapsing.
pub fn sized(
    dimension: Dimension,
    value: usize,
    dice: &mut dyn Dice,
    scratch: &mut Scratch,
) -> Option<Forest> {
    // A forest's frontier grows with its search, so the boards for the one serve for the other.
    if dimension == Dimension::Frontier {
        return None;
    }
    let is_search = dimension == Dimension::Positions;
    let most = if is_search { (5 * value).max(SMALL) } else { SMALL };
    let mut measured = |forest: Forest| {
        let measure =
            forest.measure(scratch, most).filter(|it| class_of(&forest, it.answer) == Class::Contest)?;
        let size = forest.dimension(dimension, measure);
        // It is easier to take away than to add.
        let gap = if size < value { 3 * (value - size) } else { size - value };
        Some((gap, measure, forest))
    };
    let mut starts: Vec<_> = Forest::hard_cases().into_iter().filter_map(|(_, it)| measured(it)).collect();
    starts.sort_by_key(|&(gap, ..)| gap);
    let close =
        starts.iter().take_while(|start| start.0 <= starts[0].0).count().max(if is_search { 2 } else { 6 });
    let (mut gap, Measure { answer, .. }, mut forest) = starts.get(dice.below(close))?.clone();
    let least_answer = answer.map(|moves| if dimension == Dimension::Answer { 1 } else { moves.div_ceil(4) });
    let (tolerance, mut changes) = if is_search { (value / 10, 1) } else { (0, 4) };
    for _ in 0..if most > SMALL { 25 } else { 120 } {
        let next =
            if dice.one_in(2) { forest.smaller().nth(dice.below(40)) } else { Some(forest.mutated(dice)) };
        if let Some(next) =
            next.and_then(&mut measured).filter(|next| next.0 <= gap && next.1.answer >= least_answer)
        {
            (gap, forest, changes) = (next.0, next.2, changes - 1);
        }
        if gap <= tolerance && changes <= 0 {
            break;
        }
    }
    Some(forest.varied(dice))
}
