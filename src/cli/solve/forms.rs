//! Prints one solved case for `gridjudge solve`, as a bare answer, a plan, a drawn trace or JSON. Each form is written
//! move by move, since a plan may have millions of moves.

use crate::model::{JSON_VERSION, Puzzle, length, printed};
use crate::render::style::{Palette, painted};
use crate::render::trace::Trace;
use crate::solve::play;
use std::io::{self, Write};

pub struct Solution<P: Puzzle> {
    pub plan: Option<Vec<P::Move>>,
    /// The size of a plain search. It is `None` if not asked for, and `Some(None)` if too large to count.
    pub positions: Option<Option<usize>>,
}

#[derive(Clone, Copy)]
pub enum Form {
    Answer,
    Plan,
    Trace(Palette),
    Json,
}

impl Form {
    pub fn print<P: Puzzle>(
        self,
        out: &mut impl Write,
        case: u64,
        board: &P,
        solution: &Solution<P>,
    ) -> io::Result<()> {
        let plan = solution.plan.as_deref();
        let answer = printed(length(plan));
        match self {
            Form::Answer => writeln!(out, "{answer}"),
            Form::Plan => {
                write!(out, "{answer}")?;
                plan.unwrap_or_default().iter().try_for_each(|chosen| write!(out, " {chosen}"))?;
                writeln!(out)
            }
            Form::Trace(palette) => {
                let heading = painted(palette.heading, format!("case {case}: {answer}"));
                let gap = if case > 1 { "\n" } else { "" };
                write!(out, "{gap}{heading}\n{}", Trace::new(&play::optimal(board, plan), palette))
            }
            Form::Json => {
                if case == 1 { open_json::<P>(out) } else { write!(out, ",") }?;
                write!(out, r#"{{"answer":{answer},"case":{case},"plan":"#)?;
                serde_json::to_writer(&mut *out, &plan.map(Moves))?;
                if let Some(positions) = solution.positions {
                    write!(out, r#","positions":{}"#, serde_json::json!(positions))?;
                }
                write!(out, "}}")
            }
        }
    }

    /// Writes whatever must follow the last case. `cases` is the number of cases that were printed.
    pub fn close<P: Puzzle>(self, out: &mut impl Write, cases: u64) -> io::Result<()> {
        match self {
            Form::Json if cases == 0 => open_json::<P>(out).and_then(|()| writeln!(out, "]}}")),
            Form::Json => writeln!(out, "]}}"),
            _ => Ok(()),
        }
    }
}

fn open_json<P: Puzzle>(out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"version":{JSON_VERSION},"puzzle":"{}","cases":["#, P::NAME)
}

/// Serialises moves as a list of strings, without building the strings in memory.
struct Moves<'a, M>(&'a [M]);

impl<M: std::fmt::Display> serde::Serialize for Moves<'_, M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeSeq;
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        self.0.iter().try_for_each(|chosen| list.serialize_element(&format_args!("{chosen}")))?;
        list.end()
    }
}
