//! Picks one case's plan (its list of moves) out of a solver's output, and finds the shortest plan that starts most
//! like it. A report shows the two side by side, so that they part exactly at the solver's first wrong move.

use crate::base::{Budget, integer};
use crate::model::{Game, Status};
use crate::solve::plain::explore;

/// The index at which each case's reply begins among the words of an output. With plans, each integer begins one, since
/// no move is an integer.
pub fn reply_starts(words: &[String], plans: bool) -> impl Iterator<Item = usize> {
    (0..words.len()).filter(move |&index| !plans || integer(words[index].as_bytes()).is_some())
}

/// The words of one case's reply: its answer, and then any moves.
pub fn reply(words: &[String], case: usize, plans: bool) -> &[String] {
    let mut starts = reply_starts(words, plans).skip(case);
    &words[starts.next().unwrap_or(words.len())..starts.next().unwrap_or(words.len())]
}

/// Of the shortest plans, one that shares the longest start with `given`.
pub fn closest<P: Game>(board: &P, given: &[P::Move]) -> Option<Vec<P::Move>> {
    let found = explore(board, Budget::default()).ok()?;
    let (length, seen) = (found.plan?.len(), found.seen);
    // For a move that stays on a shortest plan, the index of the position that it leads to. A winning move gives 0.
    let onward = |is_on_a_plan: &[bool], index: usize, chosen| {
        let (position, arrival) = seen.get_index(index)?;
        let played = board.play(position, chosen);
        match played.status {
            Status::Won => (arrival.depth as usize + 1 == length).then_some(0),
            Status::Playing => seen
                .get_index_of(&played.position)
                .filter(|&next| is_on_a_plan[next] && seen[next].depth == arrival.depth + 1),
            _ => None,
        }
    };
    let mut is_on_a_plan = vec![false; seen.len()];
    for (index, position) in seen.keys().enumerate().rev() {
        is_on_a_plan[index] =
            board.moves(position).any(|chosen| onward(&is_on_a_plan, index, chosen).is_some());
    }
    let (mut plan, mut index) = (Vec::new(), 0);
    while plan.len() < length {
        let mut choices =
            given.get(plan.len()).copied().into_iter().chain(board.moves(seen.get_index(index)?.0));
        let (chosen, next) =
            choices.find_map(|chosen| Some((chosen, onward(&is_on_a_plan, index, chosen)?)))?;
        plan.push(chosen);
        index = next;
    }
    Some(plan)
}
