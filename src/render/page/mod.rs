//! Makes the web pages that `--html` writes for `judge`, `solve` and `replay`. Each is one file that works offline.
//!
//! All content is computed here, and every position comes from the reference simulator. The page's script knows no
//! rules and only draws. It inserts text as plain text and never as HTML, so a solver's output cannot change the page.

mod file;

use super::document::{Block, Scene};
use super::report::table;
use crate::base::counted;
use crate::judge::Report;
use crate::model::{Puzzle, length, printed};
use crate::solve::outlook::Outlook;
use crate::solve::play;
use crate::solve::position::Position;
use file::File;
use std::io::{self, Write};
use std::marker::PhantomData;

/// The page for `replay`, on the case with this number.
pub fn of_play<P: Puzzle>(
    case: usize,
    start: &Position<'_, P>,
    moves: &[P::Move],
    outlook: &Outlook,
) -> io::Result<Vec<u8>> {
    let mut play = play::played_from(start.board, start.pieces.clone(), moves).stored();
    play.unplayed = moves[play.frames.len() - 1..].iter().map(ToString::to_string).collect();
    if outlook.remaining == Ok(None) {
        play.reach = play::reach(start.board, start.pieces.clone());
    }
    let mut file = File::open::<P>(Vec::new(), &format!("{}: a replay of case {case}", P::TEXTS.title))?;
    file.add(&Scene::replayed(format!("case-{case}"), &play))?;
    let blocks = outlook.document();
    if !blocks.is_empty() {
        file.add(&Block::Section { id: "outlook".into(), title: "Where the play ends".into(), blocks })?;
    }
    file.close()
}

pub fn of_report<P: Puzzle>(report: &Report) -> io::Result<Vec<u8>> {
    let mut blocks = report.document_with_text("");
    blocks.extend(table::plot(std::slice::from_ref(report)));
    html::<P>(report.name(), &blocks)
}

pub fn of_table<P: Puzzle>(reports: &[Report]) -> io::Result<Vec<u8>> {
    html::<P>(&counted(reports.len(), "solver"), &table::document(reports))
}

fn html<P: Puzzle>(subject: &str, blocks: &[Block]) -> io::Result<Vec<u8>> {
    let mut file = File::open::<P>(Vec::new(), &format!("{}: {subject}", P::TEXTS.title))?;
    blocks.iter().try_for_each(|block| file.add(block))?;
    file.close()
}

/// The page of shortest plans for `solve`. It is written case by case and move by move, so any input file fits.
pub struct Solutions<P, W>(File<W>, PhantomData<P>);

impl<P: Puzzle, W: Write> Solutions<P, W> {
    pub fn new(out: W) -> io::Result<Self> {
        Ok(Solutions(File::open::<P>(out, P::TEXTS.title)?, PhantomData))
    }

    pub fn add(&mut self, case: u64, board: &P, plan: Option<&[P::Move]>) -> io::Result<()> {
        let title = format!("Case {case}: answer {}", printed(length(plan)));
        self.0.add(&Scene::new(format!("case-{case}"), title, &play::optimal_with_reach(board, plan)))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.close()
    }
}
