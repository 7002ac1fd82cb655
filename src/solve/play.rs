//! Plays a list of moves on a board and records the game as frames, one for the start and one after each move.
//! The record is plain data, so traces and HTML pages can draw it without knowing the puzzle.

use super::plain::explore_from;
use super::replay::{Step, replay_from};
use crate::base::{Budget, Cell, Size, printable};
use crate::model::{Event, Game, Piece, Rule, Status};

/// A recorded game. `Frames` is a `Vec` in a report, and a lazy iterator for a plan that may have millions of moves.
#[derive(Clone, Debug)]
pub struct Play<Frames = Vec<Frame>> {
    /// The rows, without the pieces.
    pub terrain: Vec<String>,
    /// The start, and then one for each move until the game ends or a move is illegal.
    pub frames: Frames,
    /// The number of moves that were given, or `None` if the play stands for the answer that nothing wins.
    pub moves: Option<usize>,
    /// Set only if the play shows the right answer. It is the rule that makes this plan, or the lack of one, the
    /// answer.
    pub optimal: Option<Rule>,
    /// For a plan that a solver [`printed`], the words that come after the last frame and were not played.
    pub unplayed: Vec<String>,
    /// Where nothing wins, the cells that a lone piece can [`reach`]. It is empty if they were not sought.
    pub reach: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub number: usize,
    pub chosen: Option<String>,
    pub status: Status,
    pub pieces: Vec<Piece>,
    pub events: Vec<Event>,
}

pub fn played<'a, P: Game>(board: &'a P, moves: &'a [P::Move]) -> Play<impl Iterator<Item = Frame> + Clone> {
    played_from(board, board.start(), moves)
}

pub fn played_from<'a, P: Game>(
    board: &'a P,
    start: P::Position,
    moves: &'a [P::Move],
) -> Play<impl Iterator<Item = Frame> + Clone> {
    let row = |row| (0..board.size().cols).map(|col| board.terrain(Cell::new(row, col))).collect();
    let frames = replay_from(board, Step::at(board, start), moves).map(|step| Frame {
        number: step.number,
        chosen: step.chosen.map(|chosen| chosen.to_string()),
        status: step.status,
        pieces: board.pieces(&step.position),
        events: step.events,
    });
    Play {
        terrain: (0..board.size().rows).map(row).collect(),
        frames,
        moves: Some(moves.len()),
        optimal: None,
        unplayed: Vec::new(),
        reach: Vec::new(),
    }
}

pub fn optimal<'a, P: Game>(
    board: &'a P,
    plan: Option<&'a [P::Move]>,
) -> Play<impl Iterator<Item = Frame> + Clone> {
    let optimal = Some(P::RULES.of_answer(plan.is_some()));
    Play { moves: plan.map(<[_]>::len), optimal, ..played(board, plan.unwrap_or_default()) }
}

/// The cells in which a lone piece can come to stand, which show why nothing wins.
///
/// There are none if something wins, if there are other pieces, or if the search is too large.
pub fn reach<P: Game>(board: &P, start: P::Position) -> Vec<Cell> {
    let is_alone = board.pieces(&start).len() == 1;
    let search = is_alone.then(|| explore_from(board, start, Budget::from_mib(64)).ok()).flatten();
    let seen = search.filter(|search| search.plan.is_none()).map(|search| search.seen).unwrap_or_default();
    let cells =
        std::collections::BTreeSet::from_iter(seen.keys().map(|position| board.pieces(position)[0].at));
    cells.into_iter().collect()
}

/// Like [`optimal`]. If nothing wins, it also finds the cells within [`reach`], which the HTML page shades.
pub fn optimal_with_reach<'a, P: Game>(
    board: &'a P,
    plan: Option<&'a [P::Move]>,
) -> Play<impl Iterator<Item = Frame> + Clone> {
    let reach = if plan.is_none() { reach(board, board.start()) } else { Vec::new() };
    Play { reach, ..optimal(board, plan) }
}

/// Plays the moves that a solver printed for one case, as far as they can be played. `reply` holds the solver's
/// answer and then its moves.
pub fn printed<P: Game>(board: &P, reply: &[impl AsRef<[u8]>]) -> Play {
    let words = reply.get(1..).unwrap_or_default();
    let moves =
        Vec::from_iter(words.iter().map_while(|word| str::from_utf8(word.as_ref()).ok()?.parse().ok()));
    let play = played(board, &moves).stored();
    let gives_up = matches!(reply, [answer] if answer.as_ref() == b"-1");
    let unplayed = words[play.frames.len() - 1..].iter().map(printable).collect();
    Play { moves: (!gives_up).then_some(words.len()), unplayed, ..play }
}

impl<Frames> Play<Frames> {
    pub fn size(&self) -> Size {
        Size { rows: self.terrain.len(), cols: self.terrain[0].len() }
    }

    pub fn letter(&self, cell: Cell) -> char {
        self.terrain[cell.row()].as_bytes()[cell.col()].into()
    }
}

impl<Frames: Iterator<Item = Frame>> Play<Frames> {
    pub fn stored(self) -> Play {
        Play {
            terrain: self.terrain,
            frames: self.frames.collect(),
            moves: self.moves,
            optimal: self.optimal,
            unplayed: self.unplayed,
            reach: self.reach,
        }
    }
}
