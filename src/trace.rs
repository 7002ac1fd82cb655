//! Traces as text: the board after each move, beside what happened and by which rule.

use crate::grid::Cell;
use crate::puzzle::{Picture, Piece};
use crate::replay::{Step, replay};
use crate::rule::{Event, Status};
use crate::style::{Palette, painted};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};
use std::ops::Range;

/// A larger board is drawn through a window around the moving piece, so a trace grows with its moves alone.
const WINDOW: (usize, usize) = (15, 31);

pub struct Trace<'a, P: Picture> {
    board: &'a P,
    /// `None` says that nothing wins.
    moves: Option<&'a [P::Move]>,
    is_shortest: bool,
    palette: Palette,
    /// If set, only so many moves are drawn, and rows of nothing but walls are left out at either end.
    brief: Option<usize>,
}

impl<'a, P: Picture> Trace<'a, P> {
    /// The trace of a shortest plan, or of the lack of one.
    pub fn optimal(board: &'a P, plan: Option<&'a [P::Move]>, palette: Palette) -> Self {
        Trace { board, moves: plan, is_shortest: true, palette, brief: None }
    }

    /// The trace of any moves.
    pub fn played(board: &'a P, moves: &'a [P::Move], palette: Palette) -> Self {
        Trace { is_shortest: false, ..Trace::optimal(board, Some(moves), palette) }
    }

    pub fn brief(self, most_moves: usize) -> Self {
        Trace { brief: Some(most_moves), ..self }
    }

    fn window(&self, pieces: &[Piece]) -> (Range<usize>, Range<usize>) {
        let (size, centre) = (self.board.size(), pieces.first().map_or(Cell::new(0, 0), |piece| piece.at));
        let around = |centre: usize, span: usize, length: usize| {
            let first = centre.saturating_sub(span / 2).min(length.saturating_sub(span));
            first..length.min(first + span)
        };
        let (mut rows, cols) =
            (around(centre.row(), WINDOW.0, size.rows), around(centre.col(), WINDOW.1, size.cols));
        if self.brief.is_some() {
            let matters =
                |&row: &usize| cols.clone().any(|col| self.board.terrain(Cell::new(row, col)) != '#');
            rows = rows.clone().find(matters).unwrap_or(0)..rows.rfind(matters).map_or(0, |last| last + 1);
        }
        (rows, cols)
    }

    fn cell(&self, pieces: &[Piece], cell: Cell) -> String {
        match (pieces.iter().find(|piece| piece.at == cell), self.board.terrain(cell)) {
            (Some(piece), _) => painted(self.palette.piece, piece.letter),
            (None, letter @ ('#' | '.')) => letter.into(),
            (None, goal) => painted(self.palette.good, goal),
        }
    }

    fn event(&self, event: &Event) -> String {
        format!("{} [{}]", event.sentence(), painted(self.palette.rule, event.rule.name))
    }

    fn frame(&self, f: &mut Formatter<'_>, step: &Step<P>) -> fmt::Result {
        let pieces = self.board.pieces(&step.position);
        let ((rows, cols), size) = (self.window(&pieces), self.board.size());
        let title = step.chosen.map_or("start".into(), |chosen| format!("move {}: {chosen}", step.number));
        let part = if cols.len() < size.cols {
            format!(" (columns {} to {})", cols.start + 1, cols.end)
        } else {
            String::new()
        };
        writeln!(f, "{}{part}", painted(self.palette.heading, title))?;
        let margin = size.rows.to_string().len() + 2;
        for line in 0..rows.len().max(step.events.len()) {
            let drawn = rows.clone().nth(line).map(|row| {
                let cells: String = cols.clone().map(|col| self.cell(&pieces, Cell::new(row, col))).collect();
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

    fn ending(&self, last: &Step<P>) -> String {
        let Palette { good, bad, heading, rule, .. } = self.palette;
        let Some(moves) = self.moves else {
            return format!("{} [{}]", painted(bad, P::UNSOLVABLE.phrase), painted(rule, P::UNSOLVABLE.name));
        };
        let mut text = match last.status {
            Status::Won => painted(good, format!("won in {}", counted(last.number, "move"))),
            Status::Lost => painted(bad, format!("lost on move {}", last.number)),
            Status::Illegal => painted(bad, format!("move {} is illegal", last.number)),
            Status::Playing => painted(heading, format!("not won after {}", counted(last.number, "move"))),
        };
        if last.number < moves.len() {
            text += &format!("; {} not played", counted(moves.len() - last.number, "later move"));
        }
        if self.is_shortest {
            text += &format!("; {} [{}]", P::SOLVABLE.phrase, painted(rule, P::SOLVABLE.name));
        }
        text
    }
}

impl<P: Picture> Display for Trace<'_, P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut last = Step::start(self.board);
        for step in replay(self.board, self.moves.unwrap_or_default()) {
            // A brief trace follows the board itself, so it leaves out the start.
            if self.brief.is_none_or(|most| (1..=most).contains(&step.number)) {
                self.frame(f, &step)?;
            }
            last = step;
        }
        if let Some(most) = self.brief.filter(|&most| most < last.number) {
            writeln!(f, "({} not drawn)", counted(last.number - most, "more move"))?;
        }
        writeln!(f, "{}", self.ending(&last))
    }
}
