//! Chooses the few dozen small input files on which candidate repairs are first tried: some that the solver fails, and
//! some that it passes. For each it records how the unedited solver does, and how much work an edited one is allowed.

use super::context::Context;
use super::failures::{File, MOST_POSITIONS};
use super::lab::Bench;
use super::pace::{Pace, Sample};
use crate::cases::suite::Suite;
use crate::cases::{Case, answers_of, input_of, positions};
use crate::grading::{Limits, Run, Runner, Solver, Stop, Terms, Verdict};
use crate::model::Puzzle;
use crate::programs::BuildError;
use crate::repair::rewrite::Choices;
use crate::repair::rewrite::harness::{Effort, Ending, Reply, Request};
use std::collections::HashSet;

/// Small fixed cases are sent one by one until they have taken this many microseconds.
const PROBING_MICROS: u64 = 400_000;
/// The most failing fixed cases that become inputs.
const MOST_FAILING: usize = 8;
/// The passing fixed cases go into files of these lengths. The first are short, since most edits fail at once.
const FILE_LENGTHS: [usize; 6] = [2, 3, 5, 8, 12, 15];
/// What it costs to start a run, in microseconds.
const STARTING_MICROS: u64 = 300;

/// On a second try, a run gets this many times its usual allowance. A solver that tells four mice apart searches up to
/// 24 times the positions that the allowance is made for.
const PATIENCE: Effort = Effort { steps: 32, micros: 16 };

static NO_EDIT: Choices = Vec::new();

/// How one run on an input went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    /// It used up its allowance, so it may hang or may just need longer.
    Stopped,
}

pub struct Input<P> {
    pub cases: File<P>,
    /// The number under which the lab keeps this input's file.
    number: usize,
    /// Whether the source fails this input with no edit switched on. `crashes` says whether it does so by crashing.
    pub fails: bool,
    pub crashes: bool,
    /// The most steps and time that an edited solver may take on this input.
    most: Effort,
    /// About how many microseconds an edited solver takes on this input.
    pub cost: u64,
}

/// Wraps the output of a finished run as a solver, so that it can be graded like any other.
struct Made<'a>(&'a [u8]);

impl Solver for Made<'_> {
    fn run(&self, _: &str, _: Limits) -> Result<Run, Stop> {
        Ok(Run { output: self.0.into(), ..Run::default() })
    }
}

impl<P: Puzzle> Input<P> {
    pub fn request<'a>(&self, choices: &'a Choices) -> Request<'a> {
        // A plan takes less than 16 bytes for each move.
        let moves: usize = self.cases.iter().map(|case| case.answer.unwrap_or(0) as usize).sum();
        let most_output = 64 + 4 * answers_of(&self.cases).len() + 16 * moves;
        Request { input: self.number, most: self.most, most_output, wants_slots: false, choices }
    }

    /// A request that allows many times the usual steps and time.
    pub fn patient<'a>(&self, choices: &'a Choices) -> Request<'a> {
        let most =
            Effort { steps: PATIENCE.steps * self.most.steps, micros: PATIENCE.micros * self.most.micros };
        Request { most, ..self.request(choices) }
    }

    /// A request that also asks which slots the run reaches. Python is several times slower while it is traced, so
    /// this allows more time, but no more steps.
    pub fn traced<'a>(&self, choices: &'a Choices) -> Request<'a> {
        let most = Effort { micros: PATIENCE.micros * self.most.micros, ..self.most };
        Request { wants_slots: true, most, ..self.request(choices) }
    }

    pub fn outcome(&self, reply: &Reply, terms: &Terms) -> Outcome {
        let graded = || Runner { solver: &Made(&reply.output), terms }.run(&self.cases, terms.limits);
        match reply.ending {
            Ending::Finished if graded().is_ok_and(|it| it.verdict == Verdict::Accepted) => Outcome::Passed,
            _ if self.was_too_slow(reply) => Outcome::Stopped,
            _ => Outcome::Failed,
        }
    }

    /// Whether a run was stopped for its steps or its time, and not for printing too much.
    fn was_too_slow(&self, reply: &Reply) -> bool {
        let has_used_it_up =
            reply.used.steps > self.most.steps || 10 * reply.used.micros > 9 * self.most.micros;
        reply.ending == Ending::Stopped && has_used_it_up
    }
}

pub struct Inputs<'a, P: Puzzle> {
    context: &'a Context<'a, P>,
    /// The source, built as a schema with no edits.
    base: Bench,
    pace: Pace,
    /// The texts of the files that have been run, whether they were kept or not.
    seen: HashSet<String>,
    /// The inputs. The first is the one on which every edit is tried first, and is a failing one if there is any.
    pub all: Vec<Input<P>>,
}

impl<'a, P: Puzzle> Inputs<'a, P> {
    /// Runs the unedited source on small fixed cases and on the known failures, and picks the inputs from them.
    pub fn new(context: &'a Context<'a, P>, base: Bench) -> Result<Self, BuildError> {
        let pace = Pace::unknown(context.source.language.switch.is_some());
        let mut inputs = Inputs { context, base, pace, seen: HashSet::new(), all: Vec::new() };
        let (mut failing, passing): (Vec<_>, Vec<_>) =
            inputs.probe()?.into_iter().partition(|input| input.fails);
        failing.sort_by_key(|input| input.cost);
        let step = failing.len().div_ceil(2 * MOST_FAILING).max(1);

        let mut files = context.failures();
        files.push(context.suite.samples.cases.clone());
        files.extend(failing.into_iter().step_by(step).take(MOST_FAILING).map(|input| input.cases));
        let mut passing = passing.into_iter().flat_map(|input| input.cases);
        let lengths =
            FILE_LENGTHS.into_iter().chain(FILE_LENGTHS[FILE_LENGTHS.len() - 1..].iter().copied().cycle());
        files.extend(
            lengths
                .map(|length| Vec::from_iter(passing.by_ref().take(length)))
                .take_while(|it| !it.is_empty()),
        );
        inputs.add(files)?;

        // A shrunk counterexample shows just one fault, so it stays first unless another failure is far quicker to run.
        let weight = |index: usize| inputs.all[index].cost * if index == 0 { 1 } else { 4 };
        if let Some(first) =
            (0..inputs.all.len()).filter(|&it| inputs.all[it].fails).min_by_key(|&it| weight(it))
        {
            inputs.all.swap(0, first);
        }
        Ok(inputs)
    }

    /// Sends small cases one by one. The first few show how much work the others should be allowed.
    fn probe(&mut self) -> Result<Vec<Input<P>>, BuildError> {
        let (mut cases, mut probed, mut samples, mut spent) =
            (probes(&self.context.suite).into_iter(), Vec::new(), Vec::new(), 0);
        for count in [3, 6, 12, 30].into_iter().chain(std::iter::repeat(100)) {
            let is_enough = spent > PROBING_MICROS && samples.len() >= 20 || spent > 5 * PROBING_MICROS;
            if is_enough || cases.len() == 0 {
                break;
            }
            for (input, reply) in self.run(cases.by_ref().take(count).map(|case| vec![case]).collect())? {
                spent += reply.used.micros;
                let (positions, settled) = (positions(&input.cases), self.settled(input, &reply));
                samples.push(Sample {
                    reply,
                    positions,
                    is_right: settled.as_ref().is_some_and(|it| !it.fails),
                });
                probed.extend(settled);
            }
            self.pace = self.pace.learnt_from(&samples);
        }
        Ok(probed)
    }

    /// An input on which the unedited source has not been run. Edits are allowed more work on it, since less is known.
    pub fn unseen(&self, cases: File<P>) -> Result<Input<P>, BuildError> {
        let Effort { steps, micros } = self.pace.allowance(&cases, Effort::default());
        let (most, cost) =
            (Effort { steps: 4 * steps, micros: 3 * micros }, self.pace.expected(&cases).micros);
        let number = self.context.lab.keep_input(&input_of(&cases))?;
        Ok(Input { cases, number, fails: false, crashes: false, most, cost })
    }

    fn run(&self, files: Vec<File<P>>) -> Result<Vec<(Input<P>, Reply)>, BuildError> {
        let inputs = files.into_iter().map(|cases| self.unseen(cases)).collect::<Result<Vec<_>, _>>()?;
        let requests = Vec::from_iter(inputs.iter().map(|input| input.request(&NO_EDIT)));
        Ok(inputs.into_iter().zip(self.context.lab.run(&self.base, &requests)?).collect())
    }

    /// Completes an input with the result of the unedited source. Returns `None` if that was merely too slow, which
    /// shows nothing.
    fn settled(&self, input: Input<P>, reply: &Reply) -> Option<Input<P>> {
        let (job, was_stopped) = (self.context.job, reply.ending == Ending::Stopped);
        if input.was_too_slow(reply) && !job.report.verdict.is_limit() {
            return None;
        }
        let most =
            self.pace.allowance(&input.cases, if was_stopped { Effort::default() } else { reply.used });
        Some(Input {
            fails: input.outcome(reply, &job.judge.terms) != Outcome::Passed,
            crashes: reply.ending == Ending::Crashed,
            cost: STARTING_MICROS + if was_stopped { reply.used.micros / 4 } else { reply.used.micros },
            most,
            ..input
        })
    }

    /// Runs the unedited source on those files that are new and small enough, and adds them to the inputs.
    pub fn add(&mut self, mut files: Vec<File<P>>) -> Result<(), BuildError> {
        files.retain(|cases| positions(cases) <= MOST_POSITIONS && self.seen.insert(input_of(cases)));
        for (input, reply) in self.run(files)? {
            self.all.extend(self.settled(input, &reply));
        }
        Ok(())
    }

    /// The slots that the unedited source reaches on the first input.
    pub fn reached_at_first(&self) -> Result<Vec<bool>, BuildError> {
        Ok(self.context.lab.run(&self.base, &[self.all[0].traced(&NO_EDIT)])?.remove(0).reached)
    }

    pub fn failing(&self) -> usize {
        self.all.iter().filter(|input| input.fails).count()
    }
}

/// Small fixed cases, shuffled so that any prefix has some of each kind, with the small searches tending to be first.
fn probes<P: Puzzle>(suite: &Suite<P>) -> Vec<Case<P>> {
    const SCATTER: usize = 7919;
    let mut cases = suite.assorted();
    cases.sort_by_key(|case| case.positions);
    let (count, mut ranked) = (cases.len().max(1), Vec::from_iter(cases.into_iter().enumerate()));
    ranked.sort_by_key(|(rank, _)| rank * SCATTER % count + rank / 2);
    ranked.into_iter().map(|(_, case)| case).collect()
}
