//! Boards and moves as the page's script takes them.

use crate::base::counted;
use crate::model::{Piece, Status};
use crate::solve::play;
use serde::Serialize;

/// A board, and the plays that are shown on it side by side.
#[derive(Serialize)]
pub struct Scene {
    title: String,
    terrain: Vec<String>,
    plays: Vec<Play>,
}

#[derive(Serialize)]
struct Play {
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
    /// A play with no title of its own is called after its length.
    pub fn new(title: String, plays: &[(Option<&str>, &play::Play)]) -> Scene {
        let terrain = plays[0].1.terrain.clone();
        Scene { title, terrain, plays: plays.iter().map(|&(title, play)| Play::new(title, play)).collect() }
    }
}

impl Play {
    fn new(title: Option<&str>, play: &play::Play) -> Play {
        let before = std::iter::once(&[][..]).chain(play.frames.iter().map(|frame| &frame.pieces[..]));
        let mut frames: Vec<_> =
            play.frames.iter().zip(before).map(|(frame, before)| Frame::new(frame, before)).collect();
        frames[0].events.extend(
            play.optimal.filter(|_| play.moves.is_none()).map(|rule| (rule.name, rule.phrase.into())),
        );
        let length = play
            .moves
            .map_or("Nothing wins".into(), |moves| format!("An optimal plan, {}", counted(moves, "move")));
        Play { title: title.map_or(length, String::from), frames }
    }
}

impl Frame {
    fn new(step: &play::Frame, before: &[Piece]) -> Frame {
        let after = &step.pieces;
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
            chosen: step.chosen.clone(),
            status: step.status,
            pieces: after.iter().copied().map(mark).collect(),
            trail: moved.map(|(mover, end)| [mover.at.row(), mover.at.col(), end.row(), end.col()]),
            eaten: arrived.filter(|piece| after.iter().all(|left| left.at != piece.at)).map(mark).collect(),
            events: step.events.iter().map(|event| (event.rule.name, event.sentence())).collect(),
        }
    }
}
