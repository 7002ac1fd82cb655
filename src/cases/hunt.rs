//! The search behind the `hunt` command, which looks for the board with the longest answer or the largest search.
//! It is simulated annealing: the puzzle proposes changed boards, and this file scores them and keeps the best.

use super::MOST_POSITIONS;
use crate::base::{Dice, Seeded};
use crate::model::{Goal, Measure, Puzzle, broken_move_promise};
use crate::solve::Search;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

pub struct Hunter<P> {
    goal: Goal,
    any_depth: bool,
    seed: u64,
    from: Option<P>,
    best: Mutex<Option<(usize, P)>>,
    pub guesses: AtomicU64,
}

impl<P: Puzzle> Hunter<P> {
    pub fn new(goal: Goal, any_depth: bool, seed: u64) -> Self {
        Hunter { goal, any_depth, seed, from: None, best: Mutex::new(None), guesses: AtomicU64::new(0) }
    }

    /// Makes the hunt start from the hardest of `boards`. `None` if none of them is of the class that is hunted.
    pub fn from(self, boards: Vec<P>) -> Option<Self> {
        let search = &mut Search::new();
        let scored = boards.into_iter().filter_map(|board| Some((self.score(&board, search)?, board)));
        let best = scored.max_by_key(|&(score, _)| score)?;
        Some(Hunter { from: Some(best.1.clone()), best: Mutex::new(Some(best)), ..self })
    }

    /// The best score so far, and its board.
    pub fn best(&self) -> Option<(usize, P)> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The board's answer or the size of its search, whichever is the goal. `None` for a board outside the hunted
    /// class.
    fn score(&self, board: &P, search: &mut Search<P>) -> Option<usize> {
        if board.is_unsettled() || !board.broken_promises().is_empty() {
            return None;
        }
        let Measure { answer, positions } = match self.goal {
            Goal::Moves => Measure { answer: search.answer(board).ok()?, positions: 0 },
            Goal::States => search.measure(board, MOST_POSITIONS)?,
        };
        let is_allowed = broken_move_promise::<P>(answer).is_none() || self.any_depth && answer.is_some();
        is_allowed.then_some(if self.goal == Goal::Moves { answer? as usize } else { positions })
    }

    /// Whether the hunt is for the longest answer, and the best board already needs as many moves as the
    /// statement allows.
    pub fn is_finished(&self) -> bool {
        let most = self.most_moves().filter(|_| self.goal == Goal::Moves);
        most.is_some_and(|most| self.best().is_some_and(|(score, _)| score == most as usize))
    }

    fn most_moves(&self) -> Option<u32> {
        P::FORMAT.most_moves.filter(|_| !self.any_depth)
    }

    /// The work of one thread. It runs the annealing again and again, until `should_stop` returns true.
    pub fn work(&self, job: u64, should_stop: impl Fn() -> bool) {
        let dice: &mut dyn Dice = &mut Seeded::new(self.seed, job);
        let (search, mut next_guess) = (&mut Search::new(), (P::HUNT.guesser)(self.goal, self.most_moves()));
        // The loop goes on until there is a best board, so the hunt has a result however short its time is.
        while self.best().is_none() || !should_stop() {
            let resumes = self.from.is_some() || dice.one_in(3);
            let first = self
                .best()
                .filter(|_| resumes)
                .map(|(_, board)| board)
                .or_else(|| (P::HUNT.first_guess)(dice, self.goal));
            let Some((mut score, mut board)) =
                first.and_then(|board| Some((self.score(&board, search)?, board)))
            else {
                continue;
            };
            self.offer(score, &board);
            let (mut peak, mut since_peak) = (score, 0);
            while since_peak < P::HUNT.patience && !should_stop() {
                let Some(next) = next_guess(&board, dice) else {
                    continue;
                };
                self.guesses.fetch_add(1, Ordering::Relaxed);
                since_peak += 1;
                let tolerated =
                    score as f64 * (1.0 + P::HUNT.slack * (dice.between(1, 1 << 16) as f64 / 65536.0).ln());
                if let Some(next_score) = self.score(&next, search).filter(|&next| next as f64 >= tolerated) {
                    (score, board) = (next_score, next);
                }
                if score > peak {
                    (peak, since_peak) = (score, 0);
                    self.offer(score, &board);
                }
            }
        }
    }

    fn offer(&self, score: usize, board: &P) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|&(best, _)| best < score) {
            *best = Some((score, board.clone()));
        }
    }
}
