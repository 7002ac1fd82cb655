//! Other boards that need a move like a suspected one, found by random walks from its board.

use super::SMALL_SEARCH;
use super::pattern::{Trial, shared};
use crate::base::{Dice, Seeded};
use crate::cases::Case;
use crate::explain::oracle::Oracle;
use crate::model::{Class, Puzzle, Segment};
use std::collections::HashSet;

/// A walk makes so many tries, and gives a board each time it has taken [`STRIDE`] more steps.
const TRIES: usize = 160;
const STRIDE: usize = 7;
const BOARDS_PER_WALK: usize = 2;
const STRANGERS: usize = 120;
const FAILURES: usize = 30;

pub struct Relatives<'s, P: Puzzle> {
    board: &'s P,
    facts: &'s [String],
    /// What moves next, and which way. Boards that go on in the same way may share a fault of the search.
    sequel: Option<Vec<String>>,
    seen: HashSet<P>,
    dice: Seeded,
}

impl<'s, P: Puzzle> Relatives<'s, P> {
    pub fn new(oracle: &mut Oracle<'_, P>, board: &'s P, segment: &'s Segment<P>) -> Self {
        let (sequel, seen) = (sequel(oracle, segment), HashSet::from([board.clone()]));
        Relatives { board, facts: &segment.facts, sequel, seen, dice: Seeded::new(0, 2) }
    }

    /// Tries boards that share all of the move's facts, some of them, and none.
    ///
    /// Facts that go together near one board are parted on the strangers, and on what is left along their plans.
    pub fn survey(&mut self, oracle: &mut Oracle<'_, P>, strangers: &[P]) -> Vec<Trial> {
        let mut held = vec![shared(self.facts, self.facts); 4];
        for odds in [2, 3, 4, 8, 64].repeat(7) {
            let dice: &mut dyn Dice = &mut self.dice;
            let some = (0..self.facts.len().min(64)).map(|bit| u64::from(dice.below(odds) == 0) << bit);
            held.push(some.sum::<u64>() | u64::from(odds < 8));
        }
        let mut boards = self.walks(oracle, &held);
        let images = Vec::from_iter(boards.iter().map(|board| board.varied(&mut self.dice)));
        // A rare misplay may show on none of those, so the failures so far help to guess the facts.
        let failed =
            oracle.legal_replies().filter(|it| it.is_too_high() && it.case.positions <= SMALL_SEARCH);
        let failed = Vec::from_iter(failed.map(|reply| reply.case.board.clone()).take(FAILURES));
        let scratch = &mut oracle.search.scratch;
        let mut along_plans = |starts: &[P], most: usize| {
            let mut along = Vec::from_iter(starts.iter().flat_map(|board| board.remainders(scratch)));
            along.extend_from_slice(starts);
            along.retain(|board| board.needs_segment(scratch));
            Vec::from_iter(along.iter().step_by(along.len() / most + 1).cloned())
        };
        let others = [along_plans(strangers, STRANGERS), along_plans(&failed, 2 * FAILURES)].concat();
        boards.extend(images.into_iter().chain(others).filter(|board| self.seen.insert(board.clone())));
        self.trials(oracle, &boards)
    }

    /// Tries fresh boards of which these facts hold.
    pub fn confirm(&mut self, oracle: &mut Oracle<'_, P>, facts: u64) -> Vec<Trial> {
        let boards = self.walks(oracle, &[facts; 14]);
        self.trials(oracle, &boards)
    }

    /// A board counts only if the solver is right on what is left after the move, so that the move is to blame.
    fn trials(&self, oracle: &mut Oracle<'_, P>, boards: &[P]) -> Vec<Trial> {
        let with_segment = |board: &P| Some((board.clone(), board.segment(&mut oracle.search.scratch)?));
        let found: Vec<_> = boards.iter().filter_map(with_segment).collect();
        let replies = oracle.ask(&Vec::from_iter(found.iter().map(|(board, _)| board.clone())));
        let is_wrong =
            |index: usize| Some(!replies[index].as_ref().filter(|reply| reply.said.is_some())?.is_right());
        let rests = (0..found.len()).filter(|&index| is_wrong(index) == Some(true));
        oracle.ask(&Vec::from_iter(rests.filter_map(|index| found[index].1.rest.clone())));
        let trial = |(index, (_, segment)): (usize, &(P, Segment<P>))| {
            let is_wrong = is_wrong(index)?;
            let rest = oracle.ask(if is_wrong { segment.rest.as_slice() } else { &[] });
            let is_rest_right = rest.iter().all(|reply| reply.as_ref().is_some_and(|reply| reply.is_right()));
            is_rest_right.then(|| Trial { facts: shared(self.facts, &segment.facts), is_wrong })
        };
        found.iter().enumerate().filter_map(trial).collect()
    }

    /// One walk for each set of facts that is to hold.
    fn walks(&mut self, oracle: &mut Oracle<'_, P>, held: &[u64]) -> Vec<P> {
        held.iter().flat_map(|&held| self.walk(oracle, held)).collect()
    }

    fn walk(&mut self, oracle: &mut Oracle<'_, P>, held: u64) -> Vec<P> {
        let (mut board, mut steps, mut found) = (self.board.clone(), 0, Vec::new());
        let most_area = (2 * board.size().area()).max(64);
        for _ in 0..if oracle.has_time() { TRIES } else { 0 } {
            let dice: &mut dyn Dice = &mut self.dice;
            let next = match dice.below(8) {
                0 => Some(board.varied(dice)),
                1 => board.smaller().nth(dice.below(16)),
                2 => Some(board.mutated(dice).mutated(dice)),
                _ => Some(board.mutated(dice)),
            };
            let next = next.filter(|next| next.size().area() <= most_area && *next != board);
            let Some(Case { board: next, .. }) =
                next.and_then(|next| Case::new(next, &mut oracle.search, Class::Contest, SMALL_SEARCH))
            else {
                continue;
            };
            let scratch = &mut oracle.search.scratch;
            let segment =
                next.segment(scratch).filter(|segment| shared(self.facts, &segment.facts) & held == held);
            let Some(segment) = segment.filter(|_| next.needs_segment(scratch)) else { continue };
            (board, steps) = (next, steps + 1);
            let is_new =
                steps >= STRIDE && (self.sequel.is_none() || sequel(oracle, &segment) != self.sequel);
            if is_new && self.seen.insert(board.clone()) {
                found.push(board.clone());
                steps = 0;
            }
            if found.len() == BOARDS_PER_WALK {
                break;
            }
        }
        found
    }
}

fn sequel<P: Puzzle>(oracle: &mut Oracle<'_, P>, segment: &Segment<P>) -> Option<Vec<String>> {
    Some(segment.rest.as_ref()?.segment(&mut oracle.search.scratch)?.facts[..2].into())
}
