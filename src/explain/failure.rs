//! A failure, and the steps from it to a report: repeat, shrink, confirm, diagnose.

use super::diagnose::diagnose;
use super::shrink::Shrinker;
use super::{Counterexample, Diagnosis};
use crate::base::{Budget, integer, printable_lines};
use crate::cases::{Case, answers_of, input_of};
use crate::model::{Puzzle, plan_line};
use crate::run::{Ending, Outcome, RuleScore, Runner, Stop, Terms, Verdict};
use crate::solve::{Search, play};
use crate::verify::reply::confirm;
use std::time::{Duration, Instant};

/// So much is kept of the output of a run that was stopped for printing too much.
const FLOOD_BYTES: usize = 4096;

/// All that is known about a failure so far.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub verdict: Verdict,
    pub flaky: bool,
    pub counterexample: Counterexample,
    pub diagnosis: Vec<Diagnosis>,
    pub probes: Vec<RuleScore>,
}

#[derive(Clone)]
pub struct Failure<P: Puzzle> {
    origin: String,
    pub cases: Vec<Case<P>>,
    pub outcome: Outcome,
}

impl<P: Puzzle> Failure<P> {
    pub fn new(origin: &str, cases: &[Case<P>], outcome: Outcome) -> Self {
        Failure { origin: origin.into(), cases: cases.into(), outcome }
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
    pub fn counterexample(&self, terms: &Terms) -> Result<Counterexample, Stop> {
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
            expected: if terms.plans {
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
            optimal_play: play::optimal(board, plan.as_deref()).stored(),
            solvers_play: (terms.plans && self.outcome.verdict == Verdict::WrongAnswer)
                .then(|| play::played(board, &self.printed_moves()).stored()),
        })
    }

    fn printed_moves(&self) -> Vec<P::Move> {
        let output = String::from_utf8_lossy(&self.outcome.run.output);
        let words: Vec<&str> = output.split_whitespace().collect();
        let plan = words.split(|word| integer(word.as_bytes()).is_some()).nth(self.culprit() + 1);
        plan.unwrap_or_default().iter().map_while(|word| word.parse().ok()).collect()
    }

    /// The failure as it was found.
    pub fn unexplained(&self, terms: &Terms) -> Result<Explanation, Stop> {
        let (verdict, counterexample) = (self.outcome.verdict, self.counterexample(terms)?);
        Ok(Explanation { verdict, flaky: false, counterexample, diagnosis: Vec::new(), probes: Vec::new() })
    }

    /// Fills in the report step by step, so that an interrupt keeps what is known by then.
    pub fn explain(
        mut self,
        runner: Runner<'_>,
        probes: &[Case<P>],
        shrink_time: Duration,
        report: &mut Explanation,
    ) -> Result<(), Stop> {
        let verdict = self.outcome.verdict;
        report.flaky = !verdict.is_limit() && !self.repeats(runner)?;
        if report.flaky {
            return Ok(());
        }
        let original = self.clone();
        let shrunk = Shrinker::new(runner, probes, shrink_time).shrink(&mut self);
        if input_of(&self.cases) != input_of(&original.cases) {
            report.counterexample = self.counterexample(runner.terms)?;
        }
        shrunk?;
        report.flaky = !verdict.is_limit() && !self.repeats(runner)?;
        if verdict == Verdict::WrongAnswer && !report.flaky {
            diagnose(runner, &self, probes, report)?;
        }
        Ok(())
    }

    /// Whether the same cases fail again and again: at least once more, and up to eight times if that is quick.
    fn repeats(&self, runner: Runner<'_>) -> Result<bool, Stop> {
        let (started, failing) =
            (Instant::now(), |outcome: &Outcome| outcome.faults.first().map(|&(index, _)| index));
        for _ in (0..8).take_while(|&done| done == 0 || started.elapsed() < Duration::from_millis(200)) {
            let again = runner.run(&self.cases, self.outcome.limits)?;
            if again.verdict == Verdict::Accepted
                || again.verdict == self.outcome.verdict && failing(&again) != failing(&self.outcome)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
