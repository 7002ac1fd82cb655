//! Tests a move that a solver is suspected of playing wrongly, by sending other boards whose shortest plans all need a
//! similar move. They are found by *walks*: series of small random changes to the suspect board that keep chosen facts
//! about the move, such as its direction. The results show which of those facts matter.

use crate::base::{Dice, Seeded};
use crate::cases::Case;
use crate::explain::ask::{Asked, Asker};
use crate::explain::decide::step;
use crate::explain::decide::thresholds::SMALL_SEARCH;
use crate::explain::log::Sample;
use crate::model::{Class, Puzzle, Segment, varied};
use std::collections::HashSet;
use std::iter::successors;

/// A walk tries up to `TRIES` changes. It yields a board after each `STRIDE` or more accepted ones, and ends after two.
const TRIES: usize = 160;
const STRIDE: usize = 7;
/// A set of facts is confirmed with `CONFIRMING_WALKS` fresh walks. Up to `CONFIRMATIONS` sets are tried in turn.
const CONFIRMING_WALKS: usize = 14;
const CONFIRMATIONS: usize = 3;
/// About `STRANGERS` trial boards are unrelated to the suspect, and about `FAILURES` come from other failures.
const STRANGERS: usize = 120;
const FAILURES: usize = 60;

pub struct Relatives<'s, 'a, P: Puzzle> {
    asker: &'s mut Asker<'a, P>,
    board: P,
    segment: &'s Segment<P, P::Fact>,
    seen: HashSet<P>,
    dice: Seeded,
}

impl<'s, 'a, P: Puzzle> Relatives<'s, 'a, P> {
    pub fn new(asker: &'s mut Asker<'a, P>, board: P, segment: &'s Segment<P, P::Fact>) -> Self {
        Relatives { asker, seen: HashSet::from([board.clone()]), board, segment, dice: Seeded::new(0, 2) }
    }

    /// First sends boards whose move shares all, some or none of the suspect move's facts. Then it sends fresh boards
    /// with the facts that best explain those results.
    pub fn try_them(mut self, suspect: usize) -> Asked {
        let mut boards = Vec::new();
        // Each walk keeps each fact with a chance of one in `odds`. Most also keep the fact that says what moves.
        for odds in [1; 4].into_iter().chain([2, 3, 4, 8, 64].repeat(7)) {
            let dice: &mut dyn Dice = &mut self.dice;
            let mut held =
                Vec::from_iter(self.segment.facts.iter().copied().filter(|_| dice.below(odds) == 0));
            held.extend(self.segment.gist.first().filter(|_| odds < 8));
            boards.extend(self.walk(&held)?);
        }
        boards.extend(Vec::from_iter(boards.iter().map(|board| varied(board, &mut self.dice))));
        boards.extend(self.along_plans(false, STRANGERS));
        // A rare misplay may show on none of those, so the failures so far help to guess the facts.
        boards.extend(self.along_plans(true, FAILURES));
        self.seen.extend(boards.iter().cloned());
        self.ask(boards)?;
        let mut confirmed = Vec::new();
        while confirmed.len() < CONFIRMATIONS {
            let facts = step::trials(&self.asker.log, self.segment).facts;
            if facts.is_empty() || confirmed.contains(&facts) {
                break;
            }
            let fresh: Asked<Vec<_>> = (0..CONFIRMING_WALKS).map(|_| self.walk(&facts)).collect();
            let ids = self.ask(fresh?.concat())?;
            self.asker.log.add_to(Sample::Fresh(suspect), ids);
            confirmed.push(facts);
        }
        Ok(())
    }

    /// Sends the boards, and for each one that fails, also the board that is left once its move is taken off.
    fn ask(&mut self, mut boards: Vec<P>) -> Asked<Vec<usize>> {
        boards.retain(|board| board.needs_segment(&mut self.asker.search.scratch));
        let ids = self.asker.boards(boards)?;
        let Asker { log, search, .. } = &mut *self.asker;
        let wrong = ids.iter().filter_map(|&id| log.seen(id)).filter(|seen| seen.fails);
        let rests =
            Vec::from_iter(wrong.filter_map(|seen| seen.case.board.segment(&mut search.scratch)?.rest));
        self.asker.boards(rests)?;
        self.asker.log.add_to(Sample::Trials, ids.iter().copied());
        Ok(ids)
    }

    /// About `most` boards that each test one move, taken from along the plans of the survey's boards. With
    /// `of_failures`, only the survey's failing boards are used.
    fn along_plans(&mut self, of_failures: bool, most: usize) -> Vec<P> {
        let Asker { log, search, .. } = &mut *self.asker;
        let starts = log.sample(Sample::Survey).filter(|seen| seen.fails || !of_failures);
        let starts = Vec::from_iter(starts.map(|seen| seen.case.board.clone()));
        let mut along = Vec::new();
        for start in starts.iter().step_by(starts.len() / most + 1) {
            along.extend(successors(Some(start.clone()), |board| board.segment(&mut search.scratch)?.rest));
        }
        along.retain(|board| board.needs_segment(&mut search.scratch));
        along.iter().step_by(along.len() / most + 1).cloned().collect()
    }

    /// What moves after the segment, and which way. Walks vary this, since boards that go on in the same way might all
    /// fail from one fault in the search.
    fn sequel(&mut self, segment: &Segment<P, P::Fact>) -> Option<[P::Fact; 2]> {
        Some(segment.rest.as_ref()?.segment(&mut self.asker.search.scratch)?.gist)
    }

    /// Changes the board step by step, accepting a change only if the needed move still has all of the `held` facts.
    fn walk(&mut self, held: &[P::Fact]) -> Asked<Vec<P>> {
        self.asker.check_time()?;
        let (mut board, mut steps, mut found) = (self.board.clone(), 0, Vec::new());
        let (most_area, sequel) = ((2 * board.size().area()).max(64), self.sequel(self.segment));
        for _ in 0..TRIES {
            let dice: &mut dyn Dice = &mut self.dice;
            let next = match dice.below(8) {
                0 => Some(varied(&board, dice)),
                1 => board.smaller().nth(dice.below(16)),
                2 => Some(board.mutated(dice).mutated(dice)),
                _ => Some(board.mutated(dice)),
            };
            let next = next.filter(|next| next.size().area() <= most_area && *next != board);
            let search = &mut self.asker.search;
            let Some(next) = next.and_then(|next| Case::new(next, search, Class::Contest, SMALL_SEARCH))
            else {
                continue;
            };
            let segment = next.board.segment(&mut search.scratch);
            let segment = segment.filter(|segment| held.iter().all(|fact| segment.facts.contains(fact)));
            let Some(segment) = segment.filter(|_| next.board.needs_segment(&mut search.scratch)) else {
                continue;
            };
            (board, steps) = (next.board, steps + 1);
            let is_new = steps >= STRIDE && (sequel.is_none() || self.sequel(&segment) != sequel);
            if is_new && self.seen.insert(board.clone()) {
                found.push(board.clone());
                steps = 0;
            }
            if found.len() == 2 {
                break;
            }
        }
        Ok(found)
    }
}
