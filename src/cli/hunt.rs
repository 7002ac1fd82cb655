//! The command `gridjudge hunt`, which searches on several threads for the hardest legal case: the one with the longest
//! answer or the largest search. It prints the best case that it has found when the time is up.

use super::options::{Jobs, seconds};
use super::terminal::{interrupt_flag, say, say_json, still_progress_line, tell};
use super::{Command, FINE, files};
use crate::cases::hunt::Hunter;
use crate::model::{Goal, Puzzle, input_file, printed};
use crate::solve::Search;
use crate::store::Inputs;
use anyhow::Context;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum GoalName {
    /// Find the case whose answer has the most moves
    Moves,
    /// Find the case on which a plain breadth-first search visits the most positions
    States,
}

#[derive(clap::Args)]
pub struct Hunt {
    /// The seed for the random search. Runs with different seeds try different cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to search, such as 90 (seconds), 10m or 8h. Ctrl-C stops early and prints the best case so far
    #[arg(long, value_name = "TIME", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// What makes a case hard
    #[arg(long, default_value = "moves")]
    goal: GoalName,
    /// Allow answers of more than 30 moves, which the problem statement rules out. Its other limits still apply
    #[arg(long)]
    any_depth: bool,
    /// Start the search from the hardest case in this input file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Print the case, its answer and the size of its search as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
}

impl Command for Hunt {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        Inputs::new().paths(&self.from).outputs()?;
        let goal = if self.goal == GoalName::Moves { Goal::Moves } else { Goal::States };
        let mut hunter = Hunter::<P>::new(goal, self.any_depth, self.seed);
        if let Some(path) = &self.from {
            let why = "keeps the statement's promises (--any-depth lifts the one about moves)";
            let resumed = hunter.from(files::boards(path)?.collect::<anyhow::Result<_>>()?);
            hunter = resumed.with_context(|| format!("no case in {} {why}", crate::base::shown(path)))?;
        }
        let (interrupted, line, deadline) =
            (interrupt_flag()?, still_progress_line(), Instant::now() + self.seconds);
        let should_stop = || interrupted.load(Relaxed) || Instant::now() >= deadline || hunter.is_finished();
        let unit = if goal == Goal::Moves { "moves" } else { "positions" };
        // No job begins until all threads have started, so that failing to start one is an error and not a crash.
        let (jobs, all_started) = (self.jobs.count(), OnceLock::<bool>::new());
        std::thread::scope(|scope| {
            let started = (0..jobs).try_for_each(|job| {
                let (hunter, all_started) = (&hunter, &all_started);
                let work = move || all_started.wait().then(|| hunter.work(job as u64, should_stop));
                std::thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            all_started.get_or_init(|| started.is_ok());
            started.with_context(|| format!("cannot start {jobs} threads; --jobs sets their number"))?;
            while !should_stop() {
                let best = hunter.best().map_or(0, |(score, _)| score);
                line.set_message(format!(
                    "best: {best} {unit}, after {} guesses",
                    hunter.guesses.load(Relaxed)
                ));
                line.tick();
                std::thread::sleep(Duration::from_millis(50));
            }
            anyhow::Ok(())
        })?;
        line.finish_and_clear();
        let (score, board) = hunter.best().context("no case was found")?;
        let measure = Search::new().measure(&board, usize::MAX).context("the case cannot be measured")?;
        let (input, moves, positions) = (input_file(&[board]), printed(measure.answer), measure.positions);
        tell(format!(
            "answer {moves}, and {positions} positions in a plain search, after {} guesses",
            hunter.guesses.load(Relaxed)
        ));
        if self.json {
            let Hunt { seed, any_depth, .. } = self;
            say_json::<P>(&serde_json::json!({
                "goal": goal, "seed": seed, "any_depth": any_depth, "score": score, "moves": moves, "states": positions, "input": input,
            }))?;
        } else {
            say(input)?;
        }
        Ok(FINE)
    }
}
