//! Lists the ways to measure a forest's size, such as its animals or its answer, and makes forests of a chosen
//! size. The explainer uses them to find a size threshold above which a solver fails. Random forests are nearly
//! all easy, so these forests are made by changing the built-in hard cases.

use super::Scratch;
use crate::base::{Cell, Dice};
use crate::model::{Class, Fast, Material, Measure, OPEN_CELLS, Scale, ScaleKind, class_of, varied};
use crate::puzzles::nut::board::{Forest, SIZE, Tile};
use crate::puzzles::nut::parse::{MOST_ANIMALS, MOST_OPEN_CELLS};
use std::sync::OnceLock;

/// A row of the table below for a size that can be read off the board.
macro_rules! parts {
    ($name:expr, $units:expr, $range:expr, |$forest:ident| $amount:expr) => {{
        const OF: fn(&Forest, Measure) -> usize = |$forest, _| $amount;
        Scale::parts($name, $units, $range, OF, |value, dice, scratch| {
            sized(ScaleKind::Board, OF, value, dice, scratch)
        })
    }};
}

#[rustfmt::skip]
pub const SCALES: &[Scale<Forest>] = &[
    Scale::answer(["move", "moves"], 30, |value, dice, scratch| {
        sized(ScaleKind::Answer, |_, measure| measure.answer.unwrap_or(0) as usize, value, dice, scratch)
    }),
    parts!("animals", ["animal", "animals"], [4, MOST_ANIMALS], |forest| forest.tiles.count(Tile::is_animal)),
    parts!("mice", ["mouse", "mice"], [3, MOST_ANIMALS - 1], |forest| forest.tiles.count(|tile| tile == Tile::Mouse)),
    parts!("pigs", ["pig", "pigs"], [3, MOST_ANIMALS - 1], |forest| forest.tiles.count(|tile| tile == Tile::Pig)),
    parts!(OPEN_CELLS, ["open cell", "open cells"], [15, MOST_OPEN_CELLS], |forest| forest.tiles.count(Tile::is_open)),
    parts!("rows", ["row in use", "rows in use"], [5, SIZE.rows], |forest| span(forest, Cell::row)),
    parts!("columns", ["column in use", "columns in use"], [6, SIZE.cols], |forest| span(forest, Cell::col)),
    Scale::positions(1_286_100, |value, dice, scratch| {
        sized(ScaleKind::Search, |_, measure| measure.positions, value, dice, scratch)
    }),
];

/// The number of rows, or of columns, from the first open cell to the last.
fn span(forest: &Forest, index: fn(Cell) -> usize) -> usize {
    let indexes = || forest.tiles.find(Tile::is_open).map(index);
    indexes().max().unwrap_or(0) + 1 - indexes().min().unwrap_or(0)
}

/// Every hard case has fewer positions than this, except for those that are there for their large searches.
const SMALL: usize = 5000;

pub fn ladder() -> Vec<Forest> {
    let is_rung = |name: &str| name == "moves-1" || name.starts_with("full-2") || name.contains("search");
    let mut rungs = Forest::hard_cases();
    rungs.retain(|(name, _)| is_rung(name));
    rungs.dedup_by_key(|(name, _)| name.clone());
    rungs.into_iter().map(|(_, forest)| forest).collect()
}

/// The small hard cases, or all of them if `with_large` is set. Each list is measured only once.
fn hard_cases(with_large: bool, scratch: &mut Scratch) -> &'static [(Measure, Forest)] {
    static LISTS: [OnceLock<Vec<(Measure, Forest)>>; 2] = [OnceLock::new(), OnceLock::new()];
    let most = if with_large { usize::MAX } else { SMALL };
    let measured = |(_, forest): (_, Forest)| Some((forest.measure(scratch, most)?, forest));
    LISTS[usize::from(with_large)]
        .get_or_init(|| Forest::hard_cases().into_iter().filter_map(measured).collect())
}

/// A forest whose size, as `of` measures it, is close to `value`. It starts from a hard case of nearly that size,
/// and makes small changes that do not shorten the answer too much.
fn sized(
    kind: ScaleKind,
    of: fn(&Forest, Measure) -> usize,
    value: usize,
    dice: &mut dyn Dice,
    scratch: &mut Scratch,
) -> Option<Forest> {
    let is_search = kind == ScaleKind::Search;
    let gap_of = |measure: Measure, forest: &Forest| {
        let size = of(forest, measure);
        // A forest that is too small counts as further away, because shrinking a forest is easier than growing it.
        if size < value { 3 * (value - size) } else { size - value }
    };
    let is_large = is_search && value > SMALL / 2;
    let mut starts: Vec<_> = hard_cases(is_large, scratch)
        .iter()
        .map(|(measure, it)| (gap_of(*measure, it), *measure, it.clone()))
        .collect();
    starts.sort_by_key(|&(gap, ..)| gap);
    let close =
        starts.iter().take_while(|start| start.0 <= starts[0].0).count().max(if is_search { 2 } else { 6 });
    let (mut gap, Measure { answer, .. }, mut forest) = starts.get(dice.below(close))?.clone();
    let least_answer = answer.map(|moves| if kind == ScaleKind::Answer { 1 } else { moves.div_ceil(4) });
    let (tolerance, mut changes) = if is_search { (value / 10, 1) } else { (0, 4) };
    for _ in 0..if is_large { 6 } else { 120 } {
        let most = if is_search { value + gap.max(value / 10) + 1 } else { SMALL };
        let measured = |forest: Forest| {
            let measure = forest.measure(scratch, most)?;
            (class_of(&forest, measure.answer) == Class::Contest)
                .then(|| (gap_of(measure, &forest), measure, forest))
        };
        let next =
            if dice.one_in(2) { forest.smaller().nth(dice.below(40)) } else { Some(forest.mutated(dice)) };
        if let Some(next) =
            next.and_then(measured).filter(|next| next.0 <= gap && next.1.answer >= least_answer)
        {
            (gap, forest, changes) = (next.0, next.2, changes - 1);
        }
        if gap <= tolerance && changes <= 0 {
            break;
        }
    }
    Some(varied(&forest, dice))
}
