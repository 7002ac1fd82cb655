//! The command `gridjudge replay`, which plays the user's moves on one board and shows what each move does. It then
//! says how many more moves are needed to win. Play can start from a case in an input file, or from a position drawn as
//! text.

use super::files::{self, Name};
use super::terminal::{palette, say, say_json};
use super::{Command, FINE, WRONG};
use crate::base::{Budget, InputError, printable};
use crate::cases::drawing::Drawing;
use crate::model::{Puzzle, Status, printed, read};
use crate::render::page;
use crate::render::trace::Trace;
use crate::solve::outlook::{Outlook, Remaining};
use crate::solve::play;
use crate::solve::position::{Position, Step};
use crate::solve::replay::{self, moves_in, replay_from};
use crate::store::{Inputs, kinds};
use anyhow::anyhow;
use serde_json::{Value, json};
use std::fmt::from_fn;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// A file longer than this is never taken for a drawn position, so it need not be held in memory whole.
const LONGEST_DRAWING: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Replay {
    /// An input file, or a file with one position as gridjudge draws it. Give `-` for standard input
    file: PathBuf,
    /// The moves to play: `3,4:U` (row, column and direction) for nut; `G`, `L` or `R` for robot, with or without
    /// spaces
    #[arg(value_name = "MOVE", allow_negative_numbers = true)]
    moves: Vec<String>,
    /// The number of the case to play, if the file has several cases
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    /// Also list each legal move from the last position, with its result and the fewest moves that win after it
    #[arg(long = "moves")]
    lists_moves: bool,
    /// The most memory for each search for the shortest way to win, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 128)]
    max_memory: u64,
    /// Also write a web page to this file, which shows the moves one by one
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print each move, and the number of moves still needed to win, as JSON instead of drawings
    #[arg(long)]
    json: bool,
}

impl Command for Replay {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let html = Inputs::new().paths([&self.file]).outputs()?.result(&kinds::PAGE, self.html.as_deref())?;
        let (drawing, moves) = (self.drawing::<P>()?, self.moves::<P>()?);
        let start = drawing.position();
        let (board, first) = (start.board, replay::Step::at(start.board, start.pieces.clone()));
        let last = replay_from(board, first, &moves).last().expect("a play has a start");
        let (end, budget) = (Position { board, pieces: last.position }, Budget::from_mib(self.max_memory));
        let outlook = Outlook::new(&end, last.status, self.lists_moves, budget);
        if let Some(html) = html {
            html.write(page::of_play(self.case.map_or(1, usize::from), &start, &moves, &outlook)?)?;
        }
        if self.json {
            say_json::<P>(&Json::new(steps(start, &moves), &outlook))?;
        } else {
            say(Trace::new(&play::played_from(board, start.pieces, &moves), palette()))?;
            say(from_fn(|f| outlook.write(f, palette())))?;
        }
        let is_fine = last.number == moves.len() && matches!(last.status, Status::Playing | Status::Won);
        Ok(if is_fine { FINE } else { WRONG })
    }
}

impl Replay {
    /// The chosen case of an input file, or else the position that the file draws.
    fn drawing<P: Puzzle>(&self) -> anyhow::Result<Drawing<P>> {
        let (name, mut file, mut head) = (Name::of(&self.file), files::open(&self.file)?, Vec::new());
        file.by_ref()
            .take(LONGEST_DRAWING)
            .read_to_end(&mut head)
            .map_err(|error| name.input_error(error.into()))?;
        let (number, mut boards) = (self.case.map_or(1, usize::from), read::<P>(head.as_slice().chain(file)));
        let mut board = None;
        for case in 1..=number {
            board = match boards.next().ok_or_else(|| anyhow!("{} has no case {number}", name.0))? {
                Ok(board) => Some(board),
                Err(error) if case == 1 && (head.len() as u64) < LONGEST_DRAWING => {
                    let drawing =
                        Drawing::parse(&head).map_err(|other| name.input_error(further(error, other)))?;
                    anyhow::ensure!(number == 1, "{} has no case {number}", name.0);
                    return Ok(drawing);
                }
                Err(error) => return Err(name.input_error(error)),
            };
        }
        if self.case.is_none()
            && boards.next().transpose().map_err(|error| name.input_error(error))?.is_some()
        {
            anyhow::bail!("{} holds several cases; pick one with --case", name.0);
        }
        Ok(board.expect("cases are numbered from 1").into())
    }

    /// Parses the moves. They may start with their count, so that a line from `solve --plan` can be pasted whole.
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

/// Picks the error to show for a file that is neither an input file nor a drawing. The reading that got further is more
/// likely what the user meant.
fn further(as_input: InputError, as_drawing: InputError) -> InputError {
    match (&as_input, &as_drawing) {
        (InputError::Malformed(one), InputError::Malformed(other))
            if (other.line, other.column) >= (one.line, one.column) =>
        {
            as_drawing
        }
        _ => as_input,
    }
}

#[derive(serde::Serialize)]
#[serde(bound = "")]
struct Json<'a, P: Puzzle> {
    steps: Vec<Step<'a, P>>,
    remaining: Option<i64>,
    plan: &'a Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Value>>,
}

impl<'a, P: Puzzle> Json<'a, P> {
    fn new(steps: Vec<Step<'a, P>>, outlook: &'a Outlook) -> Self {
        let number = |remaining: Remaining| remaining.ok().map(printed);
        let moves = outlook.choices.as_ref().map(|choices| {
            Vec::from_iter(choices.iter().map(|it| {
                json!({ "move": it.chosen, "status": it.status, "rules": it.rules, "remaining": number(it.remaining) })
            }))
        });
        Json { steps, remaining: number(outlook.remaining), plan: &outlook.plan, moves }
    }
}

/// One step for each move, until the game ends or a move is illegal.
fn steps<'a, P: Puzzle>(start: Position<'a, P>, moves: &[P::Move]) -> Vec<Step<'a, P>> {
    let mut position = Some(start);
    let step = |&chosen: &P::Move| {
        let step = position.take()?.step(chosen);
        position.clone_from(&step.after);
        Some(step)
    };
    moves.iter().map_while(step).collect()
}
