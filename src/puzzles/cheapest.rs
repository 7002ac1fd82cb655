//! A shortest-path search in which each move has its own cost. The deliberately wrong solvers of both puzzles use it in
//! place of breadth-first search, because some of the mistakes that they imitate count a move as zero or as several.

use crate::model::Answer;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::hash::Hash;

/// The least total cost of a win. `moves` pushes the cost and result of each move from a state, where a result of
/// `None` is a win. The outer `None` means that the search exceeded `most` states.
pub fn cheapest<S: Copy + Eq + Hash>(
    start: S,
    most: usize,
    moves: impl Fn(&S, &mut Vec<(usize, Option<S>)>),
) -> Option<Answer> {
    let (mut done, mut found, mut cost) = (FxHashSet::default(), Vec::new(), 0);
    let mut by_cost = VecDeque::from([vec![Some(start)]]);
    while let Some(due) = by_cost.front_mut() {
        match due.pop() {
            None => (_, cost) = (by_cost.pop_front(), cost + 1),
            Some(None) => return Some(Some(cost)),
            Some(Some(_)) if done.len() > most => return None,
            Some(Some(state)) if done.insert(state) => moves(&state, &mut found),
            Some(Some(_)) => {}
        }
        for (more, next) in found.drain(..).filter(|(_, next)| next.is_none_or(|next| !done.contains(&next)))
        {
            by_cost.resize_with(by_cost.len().max(more + 1), Vec::new);
            by_cost[more].push(next);
        }
    }
    Some(None)
}
