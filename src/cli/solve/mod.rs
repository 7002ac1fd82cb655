//! The command `gridjudge solve`, the reference solver. It prints the fewest moves for each case of an input file and,
//! if asked, a shortest plan, a drawing of each move, JSON or a web page.

mod forms;
mod in_order;

use super::options::{Jobs, Memory};
use super::terminal::palette;
use super::{Command, FINE, files};
use crate::base::BudgetExceeded;
use crate::cases::MOST_POSITIONS;
use crate::model::{Puzzle, printed};
use crate::render::page::Solutions;
use crate::solve::{Engine, Search};
use crate::store::{Inputs, Output, kinds};
use crate::verify::VerifyError;
use forms::{Form, Solution};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    /// The fast solver, which searches over bitmasks
    Fast,
    /// A slower, plain search, whose code follows the rules as they are written
    Reference,
}

#[derive(clap::Args)]
pub struct Solve {
    /// The input file, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Which of gridjudge's two solvers to use. Both give the same answers
    #[arg(long, default_value = "fast")]
    engine: EngineName,
    /// After each answer, print the moves of a shortest way to win
    #[arg(long, group = "form")]
    plan: bool,
    /// Draw the board after each move, and say what happened and by which rule
    #[arg(long, group = "form")]
    trace: bool,
    /// Print the answers and their moves as one JSON object
    #[arg(long, group = "form")]
    json: bool,
    /// Add to each case in the JSON the number of positions that a plain breadth-first search visits
    #[arg(long, requires = "json", conflicts_with_all = ["plan", "trace"])]
    positions: bool,
    /// Also write a web page to this file, which shows the moves one by one
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    memory: Memory,
}

impl Command for Solve {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let page = Inputs::new().paths([&self.file]).outputs()?.result(&kinds::PAGE, self.html.as_deref())?;
        let mut out = BufWriter::new(io::stdout().lock());
        let solved = if self.plan || self.trace || self.json || page.is_some() {
            self.with_plans::<P>(&mut out, page)
        } else {
            self.each_case(Search::answer, |_, _: &P, answer| writeln!(out, "{}", printed(answer)))
        };
        // The answers before a faulty case are still good.
        let flushed = out.flush();
        solved.and_then(|()| Ok(flushed.map(|()| FINE)?))
    }
}

impl Solve {
    fn with_plans<P: Puzzle>(&self, out: &mut impl Write, page: Option<Output>) -> anyhow::Result<()> {
        let form = match (self.plan, self.trace, self.json) {
            (true, ..) => Form::Plan,
            (_, true, _) => Form::Trace(palette()),
            (.., true) => Form::Json,
            _ => Form::Answer,
        };
        let mut page = page.map(|page| anyhow::Ok(Solutions::<P, _>::new(page.draft()?)?)).transpose()?;
        let (mut printing, mut cases) = (Ok(()), 0);
        self.each_case(
            |search, board| self.solution(search, board),
            |case, board, solution| {
                cases = case;
                if printing.is_ok() {
                    printing = form.print(out, case, board, &solution);
                }
                match &mut page {
                    // The page is finished even if writing to standard output has failed.
                    Some(page) => page.add(case, board, solution.plan.as_deref()),
                    None => std::mem::replace(&mut printing, Ok(())),
                }
            },
        )?;
        let printed = printing.and_then(|()| form.close::<P>(out, cases)).and_then(|()| out.flush());
        if let Some(page) = page {
            page.finish()?.finish()?;
        }
        Ok(printed?)
    }

    fn solution<P: Puzzle>(&self, search: &mut Search<P>, board: &P) -> Result<Solution<P>, BudgetExceeded> {
        let plan = search.plan(board)?;
        // The cap grows with the board's area, so that the search of even the largest maze is counted.
        let most = MOST_POSITIONS.max(4 * board.size().area());
        let positions = self.positions.then(|| search.measure(board, most).map(|measure| measure.positions));
        Ok(Solution { plan, positions })
    }

    /// Solves the cases in parallel, and emits them in order.
    fn each_case<P: Puzzle, T: Send>(
        &self,
        work: impl Fn(&mut Search<P>, &P) -> Result<T, BudgetExceeded> + Sync,
        mut emit: impl FnMut(u64, &P, T) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let engine = match self.engine {
            EngineName::Fast => Engine::Fast,
            EngineName::Reference => Engine::Reference,
        };
        let mut case = 0;
        let finish = |board: &P, result: Result<T, BudgetExceeded>| {
            case += 1;
            let explain = |exceeded| self.memory.explain(&self.file, VerifyError::Budget { case, exceeded });
            Ok(emit(case, board, result.map_err(explain)?)?)
        };
        let crew = in_order::Crew { jobs: self.jobs.count(), engine, budget: self.memory.budget() };
        crew.solve(files::boards::<P>(&self.file)?, work, finish)
    }
}
