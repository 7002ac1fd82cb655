//! Plays a list of moves on the reference simulator, and gives the position and the rules that applied after each
//! move. This is how plans are checked and traces are made.

use crate::base::Cell;
use crate::model::{BadMove, Event, Game, Status};

/// The game after a move, or at its start.
#[derive(Clone)]
pub struct Step<P: Game> {
    /// How many moves have been made or tried.
    pub number: usize,
    pub chosen: Option<P::Move>,
    pub events: Vec<Event>,
    pub position: P::Position,
    pub status: Status,
}

impl<P: Game> Step<P> {
    pub fn start(board: &P) -> Self {
        Step::at(board, board.start())
    }

    /// The first step of a play that begins at `position`. It lists the rules about starting only if `position`
    /// is the board's own start, since they are not true of any other.
    pub fn at(board: &P, position: P::Position) -> Self {
        let events = if position == board.start() { board.events(&position, None) } else { Vec::new() };
        Step { number: 0, chosen: None, events, position, status: Status::Playing }
    }

    pub fn then(&self, board: &P, chosen: P::Move) -> Self {
        let played = board.play(&self.position, chosen);
        let events = board.events(&self.position, Some((chosen, &played)));
        Step {
            number: self.number + 1,
            chosen: Some(chosen),
            events,
            position: played.position,
            status: played.status,
        }
    }
}

/// The start, and then a step for each move until the game ends or a move is illegal.
pub fn replay<'a, P: Game>(board: &'a P, moves: &'a [P::Move]) -> impl Iterator<Item = Step<P>> + Clone {
    replay_from(board, Step::start(board), moves)
}

pub fn replay_from<'a, P: Game>(
    board: &'a P,
    first: Step<P>,
    moves: &'a [P::Move],
) -> impl Iterator<Item = Step<P>> + Clone {
    std::iter::successors(Some(first), move |step| {
        let chosen = moves.get(step.number).filter(|_| step.status == Status::Playing)?;
        Some(step.then(board, *chosen))
    })
}

/// Whether the last move wins, and none before it ends the game.
pub fn wins<P: Game>(board: &P, moves: &[P::Move]) -> bool {
    replay(board, moves).last().is_some_and(|step| step.status == Status::Won && step.number == moves.len())
}

/// The moves that a word spells: one, or a run of one-letter moves such as `LLG`.
pub fn moves_in<P: Game>(word: &str) -> Result<Vec<P::Move>, BadMove> {
    let letters = word.split_inclusive(|_| true);
    word.parse().map(|chosen| vec![chosen]).or_else(|_| letters.map(str::parse).collect())
}

/// The rows of a position, with its pieces drawn as in a trace.
pub fn drawn<P: Game>(board: &P, position: &P::Position) -> Vec<String> {
    let (size, pieces) = (board.size(), board.pieces(position));
    let letter = |cell| {
        pieces.iter().find(|piece| piece.at == cell).map_or_else(|| board.terrain(cell), |piece| piece.letter)
    };
    (0..size.rows).map(|row| (0..size.cols).map(|col| letter(Cell::new(row, col))).collect()).collect()
}
