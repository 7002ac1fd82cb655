//! A failure, and the steps from it to a report: repeat, shrink, confirm, diagnose.

use super::bench::{Bench, Outcome};
use super::diagnose::diagnose;
use super::shrink::Shrinker;
use super::solver::{Ending, Stop};
use super::{Counterexample, Judge, Report, Verdict};
use crate::answer::plan_line;
use crate::budget::Budget;
use crate::cases::{Case, answers_of, input_of};
use crate::puzzle::Puzzle;
use crate::solve::Search;
use crate::text::printable_lines;
use crate::trace::Trace;
use crate::verify::reply::confirm;
use std::time::{Duration, Instant};

/// A report draws about so many rows of the optimal plan, and at least a few moves.
const DRAWN_ROWS: usize = 72;
/// So much is kept of the output of a run that was stopped for printing too much.
const FLOOD_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Finding<P: Puzzle> {
    origin: String,
    pub cases: Vec<Case<P>>,
    pub outcome: Outcome,
}

impl<P: Puzzle> Finding<P> {
    pub fn new(origin: &str, cases: &[Case<P>], outcome: Outcome) -> Self {
        Finding { origin: origin.into(), cases: cases.into(), outcome }
    }

    /// The case to show: the first wrong one, or else the last.
    pub fn culprit(&self) -> usize {
        self.outcome.faults.first().map_or(self.cases.len() - 1, |&(index, _)| index)
    }

    fn reason(&self) -> String {
        let limits = self.outcome.limits;
        match &self.outcome.run.ending {
            Ending::Finished => {
                self.outcome.faults.first().map(|(_, fault)| fault.to_string()).unwrap_or_default()
            }
            Ending::Crashed(how) => format!("the solver {how}"),
            Ending::OutOfCpuTime => format!("more than {} s of CPU time", limits.cpu.as_secs_f64()),
            Ending::OutOfWallTime => format!("still running after {} s", limits.wall.as_secs_f64()),
            Ending::OutOfMemory => format!("more than {} MiB of memory", limits.memory >> 20),
            Ending::TooMuchOutput => format!("more than {} MiB of output", limits.output >> 20),
        }
    }

    /// Fails if the reference does not confirm the answer on whose word the solver would be blamed.
    pub fn counterexample(&self, judge: &Judge<P>) -> Result<Counterexample, Stop> {
        let (number, run) = (self.culprit() as u64 + 1, &self.outcome.run);
        let Case { board, answer, .. } = &self.cases[self.culprit()];
        let mut search = Search::new();
        let plan = match self.outcome.verdict {
            Verdict::WrongAnswer => confirm(board, *answer, number, Budget::default())?,
            _ => search.plan(board).unwrap_or_default(),
        };
        let mut line =
            |case: &Case<P>| plan_line(search.plan(&case.board).unwrap_or_default().as_deref()) + "\n";
        let output = if run.ending == Ending::TooMuchOutput {
            &run.output[..run.output.len().min(FLOOD_BYTES)]
        } else {
            &run.output
        };
        Ok(Counterexample {
            input: input_of(&self.cases),
            expected: if judge.plans {
                self.cases.iter().map(&mut line).collect()
            } else {
                answers_of(&self.cases)
            },
            got: printable_lines(output),
            cases: self.cases.len() as u64,
            case: number,
            reason: self.reason(),
            standard_error: printable_lines(&run.errors),
            origin: self.origin.clone(),
            raw_output: output.into(),
            trace: Trace::optimal(board, plan.as_deref(), judge.palette)
                .brief((DRAWN_ROWS / board.size().rows).max(3))
                .to_string(),
        })
    }

    /// Fills in the report step by step, so that an interrupt keeps what is known by then.
    pub fn investigate(
        mut self,
        bench: Bench<'_, P>,
        probes: &[Case<P>],
        report: &mut Report,
    ) -> Result<(), Stop> {
        let verdict = self.outcome.verdict;
        (report.verdict, report.counterexample) = (verdict, Some(self.counterexample(bench.judge)?));
        bench.watcher.progress("shrinking", report.cases);
        report.flaky = !verdict.is_limit() && !self.repeats(bench)?;
        if report.flaky {
            return Ok(());
        }
        let original = self.clone();
        let shrunk = Shrinker::new(bench, probes).shrink(&mut self);
        if input_of(&self.cases) != input_of(&original.cases) {
            report.counterexample = Some(self.counterexample(bench.judge)?);
        }
        shrunk?;
        report.flaky = !verdict.is_limit() && !self.repeats(bench)?;
        if verdict == Verdict::WrongAnswer && !report.flaky {
            bench.watcher.progress("diagnosing", report.cases);
            diagnose(bench, &self, probes, report)?;
        }
        Ok(())
    }

    /// Whether the same cases fail again and again: at least once more, and up to eight times if that is quick.
    fn repeats(&self, bench: Bench<'_, P>) -> Result<bool, Stop> {
        let (started, failing) =
            (Instant::now(), |outcome: &Outcome| outcome.faults.first().map(|&(index, _)| index));
        for _ in (0..8).take_while(|&done| done == 0 || started.elapsed() < Duration::from_millis(200)) {
            let again = bench.run(&self.cases, self.outcome.limits)?;
            if again.verdict == Verdict::Accepted
                || again.verdict == self.outcome.verdict && failing(&again) != failing(&self.outcome)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
