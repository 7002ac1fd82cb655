//! Prints a *trace* for `solve --trace`, `replay` and `rule`: the board after each move, beside what happened on that
//! move and under which rule.

use crate::base::{Cell, counted};
use crate::model::{Event, Piece, Status};
use crate::render::style::{Palette, painted};
use crate::solve::play::{Frame, Play};
use std::fmt::{self, Display, Formatter};
use std::ops::Range;

/// The most rows and columns that are drawn. A larger board is shown only around the moving piece, so that the length
/// of a trace depends only on its moves.
const WINDOW: (usize, usize) = (15, 31);

pub struct Trace<'a, Frames> {
    play: &'a Play<Frames>,
    palette: Palette,
}

impl<'a, Frames> Trace<'a, Frames> {
    pub fn new(play: &'a Play<Frames>, palette: Palette) -> Self {
        Trace { play, palette }
    }

    fn window(&self, pieces: &[Piece]) -> (Range<usize>, Range<usize>) {
        let (size, centre) = (self.play.size(), pieces.first().map_or(Cell::new(0, 0), |piece| piece.at));
        let around = |centre: usize, span: usize, length: usize| {
            let first = centre.saturating_sub(span / 2).min(length.saturating_sub(span));
            first..length.min(first + span)
        };
        (around(centre.row(), WINDOW.0, size.rows), around(centre.col(), WINDOW.1, size.cols))
    }

    /// Walls and floor are copied in runs, since a trace may have millions of rows.
    fn row(&self, f: &mut Formatter<'_>, pieces: &[Piece], row: usize, cols: Range<usize>) -> fmt::Result {
        let (terrain, mut done) = (&self.play.terrain[row], cols.start);
        for col in cols.clone() {
            let piece = pieces.iter().find(|piece| piece.at == Cell::new(row, col));
            let (style, letter) = match (piece, terrain.as_bytes()[col]) {
                (Some(piece), _) => (self.palette.piece, piece.letter),
                (None, b'#' | b'.') => continue,
                (None, goal) => (self.palette.good, goal.into()),
            };
            write!(f, "{}{style}{letter}{style:#}", &terrain[done..col])?;
            done = col + 1;
        }
        f.write_str(&terrain[done..cols.end])
    }

    fn event(&self, event: &Event) -> String {
        format!("{} [{}]", event.sentence(), painted(self.palette.rule, event.rule.name))
    }

    fn frame(&self, f: &mut Formatter<'_>, step: &Frame) -> fmt::Result {
        let pieces = &step.pieces;
        let ((rows, cols), size) = (self.window(pieces), self.play.size());
        let title =
            step.chosen.as_ref().map_or("start".into(), |chosen| format!("move {}: {chosen}", step.number));
        let part = |name, part: &Range<usize>, whole| {
            (part.len() < whole).then(|| format!("{name} {} to {}", part.start + 1, part.end))
        };
        let parts = Vec::from_iter(
            part("rows", &rows, size.rows).into_iter().chain(part("columns", &cols, size.cols)),
        );
        let part = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
        writeln!(f, "{}{part}", painted(self.palette.heading, title))?;
        let margin = size.rows.to_string().len() + 2;
        for line in 0..rows.len().max(step.events.len()) {
            if let Some(row) = rows.clone().nth(line) {
                let faint = self.palette.faint;
                write!(f, "{faint}{:margin$}{faint:#} ", row + 1)?;
                self.row(f, pieces, row, cols.clone())?;
            } else {
                f.write_str(&" ".repeat(margin + 1 + cols.len()))?;
            }
            match step.events.get(line) {
                Some(event) => writeln!(f, "   {}", self.event(event))?,
                None => writeln!(f)?,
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
            self.frame(f, &step)?;
            last = Some(step);
        }
        let last = last.expect("a play has a start");
        writeln!(f, "{}", self.ending(&last))
    }
}
