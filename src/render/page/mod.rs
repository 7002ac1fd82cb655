//! The page that `--html` writes: one file that works offline.
//!
//! Everything on it is data from here, and every frame comes from the reference. The script only draws, and
//! sets text only as text.

mod block;
mod document;
mod evidence;
mod failure;
mod report;
mod scene;
mod solvers;
mod steps;

use crate::base::counted;
use crate::judge::Report;
use crate::model::{Puzzle, length, printed};
use crate::solve::play;
use block::Block;
use document::Document;
use scene::Scene;
use std::io::{self, Write};
use std::marker::PhantomData;

pub struct Page<P> {
    title: String,
    blocks: Vec<Block>,
    puzzle: PhantomData<P>,
}

impl<P: Puzzle> Page<P> {
    fn new(subject: &str, blocks: Vec<Block>) -> Self {
        Page { title: format!("{}: {subject}", P::TEXTS.title), blocks, puzzle: PhantomData }
    }

    pub fn of_play(board: &P, moves: &[P::Move]) -> Self {
        let mut play = play::played(board, moves).stored();
        play.unplayed = moves[play.frames.len() - 1..].iter().map(ToString::to_string).collect();
        let scene = Scene::new("case-1".into(), "Replay".into(), Some("The given moves"), &play);
        Page::new("a replay", vec![Block::player(&scene)])
    }

    pub fn of_report(report: &Report) -> Self {
        let mut blocks = report::blocks(report, "");
        blocks.extend(solvers::plot(std::slice::from_ref(report)));
        Page::new(report.name(), blocks)
    }

    pub fn of_table(reports: &[Report]) -> Self {
        Page::new(&counted(reports.len(), "solver"), solvers::blocks(reports))
    }

    pub fn html(&self) -> io::Result<Vec<u8>> {
        let mut document = Document::open::<P>(Vec::new(), &self.title)?;
        self.blocks.iter().try_for_each(|block| document.add(block))?;
        document.close()
    }
}

/// A page of optimal plans. It is written case by case and move by move, so no file is too large for it.
pub struct Solutions<P, W>(Document<W>, PhantomData<P>);

impl<P: Puzzle, W: Write> Solutions<P, W> {
    pub fn new(out: W) -> io::Result<Self> {
        Ok(Solutions(Document::open::<P>(out, P::TEXTS.title)?, PhantomData))
    }

    pub fn add(&mut self, case: u64, board: &P, plan: Option<&[P::Move]>) -> io::Result<()> {
        let title = format!("Case {case}: answer {}", printed(length(plan)));
        self.0.add(&Scene::new(format!("case-{case}"), title, None, &play::optimal(board, plan)))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.close()
    }
}
