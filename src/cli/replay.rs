//! `replay`.

use super::files;
use super::terminal::{palette, say, say_json};
use super::{Command, FINE, WRONG};
use crate::base::printable;
use crate::model::{Puzzle, Status};
use crate::render::page;
use crate::render::trace::Trace;
use crate::solve::play;
use crate::solve::position::{Position, Step};
use crate::solve::replay::{moves_in, replay};
use crate::store::Inputs;
use anyhow::anyhow;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Replay {
    /// The input file
    file: PathBuf,
    /// The moves, as in a plan: `3,4:U` for nut; `G`, `L` or `R` for robot, with or without spaces
    #[arg(value_name = "MOVE", allow_negative_numbers = true)]
    moves: Vec<String>,
    /// Which case, if the file has several
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    /// Also write a page that plays the moves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print each step as JSON, in place of the trace
    #[arg(long)]
    json: bool,
}

impl Command for Replay {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let html = Inputs::new().paths([&self.file]).outputs()?.optional("--html", self.html.as_deref())?;
        let (mut boards, name) = (files::boards::<P>(&self.file)?, crate::store::shown(&self.file));
        let number = self.case.map_or(1, usize::from);
        boards.by_ref().take(number - 1).try_for_each(|board| board.map(drop))?;
        let board = &boards.next().ok_or_else(|| anyhow!("{name} has no case {number}"))??;
        if self.case.is_none() && boards.next().transpose()?.is_some() {
            anyhow::bail!("{name} holds several cases; pick one with --case");
        }
        let moves = self.moves::<P>()?;
        if let Some(html) = html {
            html.write(page::of_play(board, &moves)?)?;
        }
        if self.json {
            say_json::<P>(&Steps { steps: steps(board, &moves) })?;
        } else {
            say(Trace::new(&play::played(board, &moves), palette()))?;
        }
        let last = replay(board, &moves).last().filter(|last| last.number == moves.len());
        Ok(if last.is_some_and(|last| matches!(last.status, Status::Playing | Status::Won)) {
            FINE
        } else {
            WRONG
        })
    }
}

impl Replay {
    /// A line from `solve --plan` may be pasted whole, with its count.
    fn moves<P: Puzzle>(&self) -> anyhow::Result<Vec<P::Move>> {
        let words: Vec<&str> = self.moves.iter().flat_map(|moves| moves.split_whitespace()).collect();
        let count = words.first().and_then(|first| first.parse::<i64>().ok());
        let mut moves = Vec::new();
        for word in &words[usize::from(count.is_some())..] {
            moves.extend(
                moves_in::<P>(word)
                    .map_err(|error| anyhow!("`{}` is not a move: {error}", printable(word)))?,
            );
        }
        if let Some(count) =
            count.filter(|&count| count != moves.len() as i64 && (count, moves.len()) != (-1, 0))
        {
            anyhow::bail!("`{count}` is not a move, nor the number of the moves after it");
        }
        Ok(moves)
    }
}

#[derive(serde::Serialize)]
#[serde(bound = "")]
struct Steps<'a, P: Puzzle> {
    steps: Vec<Step<'a, P>>,
}

/// One for each move, until the game ends or a move is illegal.
fn steps<'a, P: Puzzle>(board: &'a P, moves: &[P::Move]) -> Vec<Step<'a, P>> {
    let mut position = Some(Position::start(board));
    let step = |&chosen: &P::Move| {
        let step = position.take()?.step(chosen);
        position.clone_from(&step.after);
        Some(step)
    };
    moves.iter().map_while(step).collect()
}
