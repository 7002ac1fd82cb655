//! Traces as text: the board after each move, beside what happened and by which rule.

use crate::base::{Cell, counted};
use crate::model::{Event, Piece, Status};
use crate::render::style::{Palette, painted};
use crate::solve::play::{Frame, Play};
use std::fmt::{self, Display, Formatter};
use std::ops::Range;

/// A larger board is drawn through a window around the moving piece, so a trace grows with its moves alone.
const WINDOW: (usize, usize) = (15, 31);

pub struct Trace<'a, Frames> {
    play: &'a Play<Frames>,
    palette: Palette,
    /// If set, only so many moves are drawn, and rows of nothing but walls are left out at either end.
    brief: Option<usize>,
}

impl<'a, Frames> Trace<'a, Frames> {
    pub fn new(play: &'a Play<Frames>, palette: Palette) -> Self {
        Trace { play, palette, brief: None }
    }

    pub fn brief(self, most_moves: usize) -> Self {
        Trace { brief: Some(most_moves), ..self }
    }

    fn window(&self, pieces: &[Piece]) -> (Range<usize>, Range<usize>) {
        let (size, centre) = (self.play.size(), pieces.first().map_or(Cell::new(0, 0), |piece| piece.at));
        let around = |centre: usize, span: usize, length: usize| {
            let first = centre.saturating_sub(span / 2).min(length.saturating_sub(span));
            first..length.min(first + span)
        };
        let (mut rows, cols) =
            (around(centre.row(), WINDOW.0, size.rows), around(centre.col(), WINDOW.1, size.cols));
        if self.brief.is_some() {
            let matters = |&row: &usize| cols.clone().any(|col| self.play.letter(Cell::new(row, col)) != '#');
            rows = rows.clone().find(matters).unwrap_or(0)..rows.rfind(matters).map_or(0, |last| last + 1);
        }
        (rows, cols)
    }

    fn cell(&self, pieces: &[Piece], cell: Cell) -> String {
        match (pieces.iter().find(|piece| piece.at == cell), self.play.letter(cell)) {
            (Some(piece), _) => painted(self.palette.piece, piece.letter),
            (None, letter @ ('#' | '.')) => letter.into(),
            (None, goal) => painted(self.palette.good, goal),
        }
    }

    fn event(&self, event: &Event) -> String {
        format!("{} [{}]", event.sentence(), painted(self.palette.rule, event.rule.name))
    }

    fn frame(&self, f: &mut Formatter<'_>, step: &Frame) -> fmt::Result {
        let pieces = &step.pieces;
        let ((rows, cols), size) = (self.window(pieces), self.play.size());
        let title =
            step.chosen.as_ref().map_or("start".into(), |chosen| format!("move {}: {chosen}", step.number));
        let part = if cols.len() < size.cols {
            format!(" (columns {} to {})", cols.start + 1, cols.end)
        } else {
            String::new()
        };
        writeln!(f, "{}{part}", painted(self.palette.heading, title))?;
        let margin = size.rows.to_string().len() + 2;
        for line in 0..rows.len().max(step.events.len()) {
            let drawn = rows.clone().nth(line).map(|row| {
                let cells: String = cols.clone().map(|col| self.cell(pieces, Cell::new(row, col))).collect();
                format!("{} {cells}", painted(self.palette.faint, format!("{:margin$}", row + 1)))
            });
            let drawn = drawn.unwrap_or_else(|| " ".repeat(margin + 1 + cols.len()));
            match step.events.get(line) {
                Some(event) => writeln!(f, "{drawn}   {}", self.event(event))?,
                None => writeln!(f, "{drawn}")?,
            }
        }
        Ok(())
    }

    fn ending(&self, last: &Frame) -> String {
        let Palette { good, bad, heading, rule, .. } = self.palette;
        let moves = self.play.moves.unwrap_or(0);
        if let (None, Some(unsolvable)) = (self.play.moves, self.play.optimal) {
            return format!("{} [{}]", painted(bad, unsolvable.phrase), painted(rule, unsolvable.name));
        }
        let mut text = match last.status {
            Status::Won => painted(good, format!("won in {}", counted(last.number, "move"))),
            Status::Lost => painted(bad, format!("lost on move {}", last.number)),
            Status::Illegal => painted(bad, format!("move {} is illegal", last.number)),
            Status::Playing => painted(heading, format!("not won after {}", counted(last.number, "move"))),
        };
        if last.number < moves {
            text += &format!("; {} not played", counted(moves - last.number, "later move"));
        }
        if let Some(solvable) = self.play.optimal {
            text += &format!("; {} [{}]", solvable.phrase, painted(rule, solvable.name));
        }
        text
    }
}

impl<Frames: IntoIterator<Item = Frame> + Clone> Display for Trace<'_, Frames> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut last = None;
        for step in self.play.frames.clone() {
            // A brief trace follows the board itself, so it leaves out the start.
            if self.brief.is_none_or(|most| (1..=most).contains(&step.number)) {
                self.frame(f, &step)?;
            }
            last = Some(step);
        }
        let last = last.expect("a play has a start");
        if let Some(most) = self.brief.filter(|&most| most < last.number) {
            writeln!(f, "({} not drawn)", counted(last.number - most, "more move"))?;
        }
        writeln!(f, "{}", self.ending(&last))
    }
}
