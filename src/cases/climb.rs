//! Generates cases with large searches and long answers by hill climbing, because random boards hardly ever have them.
//!
//! A *climb* starts from one board, and keeps each small change that leaves the board about as hard as the hardest so
//! far. Its hardest few boards all become cases, each with a mirror image, so that the solver does more searching than
//! the climb did. Effort is counted in positions and never in time, so the same seed always gives the same cases.

use super::Case;
use crate::base::Dice;
use crate::model::{Class, Goal, Puzzle, class_of, mirrors, varied};
use crate::solve::Search;

/// No search in a climb may have more positions than this. The largest that is known within the statements'
/// limits has 1,286,100.
const LARGEST_SEARCH: usize = 1_500_000;
/// A climb is not worth starting with fewer positions than this.
const LEAST_POSITIONS: usize = 600;
/// The most boards that are taken from one climb.
const MOST_BOARDS: usize = 6;
/// A climb gives up after this many attempts to find a usable first board.
const MOST_STARTS: usize = 20;

pub struct Climber<'a, P: Puzzle> {
    pub class: Class,
    /// Built-in boards with large searches, from which some climbs start. Few climbs from a random board get as
    /// hard as these.
    pub summits: &'a [P],
    pub search: &'a mut Search<P>,
    pub dice: &'a mut dyn Dice,
}

/// The positions that one climb may still search: `largest` for any one board, and `left` in all.
struct Effort {
    largest: usize,
    left: usize,
}

impl<P: Puzzle> Climber<'_, P> {
    /// The cases from the climbs for one input file. Their searches have at most `positions` positions together.
    pub fn cases(&mut self, mut positions: usize) -> Vec<Case<P>> {
        let mut cases = Vec::new();
        for _ in 0..P::CLIMBS.per_file {
            // Some climbs get only a half or a quarter of the positions, so that a file late in a campaign still
            // has searches of every size.
            let share = positions >> self.dice.below(3);
            if share >= LEAST_POSITIONS {
                let goal = *self.dice.pick(&[Goal::States, Goal::States, Goal::Moves]);
                let boards = hardest(self.climb(goal, share), goal, share / 2);
                let found = self.with_mirrors(boards);
                positions -= super::positions(&found);
                cases.extend(found);
            }
        }
        cases
    }

    /// Adds a mirror image of each case. It has the same answer and as large a search, but a solver may go
    /// through that search in another order.
    fn with_mirrors(&mut self, mut cases: Vec<Case<P>>) -> Vec<Case<P>> {
        for index in 0..cases.len() {
            let board = self.dice.pick(&mirrors(&cases[index].board)).clone();
            if board != cases[index].board {
                cases.push(Case { board, ..cases[index].clone() });
            }
        }
        cases
    }

    /// Runs one climb, which searches about `positions` positions in all. Returns each new case that it met.
    fn climb(&mut self, goal: Goal, positions: usize) -> Vec<Case<P>> {
        let mut effort = Effort { largest: (positions / 2).min(LARGEST_SEARCH), left: positions };
        let is_shipped = !self.summits.is_empty() && self.dice.one_in(4);
        let Some(mut here) = (0..MOST_STARTS).find_map(|_| {
            let board = if is_shipped {
                varied(self.dice.pick(self.summits), self.dice)
            } else {
                (P::CLIMBS.start)(self.dice, effort.largest)?
            };
            self.solved(board, &mut effort)
        }) else {
            return Vec::new();
        };
        let (start, mut best) = (here.board.clone(), score(&here, goal));
        let mut met = Vec::from_iter((!is_shipped).then(|| here.clone()));
        for _ in 0..P::CLIMBS.steps {
            let changes = self.dice.between(1, 2);
            let board = (0..changes).fold(here.board.clone(), |board, _| board.mutated(self.dice));
            if board == start || met.iter().any(|case| case.board == board) {
                continue;
            }
            if let Some(next) = self.solved(board, &mut effort) {
                best = best.max(score(&next, goal));
                if score(&next, goal) >= best - best / 16 {
                    here = next.clone();
                }
                met.push(next);
            } else if effort.left == 0 {
                break;
            }
        }
        met
    }

    /// Solves a board, and charges its search to `effort`. `None` if the board is outside the class, its search
    /// is too large, or the effort is used up.
    fn solved(&mut self, board: P, effort: &mut Effort) -> Option<Case<P>> {
        // Skip the search for a board that would be outside the class even with the shortest answer.
        if effort.left == 0 || class_of(&board, Some(1)) > self.class {
            return None;
        }
        let case = Case::new(board, self.search, Class::Extended, effort.largest);
        effort.left = effort.left.saturating_sub(case.as_ref().map_or(effort.largest, |case| case.positions));
        case.filter(|case| class_of(&case.board, case.answer) <= self.class)
    }
}

/// How hard a case is. An unsolvable board scores 0, because such boards have the largest searches and every
/// climb would otherwise end among them.
fn score<P>(case: &Case<P>, goal: Goal) -> usize {
    match (case.answer, goal) {
        (None, _) => 0,
        (Some(_), Goal::States) => case.positions,
        (Some(moves), Goal::Moves) => moves as usize,
    }
}

/// The hardest few cases whose searches have at most `positions` positions together.
fn hardest<P>(mut cases: Vec<Case<P>>, goal: Goal, mut positions: usize) -> Vec<Case<P>> {
    cases.sort_by_key(|case| std::cmp::Reverse((score(case, goal), case.positions)));
    cases.truncate(MOST_BOARDS);
    cases.retain(|case| positions.checked_sub(case.positions).map(|left| positions = left).is_some());
    cases.into_iter().map(|case| Case { is_from_a_climb: true, ..case }).collect()
}
