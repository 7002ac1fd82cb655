//! `solve`.

use super::options::{Jobs, Memory};
use super::terminal::palette;
use super::{Command, FINE, files};
use crate::base::BudgetExceeded;
use crate::model::{Puzzle, length, plan_line, printed};
use crate::render::page::Page;
use crate::render::style::painted;
use crate::render::trace::Trace;
use crate::solve::workers::Workers;
use crate::solve::{Engine, Search, play};
use crate::verify::VerifyError;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// For each job, boards are read ahead up to about this size. It bounds the memory, whatever the file.
const BYTES_AHEAD: usize = 1 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    /// The bitmask search
    Fast,
    /// A plain search over the simulator that reads like the rules
    Reference,
}

#[derive(clap::Args)]
pub struct Solve {
    /// The input file
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Which implementation does the work
    #[arg(long, default_value = "fast")]
    engine: EngineName,
    /// Print the moves of a shortest plan after each answer
    #[arg(long, group = "form")]
    plan: bool,
    /// Draw the board after each move, and say what happened and by which rule
    #[arg(long, group = "form")]
    trace: bool,
    /// Print the answers and plans as one JSON object
    #[arg(long, group = "form")]
    json: bool,
    /// Also write a page that plays the plans
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    memory: Memory,
}

impl Command for Solve {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        crate::store::Inputs::new()
            .paths([&self.file])
            .outputs()?
            .optional("--html", self.html.as_deref())?;
        let mut out = BufWriter::new(io::stdout().lock());
        let solved = if self.plan || self.trace || self.json || self.html.is_some() {
            self.with_plans::<P>(&mut out)
        } else {
            self.each_case(Search::answer, |_, _: &P, answer| writeln!(out, "{}", printed(answer)))
        };
        // The answers before a faulty case are still good.
        out.flush()?;
        solved.map(|()| FINE)
    }
}

impl Solve {
    fn with_plans<P: Puzzle>(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let (palette, mut page) = (palette(), self.html.as_ref().map(|_| Page::<P>::new()));
        // The object is written piece by piece, so that memory does not grow with the file.
        let opening =
            format!(r#"{{"version":{},"puzzle":"{}","cases":["#, crate::model::JSON_VERSION, P::NAME);
        let mut has_opened = false;
        self.each_case(Search::plan, |case, board: &P, plan| {
            let (plan, answer) = (plan.as_deref(), printed(length(plan.as_deref())));
            page.iter_mut().for_each(|page| page.add_solution(case, board, plan));
            if self.trace {
                let heading = painted(palette.heading, format!("case {case}: {answer}"));
                write!(
                    out,
                    "{}{heading}\n{}",
                    if case > 1 { "\n" } else { "" },
                    Trace::new(&play::optimal(board, plan), palette)
                )
            } else if self.json {
                let moves = plan.map(|plan| Vec::from_iter(plan.iter().map(ToString::to_string)));
                let lead = if std::mem::replace(&mut has_opened, true) { "," } else { &opening };
                write!(out, "{lead}{}", serde_json::json!({ "case": case, "answer": answer, "plan": moves }))
            } else if self.plan {
                writeln!(out, "{}", plan_line(plan))
            } else {
                writeln!(out, "{answer}")
            }
        })?;
        if self.json {
            writeln!(out, "{}]}}", if has_opened { "" } else { &opening })?;
        }
        page.zip(self.html.as_ref()).map_or(Ok(()), |(page, path)| crate::store::write(path, page.html()?))
    }

    /// Solves the cases in parallel, and emits them in order.
    fn each_case<P: Puzzle, T: Send>(
        &self,
        work: impl Fn(&mut Search<P>, &P) -> Result<T, BudgetExceeded> + Sync,
        mut emit: impl FnMut(u64, &P, T) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut boards, jobs) = (files::boards::<P>(&self.file)?, self.jobs.count());
        let engine = match self.engine {
            EngineName::Fast => Engine::Fast,
            EngineName::Reference => Engine::Reference,
        };
        let (budget, mut case) = (self.memory.budget(), 0);
        let mut finish = |board: &P, result: Result<T, BudgetExceeded>| -> anyhow::Result<()> {
            case += 1;
            let result = result
                .map_err(|exceeded| self.memory.explain(&self.file, VerifyError::Budget { case, exceeded }));
            Ok(emit(case, board, result?)?)
        };
        // One job gains nothing from reading ahead, and would lose its cache.
        if jobs == 1 {
            let mut search = Search::new().engine(engine).budget(budget);
            return boards
                .try_for_each(|board| board.and_then(|board| finish(&board, work(&mut search, &board))));
        }
        let workers = Workers::new(jobs, engine, budget)?;
        loop {
            let (mut round, mut ahead, mut fault) = (Vec::new(), 0, Ok(()));
            while fault.is_ok() && (round.len() < jobs || ahead < BYTES_AHEAD * jobs) {
                let Some(board) = boards.next() else { break };
                fault = board.map(|board| {
                    // A board's bits, and room for a plan that visits every cell.
                    ahead += 100 + 2 * board.size().area();
                    round.push(board);
                });
            }
            round
                .iter()
                .zip(workers.solve(&round, &work))
                .try_for_each(|(board, result)| finish(board, result))?;
            if fault.is_err() || round.is_empty() {
                return fault;
            }
        }
    }
}
