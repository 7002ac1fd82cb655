//! The reference engine: a breadth-first search over the reference simulator, for either puzzle. It prunes
//! nothing and is kept as simple as possible, because it is trusted to confirm the fast engine's answers.

use crate::base::{Budget, BudgetExceeded};
use crate::model::{Game, Status};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// How a position was first reached.
pub struct Arrival<M> {
    pub depth: u32,
    /// The index of the previous position in the order of discovery, and the move from it.
    from: Option<(u32, M)>,
}

/// What a search saw before it ended.
pub struct Exploration<P: Game> {
    /// Positions in the order of discovery, so by depth.
    pub seen: IndexMap<P::Position, Arrival<P::Move>, FxBuildHasher>,
    /// A shortest win, if there is one.
    pub plan: Option<Vec<P::Move>>,
}

pub fn explore<P: Game>(board: &P, budget: Budget) -> Result<Exploration<P>, BudgetExceeded> {
    explore_from(board, board.start(), budget)
}

pub fn explore_from<P: Game>(
    board: &P,
    start: P::Position,
    budget: Budget,
) -> Result<Exploration<P>, BudgetExceeded> {
    let mut seen = IndexMap::<_, _, FxBuildHasher>::default();
    seen.insert(start, Arrival { depth: 0, from: None });
    let mut next = 0;
    while let Some((position, &Arrival { depth, .. })) = seen.get_index(next) {
        // The map adds a hash and an index to each entry, and holds two indexes while it grows.
        budget.admit(seen.len(), size_of::<(P::Position, Arrival<P::Move>)>() + 40)?;
        let position = position.clone();
        for chosen in board.moves(&position) {
            let arrival = Arrival { depth: depth + 1, from: Some((next as u32, chosen)) };
            let played = board.play(&position, chosen);
            match played.status {
                Status::Playing => _ = seen.entry(played.position).or_insert(arrival),
                Status::Won => {
                    let steps =
                        std::iter::successors(arrival.from, |&(before, _)| seen[before as usize].from);
                    let mut plan: Vec<_> = steps.map(|(_, chosen)| chosen).collect();
                    plan.reverse();
                    return Ok(Exploration { seen, plan: Some(plan) });
                }
                Status::Lost | Status::Illegal => {}
            }
        }
        next += 1;
    }
    Ok(Exploration { seen, plan: None })
}
