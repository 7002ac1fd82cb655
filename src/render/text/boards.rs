//! Draws a report's boards as terminal text: small boards side by side, such as before and after a move, with what
//! happened below them. A shortest plan is printed as one line of moves.

use crate::base::{Cell, Size, counted, joined};
use crate::model::Status;
use crate::render::document::{Board, Boards, Moves, Plans};
use crate::render::style::{Palette, painted};
use crate::solve::play::{Frame, Play};
use std::fmt::{self, Formatter};

/// The largest board that is drawn. A larger one is left to the saved files and the page.
const MOST_DRAWN: Size = Size { rows: 12, cols: 24 };
/// A plan with more moves than this is not printed.
const LISTED_MOVES: usize = 30;

/// A titled board: each line with its width on the screen.
type Panel = Vec<(String, usize)>;

fn panel(title: &str, play: &Play, frame: &Frame, rows: usize, palette: Palette) -> Panel {
    let letter = |cell| match (frame.pieces.iter().find(|piece| piece.at == cell), play.letter(cell)) {
        (Some(piece), _) => painted(palette.piece, piece.letter),
        (None, letter @ ('#' | '.')) => letter.into(),
        (None, goal) => painted(palette.good, goal),
    };
    let Size { rows: own_rows, cols } = play.size();
    let line = |row| ((0..cols).map(|col| letter(Cell::new(row, col))).collect(), cols);
    [(title.into(), title.chars().count())].into_iter().chain((0..rows.min(own_rows)).map(line)).collect()
}

/// The rows down to the last that is not all walls. `None` if the board is too large.
fn rows_to_draw(play: &Play) -> Option<usize> {
    let rows = play.terrain.iter().rposition(|row| row.contains(|letter| letter != '#'))? + 1;
    (rows <= MOST_DRAWN.rows && play.size().cols <= MOST_DRAWN.cols).then_some(rows)
}

fn write_panels(f: &mut Formatter<'_>, panels: &[Panel], palette: Palette) -> fmt::Result {
    for index in 0..panels.iter().map(Vec::len).max().unwrap_or(0) {
        let mut line = painted(palette.faint, if index == 0 { "    ".into() } else { format!("{index:4}") });
        for panel in panels {
            let room = panel.iter().map(|&(_, width)| width).max().unwrap_or(0);
            let (text, width) = panel.get(index).cloned().unwrap_or_default();
            line += &format!(" {text}{}", " ".repeat(room - width + 3));
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The board before and after each of the moves that matter, and what happens in them.
fn frames(f: &mut Formatter<'_>, play: &Play, lead: usize, palette: Palette) -> fmt::Result {
    let frames = &play.frames[lead..];
    if let Some(rows) = rows_to_draw(play) {
        let drawn = frames.iter().enumerate().filter(|(_, frame)| frame.status != Status::Illegal);
        let title = |index, frame: &Frame| {
            frame
                .chosen
                .clone()
                .filter(|_| index > 0)
                .map_or("before".into(), |chosen| format!("after {chosen}"))
        };
        write_panels(
            f,
            &Vec::from_iter(
                drawn.map(|(index, frame)| panel(&title(index, frame), play, frame, rows, palette)),
            ),
            palette,
        )?;
    }
    for event in frames[1..].iter().flat_map(|frame| &frame.events) {
        writeln!(f, "     {} [{}]", event.sentence(), painted(palette.rule, event.rule.name))?;
    }
    match frames[frames.len() - 1].status {
        Status::Lost => writeln!(f, "     {}", painted(palette.bad, "the game is lost")),
        _ => Ok(()),
    }
}

pub fn moves(f: &mut Formatter<'_>, moves: &Moves, palette: Palette) -> fmt::Result {
    writeln!(f, "{}:", moves.title)?;
    frames(f, &moves.play, moves.lead, palette)
}

pub fn plans(f: &mut Formatter<'_>, plans: &Plans, palette: Palette) -> fmt::Result {
    match &plans.solvers {
        Some(play) => ending(f, play, palette),
        None => plan(f, &plans.optimal),
    }
}

fn plan(f: &mut Formatter<'_>, play: &Play) -> fmt::Result {
    match play.moves {
        None => Ok(()),
        Some(moves) if moves > LISTED_MOVES => {
            writeln!(f, "optimal play: {} (too long to print)", counted(moves, "move"))
        }
        Some(_) => writeln!(
            f,
            "optimal play: {}",
            joined(play.frames.iter().filter_map(|frame| frame.chosen.as_ref()), " ")
        ),
    }
}

/// Draws the last move of the solver's own plan that could be played, unless that move won.
fn ending(f: &mut Formatter<'_>, play: &Play, palette: Palette) -> fmt::Result {
    let [.., before, last] = &play.frames[..] else { return Ok(()) };
    if last.status == Status::Won {
        return Ok(());
    }
    writeln!(f, "move {} of the solver's plan:", last.number)?;
    frames(f, play, before.number, palette)
}

pub fn side_by_side(
    f: &mut Formatter<'_>,
    Boards { title, boards }: &Boards,
    palette: Palette,
) -> fmt::Result {
    let rows: Option<Vec<usize>> = boards.iter().map(|board| rows_to_draw(&board.play)).collect();
    // One more row shows a wall that was added below.
    let Some(rows) = rows.and_then(|rows| rows.into_iter().max()).map(|rows| rows + 1) else { return Ok(()) };
    writeln!(f, "{title}:")?;
    let panels =
        boards.iter().map(|Board { caption, play, .. }| panel(caption, play, &play.frames[0], rows, palette));
    write_panels(f, &Vec::from_iter(panels), palette)
}
