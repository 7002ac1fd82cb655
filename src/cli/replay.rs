//! `replay`.

use super::files::{self, keep_input};
use super::terminal::{palette, say};
use super::{Command, FINE, WRONG};
use crate::base::printable;
use crate::model::{Puzzle, Status};
use crate::render::page::Page;
use crate::render::trace::Trace;
use crate::solve::play;
use crate::solve::replay::{Step, replay};
use anyhow::anyhow;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Replay {
    /// The input file
    file: PathBuf,
    /// The moves, as in a plan: `3,4:U` for nut; `G`, `L` or `R` for robot
    #[arg(value_name = "MOVE", allow_negative_numbers = true)]
    moves: Vec<String>,
    /// Which case, if the file has several
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    /// Also write a page that plays the moves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Command for Replay {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        keep_input(&self.file, self.html.as_deref())?;
        let (mut boards, name) = (files::boards::<P>(&self.file)?, crate::store::shown(&self.file));
        let number = self.case.map_or(1, usize::from);
        boards.by_ref().take(number - 1).try_for_each(|board| board.map(drop))?;
        let board = &boards.next().ok_or_else(|| anyhow!("{name} has no case {number}"))??;
        if self.case.is_none() && boards.next().transpose()?.is_some() {
            anyhow::bail!("{name} holds several cases; pick one with --case");
        }
        // A line from `solve --plan` may be pasted whole, with its count.
        let words: Vec<&str> = self.moves.iter().flat_map(|moves| moves.split_whitespace()).collect();
        let has_count =
            words == ["-1"] || words.first().is_some_and(|first| first.parse() == Ok(words.len() - 1));
        let words = words.into_iter().skip(has_count.into());
        let parsed = |word: &str| {
            word.parse().map_err(|error| anyhow!("`{}` is not a move: {error}", printable(word)))
        };
        let moves = words.map(parsed).collect::<anyhow::Result<Vec<P::Move>>>()?;
        say(Trace::new(&play::played(board, &moves), palette()))?;
        if let Some(path) = &self.html {
            crate::store::write(path, Page::of_play(board, &moves).html()?)?;
        }
        let is_sound = |last: Step<P>| {
            last.number == moves.len() && matches!(last.status, Status::Playing | Status::Won)
        };
        Ok(if replay(board, &moves).last().is_some_and(is_sound) { FINE } else { WRONG })
    }
}
