//! Playing a list of moves on the reference simulator.

use crate::puzzle::Reference;
use crate::rule::{Event, Status};

/// The game after a move, or at its start.
pub struct Step<P: Reference> {
    /// How many moves have been made or tried.
    pub number: usize,
    pub chosen: Option<P::Move>,
    pub events: Vec<Event>,
    pub position: P::Position,
    pub status: Status,
}

impl<P: Reference> Step<P> {
    pub fn start(board: &P) -> Self {
        let mut events = Vec::new();
        let position = board.start(&mut |event| events.push(event));
        Step { number: 0, chosen: None, events, position, status: Status::Playing }
    }

    pub fn then(&self, board: &P, chosen: P::Move) -> Self {
        let mut events = Vec::new();
        let (position, status) = board.play(&self.position, chosen, &mut |event| events.push(event));
        Step { number: self.number + 1, chosen: Some(chosen), events, position, status }
    }
}

/// The start, and then a step for each move until the game ends or a move is illegal.
pub fn replay<'a, P: Reference>(board: &'a P, moves: &'a [P::Move]) -> impl Iterator<Item = Step<P>> + 'a {
    std::iter::successors(Some(Step::start(board)), move |step| {
        let chosen = moves.get(step.number).filter(|_| step.status == Status::Playing)?;
        Some(step.then(board, *chosen))
    })
}

/// Whether the last move wins, and none before it ends the game.
pub fn wins<P: Reference>(board: &P, moves: &[P::Move]) -> bool {
    replay(board, moves).last().is_some_and(|step| step.status == Status::Won && step.number == moves.len())
}
