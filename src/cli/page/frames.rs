//! Boards and moves as the page's script takes them.

use crate::grid::Cell;
use crate::puzzle::{Picture, Piece};
use crate::replay::{Step, replay};
use crate::rule::Status;
use crate::text::counted;
use serde::Serialize;

/// A board, and the plays that are shown on it side by side.
#[derive(Serialize)]
pub struct Scene {
    title: String,
    terrain: Vec<String>,
    plays: Vec<Play>,
}

#[derive(Serialize)]
pub struct Play {
    title: String,
    frames: Vec<Frame>,
}

/// A letter, a row and a column.
type Mark = (char, usize, usize);

#[derive(Serialize)]
struct Frame {
    #[serde(rename = "move")]
    chosen: Option<String>,
    status: Status,
    pieces: Vec<Mark>,
    /// The row and column from which the mover came, and those where it ended.
    trail: Option<[usize; 4]>,
    eaten: Vec<Mark>,
    /// Each rule that fired, and what happened.
    events: Vec<(&'static str, String)>,
}

impl Scene {
    pub fn new<P: Picture>(title: String, board: &P, plays: Vec<Play>) -> Scene {
        let row = |row| (0..board.size().cols).map(|col| board.terrain(Cell::new(row, col))).collect();
        Scene { title, terrain: (0..board.size().rows).map(row).collect(), plays }
    }
}

impl Play {
    pub fn optimal<P: Picture>(board: &P, plan: Option<&[P::Move]>) -> Play {
        let title = plan.map_or("Nothing wins".into(), |plan| {
            format!("An optimal plan, {}", counted(plan.len(), "move"))
        });
        let mut play = Play::new(&title, board, plan.unwrap_or_default());
        play.frames[0]
            .events
            .extend(plan.is_none().then(|| (P::UNSOLVABLE.name, P::UNSOLVABLE.phrase.into())));
        play
    }

    pub fn new<P: Picture>(title: &str, board: &P, moves: &[P::Move]) -> Play {
        let mut before = Vec::new();
        let frames = replay(board, moves).map(|step| {
            let after = board.pieces(&step.position);
            Frame::new(&step, &std::mem::replace(&mut before, after.clone()), &after)
        });
        Play { title: title.into(), frames: frames.collect() }
    }
}

impl Frame {
    fn new<P: Picture>(step: &Step<P>, before: &[Piece], after: &[Piece]) -> Frame {
        let mark = |piece: Piece| (piece.letter, piece.at.row(), piece.at.col());
        // The mover is the piece that the first event is about, and the second event, if any, is where it ends.
        let mover = before
            .iter()
            .find(|piece| Some(piece.at) == step.events.first().map(|event| event.at))
            .or(before.first());
        let end = step.events.iter().take(2).next_back().map(|event| event.at);
        let moved = mover.zip(end).filter(|&(mover, end)| step.status != Status::Illegal && mover.at != end);
        let arrived = before.iter().map(|piece| match moved {
            Some((mover, at)) if mover == piece => Piece { at, ..*piece },
            _ => *piece,
        });
        Frame {
            chosen: step.chosen.map(|chosen| chosen.to_string()),
            status: step.status,
            pieces: after.iter().copied().map(mark).collect(),
            trail: moved.map(|(mover, end)| [mover.at.row(), mover.at.col(), end.row(), end.col()]),
            eaten: arrived.filter(|piece| after.iter().all(|left| left.at != piece.at)).map(mark).collect(),
            events: step.events.iter().map(|event| (event.rule.name, event.sentence())).collect(),
        }
    }
}
