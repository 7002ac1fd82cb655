//! The page that `--html` writes: one file that works offline.
//!
//! Everything on it is data from here, and every frame comes from the reference. The script only draws, and
//! sets text only as text.

mod file;

use super::document::Scene;
use super::report::table;
use crate::base::counted;
use crate::judge::Report;
use crate::model::{Puzzle, length, printed};
use crate::solve::play;
use file::File;
use std::io::{self, Write};
use std::marker::PhantomData;

pub fn of_play<P: Puzzle>(board: &P, moves: &[P::Move]) -> io::Result<Vec<u8>> {
    let mut play = play::played(board, moves).stored();
    play.unplayed = moves[play.frames.len() - 1..].iter().map(ToString::to_string).collect();
    html::<P>("a replay", &[Scene::new("case-1".into(), "Replay".into(), Some("The given moves"), &play)])
}

pub fn of_report<P: Puzzle>(report: &Report) -> io::Result<Vec<u8>> {
    let mut blocks = report.document_with_text("");
    blocks.extend(table::plot(std::slice::from_ref(report)));
    html::<P>(report.name(), &blocks)
}

pub fn of_table<P: Puzzle>(reports: &[Report]) -> io::Result<Vec<u8>> {
    html::<P>(&counted(reports.len(), "solver"), &table::document(reports))
}

fn html<P: Puzzle>(subject: &str, items: &[impl serde::Serialize]) -> io::Result<Vec<u8>> {
    let mut file = File::open::<P>(Vec::new(), &format!("{}: {subject}", P::TEXTS.title))?;
    items.iter().try_for_each(|item| file.add(item))?;
    file.close()
}

/// A page of optimal plans. It is written case by case and move by move, so no file is too large for it.
pub struct Solutions<P, W>(File<W>, PhantomData<P>);

impl<P: Puzzle, W: Write> Solutions<P, W> {
    pub fn new(out: W) -> io::Result<Self> {
        Ok(Solutions(File::open::<P>(out, P::TEXTS.title)?, PhantomData))
    }

    pub fn add(&mut self, case: u64, board: &P, plan: Option<&[P::Move]>) -> io::Result<()> {
        let title = format!("Case {case}: answer {}", printed(length(plan)));
        self.0.add(&Scene::new(format!("case-{case}"), title, None, &play::optimal(board, plan)))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.close()
    }
}
