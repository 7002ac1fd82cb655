//! Compresses the frames of a play (the position after each move) for the web page. `page/script/frames.js` unpacks
//! them.
//!
//! A plan may have millions of moves, but most differ only in where they happen. So every cell is given as an offset
//! from the *anchor*, the first piece, and each distinct step is listed once. For example, a robot that goes east a
//! thousand times gives one step, and one *run* that repeats it 1,000 times.

use crate::base::Cell;
use crate::model::{Piece, Status};
use crate::solve::play::Frame;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use std::mem::discriminant;

/// A distance in rows down and columns across.
type Offset = [isize; 2];

#[derive(PartialEq, Eq, Serialize)]
pub struct Step {
    #[serde(rename = "move")]
    chosen: Option<String>,
    status: Status,
    /// How far the anchor moved in this step. Before the first step, it is taken to be in the top left corner.
    shift: Offset,
    pieces: Vec<(char, Offset)>,
    /// The cells where the moving piece started and ended.
    trail: Option<[Offset; 2]>,
    eaten: Vec<(char, Offset)>,
    /// Each rule that fired: its name, its phrase, and the phrase's `{who}` and `{at}`.
    events: Vec<(&'static str, &'static str, &'static str, Offset)>,
}

/// The hash leaves out the events, whose phrases are long and follow from the other fields.
impl std::hash::Hash for Step {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.chosen, discriminant(&self.status), self.shift, &self.pieces).hash(state);
    }
}

/// Numbers the distinct steps of one play.
#[derive(Default)]
pub struct Steps {
    distinct: IndexSet<Step, FxBuildHasher>,
    /// The latest frame.
    pub last: Option<Frame>,
}

impl Steps {
    pub fn number(&mut self, frame: Frame) -> usize {
        let step = Step::new(&frame, self.last.as_ref().map_or(&[], |last| &last.pieces));
        self.last = Some(frame);
        self.distinct.insert_full(step).0
    }

    pub fn distinct(&self) -> Vec<&Step> {
        self.distinct.iter().collect()
    }
}

impl Step {
    fn new(frame: &Frame, before: &[Piece]) -> Step {
        let after = &frame.pieces;
        let anchor = |pieces: &[Piece]| pieces.first().map_or(Cell::new(0, 0), |piece| piece.at);
        let between = |from: Cell, to: Cell| {
            [to.row() as isize - from.row() as isize, to.col() as isize - from.col() as isize]
        };
        let offset = |cell| between(anchor(after), cell);
        let mark = |piece: Piece| (piece.letter, offset(piece.at));
        let moved = mover(frame, before);
        let arrived = before.iter().map(|piece| match moved {
            Some((from, at)) if from == piece.at => Piece { at, ..*piece },
            _ => *piece,
        });
        let events = frame.events.iter();
        Step {
            chosen: frame.chosen.clone(),
            status: frame.status,
            shift: between(anchor(before), anchor(after)),
            pieces: after.iter().copied().map(mark).collect(),
            trail: moved.map(|(from, to)| [offset(from), offset(to)]),
            eaten: arrived.filter(|piece| !is_taken(after, piece.at)).map(mark).collect(),
            events: events
                .map(|event| (event.rule.name, event.rule.phrase, event.who, offset(event.at)))
                .collect(),
        }
    }
}

fn is_taken(pieces: &[Piece], cell: Cell) -> bool {
    pieces.iter().any(|piece| piece.at == cell)
}

/// The cells from which and to which a piece moved, if one did.
fn mover(frame: &Frame, before: &[Piece]) -> Option<(Cell, Cell)> {
    let mut left = before.iter().map(|piece| piece.at).filter(|&at| !is_taken(&frame.pieces, at));
    // Other pieces may have left their cells by being eaten. The first event then tells which piece moved.
    let from =
        left.clone().find(|&at| frame.events.first().is_some_and(|event| event.at == at)).or(left.next())?;
    let reached = frame.pieces.iter().map(|piece| piece.at).find(|&at| !is_taken(before, at));
    // If the mover itself was eaten, the second event says where.
    Some((from, reached.or(frame.events.get(1).map(|event| event.at))?))
}
