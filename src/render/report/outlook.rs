//! Lays out the last part of `gridjudge replay`'s output: how many more moves are needed to win from the final position
//! and, with `--moves`, a table of the legal moves from there.

use crate::base::{counted, joined};
use crate::model::Status;
use crate::render::document::{Block, Column, Entry, Tone};
use crate::render::style::Palette;
use crate::render::text;
use crate::solve::outlook::{Choice, Outlook};
use std::fmt::{self, Formatter};

impl Outlook {
    pub fn write(&self, f: &mut Formatter<'_>, palette: Palette) -> fmt::Result {
        text::write(f, &self.document(), palette)
    }

    /// The blocks to show. Nothing is said of a game that is over, since the trace has already said so.
    pub(in crate::render) fn document(&self) -> Vec<Block> {
        let is_over = matches!(self.status, Status::Won | Status::Lost);
        let mut blocks = Vec::from_iter((!is_over).then(|| Block::text(self.sentence())));
        blocks.extend(self.choices.as_deref().map(|choices| match choices {
            [] => Block::text("there is no legal move"),
            _ => self.table(choices),
        }));
        blocks
    }

    fn sentence(&self) -> String {
        let place =
            if self.status == Status::Illegal { "from the position before that move" } else { "from here" };
        match self.remaining {
            Ok(None) => format!("{place}, nothing wins"),
            Ok(Some(moves)) => {
                let plan =
                    self.plan.as_ref().map(|plan| format!(": {}", joined(plan, " "))).unwrap_or_default();
                format!("{place}, the shortest win takes {}{plan}", counted(moves, "more move"))
            }
            Err(error) => format!("{place}, it is not known what wins: {error}; --max-memory raises it"),
        }
    }

    fn table(&self, choices: &[Choice]) -> Block {
        let row = |choice: &Choice| {
            let is_best = self.is_best(choice);
            let fewest = match choice.remaining {
                Ok(Some(moves)) if is_best => format!("{moves} (best)"),
                Ok(Some(moves)) => moves.to_string(),
                Ok(None) => "nothing wins".into(),
                Err(_) => "not known".into(),
            };
            vec![
                Entry::of(&choice.chosen),
                Entry {
                    tone: (choice.status == Status::Lost).then_some(Tone::Bad),
                    ..Entry::of(choice.status.name())
                },
                Entry { tone: is_best.then_some(Tone::Good), ..Entry::of(fewest) },
                Entry::of(joined(&choice.rules, ", ")),
            ]
        };
        let columns = ["move", "outcome", "moves after it", "rules"].map(Column::of_words).into();
        Block::Table { columns, rows: choices.iter().map(row).collect() }
    }
}
