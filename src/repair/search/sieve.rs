//! The first, quick test of candidate repairs. It compiles many edits into shared programs (*schemas*), runs each edit
//! on a few dozen small inputs, and records which failing inputs it cured and which passing ones it broke.

use super::context::Context;
use super::failures::{File, MOST_POSITIONS};
use super::inputs::{Input, Inputs, Outcome};
use super::lab::Bench;
use super::suspects::Score;
use crate::cases::positions;
use crate::model::Puzzle;
use crate::programs::BuildError;
use crate::repair::rewrite::harness::{Checks, Reply, Request, Toolchain};
use crate::repair::rewrite::{Choices, Edit, Schema, Slots, build_schemas};
use std::collections::{BTreeMap, HashMap};

/// A harness is given about this many microseconds of work at a time, so that starting it costs little.
const BATCH_MICROS: u64 = 150_000;
/// The time for which an edit that has passed all inputs is run on the fixed cases, before it is built properly.
const REHEARSAL_MICROS: u64 = 1_200_000;

/// An edit is identified by its index in the list of all edits, and an input by its index in [`Inputs::all`].
pub struct Sieve<'a, P: Puzzle> {
    context: &'a Context<'a, P>,
    slots: &'a Slots<'a>,
    edits: &'a [Edit],
    toolchain: &'a Toolchain,
    pub inputs: Inputs<'a, P>,
    /// The slots that the unedited source reaches on the first input.
    reached: Vec<bool>,
    benches: Vec<Bench>,
    /// For each edit that has been built, the index in `benches` of the schema that holds it.
    homes: HashMap<usize, usize>,
    /// For each edit, how it did on each input that it has been run on.
    results: BTreeMap<usize, BTreeMap<usize, Outcome>>,
}

impl<'a, P: Puzzle> Sieve<'a, P> {
    /// Returns `None` unless the unedited source builds as a schema, and fails a small input in that form.
    pub fn new(
        context: &'a Context<'a, P>,
        slots: &'a Slots<'a>,
        edits: &'a [Edit],
    ) -> Result<Option<Self>, BuildError> {
        let (lab, mut refused_dialects, mut tried_checks) = (&context.lab, Vec::new(), Vec::new());
        if context.failures().iter().all(|cases| positions(cases) > MOST_POSITIONS) {
            return Ok(None);
        }
        for toolchain in &lab.toolchains {
            if refused_dialects.contains(&&toolchain.dialect) || tried_checks.contains(&toolchain.checks) {
                continue;
            }
            context.tell("running the source on small cases");
            let run_the_text = || {
                let schema = Schema::new(slots, []);
                let Ok(recipe) = lab.compile(toolchain, &schema)? else { return Ok(None) };
                Inputs::new(context, Bench { schema, recipe }).map(Some)
            };
            let Some(inputs) = context.side_by_side(run_the_text, || lab.precompile(toolchain)).0? else {
                refused_dialects.push(&toolchain.dialect);
                continue;
            };
            tried_checks.push(toolchain.checks);
            // These checks also object to a few things that the judge allows, such as `&v[v.size()]`.
            let is_too_strict = toolchain.checks != Checks::None
                && !context.hints.crashes
                && inputs.all.iter().all(|it| it.crashes);
            if inputs.failing() > 0 && !is_too_strict {
                let (reached, (benches, homes, results)) = (inputs.reached_at_first()?, Default::default());
                return Ok(Some(Sieve {
                    context,
                    slots,
                    edits,
                    toolchain,
                    inputs,
                    reached,
                    benches,
                    homes,
                    results,
                }));
            }
        }
        Ok(None)
    }

    /// Whether the first failing input runs the code that an edit changes. If not, the edit cannot cure it.
    pub fn is_reached(&self, edit: usize) -> bool {
        self.reached.is_empty() || self.slots.reaches(&self.reached, &self.edits[edit])
    }

    /// Builds edits that can share a schema, in one schema for each core. Those that compile are returned.
    pub fn build_together(&mut self, edits: Vec<usize>) -> Result<Vec<usize>, BuildError> {
        let (context, jobs) = (self.context, self.context.jobs());
        // An edit may be here for the second time, if the time for its wave ran out before it was run.
        let unbuilt = Vec::from_iter(edits.iter().copied().filter(|edit| !self.homes.contains_key(edit)));
        let shares = (0..jobs.min(unbuilt.len()))
            .map(|job| Vec::from_iter(unbuilt.iter().copied().skip(job).step_by(jobs)));
        let build = |share| {
            build_schemas(self.slots, self.edits, share, |schema| context.lab.compile(self.toolchain, schema))
        };
        let built = context.in_parallel(shares.collect(), build)?;
        Ok(self.keep(built.into_iter().flatten().map(|(schema, recipe)| Bench { schema, recipe }), edits))
    }

    /// Builds edits that each need a schema of their own. Those that compile are returned.
    pub fn build_apart(&mut self, edits: Vec<usize>) -> Result<Vec<usize>, BuildError> {
        let built = self.context.in_parallel(edits.clone(), |edit| {
            let schema = Schema::of_one(self.slots.tree, edit, &self.edits[edit]);
            Ok(self.context.lab.compile(self.toolchain, &schema)?.ok().map(|recipe| Bench { schema, recipe }))
        })?;
        Ok(self.keep(built.into_iter().flatten(), edits))
    }

    fn keep(&mut self, benches: impl Iterator<Item = Bench>, mut edits: Vec<usize>) -> Vec<usize> {
        for bench in benches {
            self.homes.extend(bench.schema.choices.keys().map(|&edit| (edit, self.benches.len())));
            self.benches.push(bench);
        }
        edits.retain(|edit| self.homes.contains_key(edit));
        edits
    }

    /// Runs each edit on the input that it is paired with. `ask` makes the request for that.
    fn run(
        &self,
        pairs: &[(usize, &Input<P>)],
        ask: for<'c> fn(&Input<P>, &'c Choices) -> Request<'c>,
    ) -> Result<Vec<Reply>, BuildError> {
        let home = |index: &usize| self.homes[&pairs[*index].0];
        let mut order = Vec::from_iter(0..pairs.len());
        order.sort_by_key(home);
        let groups = Vec::from_iter(order.chunk_by(|one, other| home(one) == home(other)));
        // With fewer benches than cores, each bench's runs are split among several cores.
        let hands = (self.context.jobs() / groups.len().max(1)).max(1);
        let deal = |group: &[usize]| {
            Vec::from_iter(
                (0..hands.min(group.len()))
                    .map(|hand| Vec::from_iter(group.iter().copied().skip(hand).step_by(hands))),
            )
        };
        let answered =
            self.context.in_parallel(groups.into_iter().flat_map(deal).collect(), |share: Vec<usize>| {
                let bench = &self.benches[home(&share[0])];
                let requests =
                    share.iter().map(|&index| ask(pairs[index].1, &bench.schema.choices[&pairs[index].0]));
                let replies = self.context.lab.run(bench, &Vec::from_iter(requests))?;
                Ok(Vec::from_iter(share.into_iter().zip(replies)))
            })?;
        Ok(BTreeMap::from_iter(answered.into_iter().flatten()).into_values().collect())
    }

    /// Runs each edit on the input that it is paired with, within that input's usual allowance.
    fn outcomes(&self, pairs: &[(usize, &Input<P>)]) -> Result<Vec<Outcome>, BuildError> {
        let (replies, terms) = (self.run(pairs, Input::request)?, &self.context.job.judge.terms);
        Ok(pairs.iter().zip(replies).map(|((_, input), reply)| input.outcome(&reply, terms)).collect())
    }

    /// Whether an edit passes an input when it is given far more than the usual allowance.
    fn passes_slowly(&self, edit: usize, input: &Input<P>) -> Result<bool, BuildError> {
        let reply = self.run(&[(edit, input)], Input::patient)?.remove(0);
        Ok(input.outcome(&reply, &self.context.job.judge.terms) == Outcome::Passed)
    }

    /// Gives an edit another try on each input on which it was stopped, and returns whether it has now passed them all.
    ///
    /// The allowance comes from the faulty solver, which may be quick only because of its bug. A solver that wins by an
    /// illegal move, for example, skips most of the search that the right one has to do.
    pub fn settle(&mut self, edit: usize) -> Result<bool, BuildError> {
        let mut stopped = self.order();
        stopped.retain(|input| self.results[&edit].get(input) == Some(&Outcome::Stopped));
        for input in stopped {
            let has_passed = self.passes_slowly(edit, &self.inputs.all[input])?;
            let outcome = if has_passed { Outcome::Passed } else { Outcome::Failed };
            self.results.entry(edit).or_default().insert(input, outcome);
            if !has_passed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs edits on the inputs in this order, and drops each once its score is not good enough. Returns those left.
    fn sift(
        &mut self,
        mut edits: Vec<usize>,
        mut order: &[usize],
        is_good_enough: fn(Score) -> bool,
    ) -> Result<Vec<usize>, BuildError> {
        loop {
            edits.retain(|&edit| is_good_enough(self.score(edit)));
            if edits.is_empty() || order.is_empty() {
                return Ok(edits);
            }
            let mut cost = 0;
            let affordable = order.iter().take_while(|&&input| {
                cost += self.inputs.all[input].cost * edits.len() as u64;
                cost <= BATCH_MICROS * self.context.jobs() as u64
            });
            let batch;
            (batch, order) = order.split_at(affordable.count().max(1));
            let mut pairs =
                Vec::from_iter(edits.iter().flat_map(|&edit| batch.iter().map(move |&input| (edit, input))));
            pairs.retain(|(edit, input)| {
                self.results.get(edit).is_none_or(|known| !known.contains_key(input))
            });
            let outcomes = self.outcomes(&Vec::from_iter(
                pairs.iter().map(|&(edit, input)| (edit, &self.inputs.all[input])),
            ))?;
            for ((edit, input), outcome) in pairs.into_iter().zip(outcomes) {
                self.results.entry(edit).or_default().insert(input, outcome);
            }
        }
    }

    /// The inputs from the quickest to the slowest, but with the first failure as early as its cost allows.
    fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.inputs.all.len());
        order.sort_by_key(|&input| self.inputs.all[input].cost / if input == 0 { 30 } else { 1 });
        order
    }

    /// The edits that pass every input, but for a few on which they were stopped. [`Self::settle`] decides those.
    pub fn survivors(&mut self, edits: Vec<usize>) -> Result<Vec<usize>, BuildError> {
        self.sift(edits, &self.order(), Score::may_be_flawless)
    }

    /// Runs edits on the other inputs too, each for as long as it does more good than harm.
    pub fn survey(&mut self, edits: Vec<usize>) -> Result<(), BuildError> {
        // Passing and failing inputs take turns, so that both counts soon mean something.
        let (failing, passing): (Vec<_>, Vec<_>) =
            self.order().into_iter().partition(|&it| self.inputs.all[it].fails);
        let mut turns =
            Vec::from_iter(passing.into_iter().zip((0..).step_by(3)).chain(failing.into_iter().zip(1..)));
        turns.sort_by_key(|&(_, turn)| turn);
        let order = Vec::from_iter(turns.into_iter().map(|(input, _)| input));
        self.sift(edits, &order, |score| score.broken < 3 || score.gain() > 0.1).map(drop)
    }

    /// Runs an edit on the fixed cases in its schema, and returns a file that it fails, if any. Catching a wrong edit
    /// here saves its plain build and its checked build.
    pub fn rehearse(&self, edit: usize) -> Result<Option<File<P>>, BuildError> {
        let files = self.context.suite.quick.iter().filter(|file| positions(&file.cases) <= MOST_POSITIONS);
        let mut inputs =
            files.map(|file| self.inputs.unseen(file.cases.clone())).collect::<Result<Vec<_>, _>>()?;
        inputs.sort_by_key(|input| input.cost);
        let mut cost = 0;
        inputs.retain(|input| {
            cost += input.cost;
            cost <= REHEARSAL_MICROS
        });
        let outcomes = self.outcomes(&Vec::from_iter(inputs.iter().map(|input| (edit, input))))?;
        for (input, outcome) in inputs.into_iter().zip(outcomes) {
            if outcome == Outcome::Failed
                || outcome == Outcome::Stopped && !self.passes_slowly(edit, &input)?
            {
                return Ok(Some(input.cases));
            }
        }
        Ok(None)
    }

    /// Whether a statement runs on any of the quicker inputs when an edit is switched on.
    pub fn runs(&self, statement: usize, edit: usize) -> Result<bool, BuildError> {
        let pairs =
            Vec::from_iter(self.order().into_iter().take(24).map(|input| (edit, &self.inputs.all[input])));
        Ok(self.run(&pairs, Input::traced)?.iter().any(|reply| self.slots.has_run(&reply.reached, statement)))
    }

    pub fn score(&self, edit: usize) -> Score {
        let mut score = Score::default();
        for (&input, &outcome) in self.results.get(&edit).into_iter().flatten() {
            score.add(self.inputs.all[input].fails, outcome);
        }
        score
    }

    /// The edits that have cured some failure, cheapest first.
    pub fn curing(&self) -> Vec<usize> {
        self.results.keys().copied().filter(|&edit| self.score(edit).cured > 0).collect()
    }
}
