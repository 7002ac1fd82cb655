//! Searches the candidate edits of one version of a source file for a repair, the likeliest first. Edits are compiled
//! in *waves* of hundreds that share a few builds, and run on small inputs. One that passes them all is built normally
//! and tested in full. An edit that cures only some failures is kept as a *lead*.

use super::alternatives;
use super::campaign::{self, Finding, Length};
use super::context::Context;
use super::failures;
use super::found::Repaired;
use super::preference::{doubt, favourite, is_a_rival};
use super::sieve::Sieve;
use super::suspects::{Lead, Remark, Score};
use super::trimming::trimmed;
use crate::judge::advice::Suspect;
use crate::model::Puzzle;
use crate::programs::{BuildError, Program};
use crate::repair::rewrite::{Edit, Slots, Tree};
use indexmap::IndexSet;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::Ordering::Relaxed;

/// The edits in each schema of the first wave. Each later wave has twice as many, up to what the compiler takes well.
const FIRST_WAVE: usize = 600;
/// A *lone* edit is one that needs a build of its own. If some are cheaper than the next wave, each core builds this
/// many before that wave.
const LONE_BUILDS: usize = 3;
/// A lone edit takes as long as hundreds of others, so it has to be this much cheaper to be tried as early.
const LONE_HANDICAP: u32 = 8;
/// Edits at or beside a line where others have cured failures are tried as if they cost this much less.
const NEAR_A_LEAD: u32 = 10;
/// Edits are run in lots that take about this many microseconds. The best edit of a whole lot gets the first campaign.
const LOT_MICROS: u64 = 2_000_000;
/// A wave may be run for this share of the search's time even if its build ended late, since the build is most of its
/// cost.
const RUNNING_SHARE: f64 = 0.07;
/// With fewer failing inputs than this, an edit may well pass them all by luck.
const FEW_FAILURES: usize = 4;
/// An edit that costs more than this is unusual, and so is more likely than a plain one to be only almost right.
const PLAIN: u32 = 27;

pub type Attempt = Result<Option<Repaired>, BuildError>;

/// The search among the edits of one text. An edit is identified by its index in `edits`.
pub struct Round<'a, P: Puzzle> {
    context: &'a Context<'a, P>,
    /// The user's text, and then the text after each edit that has been kept. The last is the one that `tree` holds.
    pub versions: &'a [String],
    pub tree: &'a Tree,
    edits: &'a [Edit],
    /// The edits that have not been tried, cheapest first: those that can share a schema, and those that cannot.
    waiting: VecDeque<usize>,
    lone: VecDeque<usize>,
    is_the_lone_edits_turn: bool,
    wave: usize,
    /// `None` if no schema shows the failure. Each edit is then built as the user would build it.
    sieve: Option<Sieve<'a, P>>,
    /// For each edit that passed every input and is still not a repair, the reason why not.
    remarks: BTreeMap<usize, Remark>,
}

impl<'a, P: Puzzle> Round<'a, P> {
    pub fn new(
        context: &'a Context<'a, P>,
        versions: &'a [String],
        slots: &'a Slots<'a>,
        edits: &'a [Edit],
    ) -> Result<Self, BuildError> {
        let sieve = Sieve::new(context, slots, edits)?;
        let mut untried = Vec::from_iter(0..edits.len());
        match &sieve {
            Some(sieve) => untried.retain(|&edit| sieve.is_reached(edit)),
            // The failure needs a large case, and there is time for only a few dozen edits, so larger sizes go first.
            None => untried.sort_by_key(|&edit| !edits[edit].kind.lifts_a_limit()),
        }
        let (waiting, lone): (VecDeque<_>, VecDeque<_>) =
            untried.into_iter().partition(|&edit| sieve.is_some() && slots.can_share(&edits[edit]));
        let is_the_lone_edits_turn = context.hints.limit.is_some() && lone.front() < waiting.front();
        let (tree, remarks) = (slots.tree, BTreeMap::new());
        Ok(Round {
            context,
            versions,
            tree,
            edits,
            waiting,
            lone,
            is_the_lone_edits_turn,
            wave: FIRST_WAVE,
            sieve,
            remarks,
        })
    }

    pub fn has_a_sieve(&self) -> bool {
        self.sieve.is_some()
    }

    pub fn is_exhausted(&self) -> bool {
        self.waiting.is_empty() && self.lone.is_empty()
    }

    /// Tries edits until one is a repair, the next costs more than `dearest`, or the share `until` of the time has
    /// passed.
    pub fn search(&mut self, dearest: u32, until: f64) -> Attempt {
        while self.context.clock.share() < until {
            let has_some = |queue: &VecDeque<usize>, most: u32| {
                queue.front().is_some_and(|&it| self.edits[it].cost <= most)
            };
            let dearest_lone = if self.is_the_lone_edits_turn || self.sieve.is_none() {
                dearest
            } else {
                dearest - LONE_HANDICAP
            };
            let repaired = match (has_some(&self.waiting, dearest), has_some(&self.lone, dearest_lone)) {
                (false, false) => break,
                _ if self.sieve.is_none() => self.try_proper_builds()?,
                (true, true) if self.is_the_lone_edits_turn => self.try_lone_edits()?,
                (true, _) => self.try_a_wave(until)?,
                (false, true) => self.try_lone_edits()?,
            };
            if repaired.is_some() {
                return Ok(repaired);
            }
        }
        Ok(None)
    }

    fn sieve(&mut self) -> &mut Sieve<'a, P> {
        self.sieve.as_mut().expect("without a sieve, only proper builds are tried")
    }

    fn try_a_wave(&mut self, until: f64) -> Attempt {
        let (context, jobs) = (self.context, self.context.jobs());
        let wave = first_of(&mut self.waiting, self.wave * jobs);
        self.wave = (2 * self.wave).min(self.tree.language.harness.most_edits());
        let next_cost = |queue: &VecDeque<usize>| queue.front().map_or(u32::MAX, |&it| self.edits[it].cost);
        self.is_the_lone_edits_turn = next_cost(&self.lone) < next_cost(&self.waiting);
        context.tell(&format!("building {} more", wave.len()));
        let mut built = VecDeque::from(self.sieve().build_together(wave)?);
        let until = until.max(context.clock.share() + RUNNING_SHARE);
        let lot = (LOT_MICROS * jobs as u64 / (self.sieve().inputs.all[0].cost + 1000)).max(8) as usize;
        while !built.is_empty() && context.clock.share() < until {
            if let Some(repaired) = self.try_a_lot(first_of(&mut built, lot), &mut built)? {
                return Ok(Some(repaired));
            }
        }
        built.into_iter().rev().for_each(|edit| self.waiting.push_front(edit));
        Ok(None)
    }

    fn try_lone_edits(&mut self) -> Attempt {
        let few = first_of(&mut self.lone, LONE_BUILDS * self.context.jobs());
        self.is_the_lone_edits_turn = false;
        self.context.tell("building edits of declarations");
        let built = self.sieve().build_apart(few)?;
        self.try_a_lot(built, &mut VecDeque::new())
    }

    fn survivors_of(&mut self, lot: Vec<usize>) -> Result<Vec<usize>, BuildError> {
        let count = lot.len() as u64;
        if count == 0 {
            return Ok(lot);
        }
        self.context.tell(&format!("running {count} more"));
        let survivors = self.sieve().survivors(lot)?;
        self.context.tried.fetch_add(count, Relaxed);
        Ok(survivors)
    }

    /// Takes the untried edits that would be better advice than one of the `survivors`, and builds any that need it.
    /// `built` holds the edits that are built and wait for a later lot.
    fn rivals_of(
        &mut self,
        survivors: &[usize],
        built: &mut VecDeque<usize>,
    ) -> Result<Vec<usize>, BuildError> {
        let (tree, edits) = (self.tree, self.edits);
        let take_from = |queue: &mut VecDeque<usize>| {
            let rivals_one =
                |other: &usize| survivors.iter().any(|&it| is_a_rival(tree, &edits[*other], &edits[it]));
            let rivals: VecDeque<usize>;
            (rivals, *queue) = queue.drain(..).partition(rivals_one);
            Vec::from(rivals)
        };
        let (ready, unbuilt) = (take_from(built), take_from(&mut self.waiting));
        Ok([ready, self.sieve().build_together(unbuilt)?].concat())
    }

    /// Tries a lot of edits. If one passes the small inputs, its rivals are tried at once too.
    fn try_a_lot(&mut self, lot: Vec<usize>, later: &mut VecDeque<usize>) -> Attempt {
        let (context, tree, edits) = (self.context, self.tree, self.edits);
        let mut all_survivors = self.survivors_of(lot)?;
        if all_survivors.is_empty() {
            return Ok(None);
        }
        let rivals = self.rivals_of(&all_survivors, later)?;
        all_survivors.extend(self.survivors_of(rivals)?);
        all_survivors.sort_by_key(|&edit| edits[edit].oddness);
        let mut survivors = all_survivors.clone();
        while !survivors.is_empty() {
            let best = survivors.remove(favourite(tree, &context.hints, edits, &survivors, self.sieve())?);
            if !self.sieve().settle(best)? {
                continue;
            }
            if let Some(remark) =
                doubt(tree, &context.hints, &edits[best], all_survivors.iter().map(|&it| &edits[it]))
            {
                self.remarks.insert(best, remark);
                continue;
            }
            context.tell(&format!("checking a change at line {}", edits[best].line(tree)));
            // Python needs no build, so its campaign starts as quickly as a rehearsal on the fixed cases would.
            let failed = if tree.language.switch.is_some() { self.sieve().rehearse(best)? } else { None };
            if failed.is_some() {
                context.learn(failed);
            } else if let Some(program) = context.build(&edits[best].applied(tree))?
                && let Some(repaired) = self.confirm(best, program)?
            {
                let others = survivors.into_iter().chain(later.drain(..)).collect();
                return Ok(Some(Repaired { suspects: self.alternatives_to(best, others), ..repaired }));
            }
            self.sieve().inputs.add(context.failures())?;
            self.sieve().survey(vec![best])?;
            survivors = self.sieve().survivors(survivors)?;
        }
        Ok(None)
    }

    /// Other lines that may be at fault instead of the repair's. If the search is stopped meanwhile, there are none,
    /// and the repair still stands.
    fn alternatives_to(&mut self, repair: usize, built: Vec<usize>) -> Vec<Suspect> {
        let (context, tree, edits) = (self.context, self.tree, self.edits);
        if self.has_an_earlier_edit() {
            return Vec::new();
        }
        alternatives::beside(context, self.sieve(), tree, edits, &edits[repair], built).unwrap_or_default()
    }

    /// Whether this round edits a text that already differs from the user's.
    fn has_an_earlier_edit(&self) -> bool {
        self.versions.len() > 1
    }

    /// Builds one edit on each core as the user would, and runs it on the first failure and the samples.
    fn try_proper_builds(&mut self) -> Attempt {
        let (context, tree, edits) = (self.context, self.tree, self.edits);
        let (few, failures) = (first_of(&mut self.lone, context.jobs()), context.failures());
        context.tell("building one at a time");
        let curing = context.in_parallel(few, |edit| {
            let Some(program) = context.build(&edits[edit].applied(tree))? else { return Ok(None) };
            let cures = context.passes(&program, &context.suite.samples.cases)?
                && context.passes(&program, &failures[0])?;
            context.tried.fetch_add(1, Relaxed);
            Ok(cures.then_some((edit, program)))
        })?;
        for (edit, program) in curing.into_iter().flatten() {
            if let Some(remark) = doubt(tree, &context.hints, &edits[edit], std::iter::empty()) {
                self.remarks.insert(edit, remark);
            } else if let Some(repaired) = self.confirm(edit, program)? {
                return Ok(Some(repaired));
            }
        }
        Ok(None)
    }

    /// Runs the full campaign on an edit, whose build is `program`. If it seems not to need an earlier edit, it is
    /// tried without that one first. A failure is added to those that every later edit has to pass.
    fn confirm(&mut self, number: usize, program: Program<'a>) -> Attempt {
        let (context, tree, edit) = (self.context, self.tree, &self.edits[number]);
        let (text, label) = (edit.applied(tree), format!("a change at line {}", edit.line(tree)));
        let shorter = trimmed(self.versions, &text, |text| match context.build(text)? {
            Some(program) if context.passes_the_known_files(&program)? => Ok(Some(program)),
            _ => Ok(None),
        })?;
        for (text, program) in shorter.into_iter().chain([(text, program)]) {
            let mut failures = context.failures();
            failures.extend(failures::like(&failures[0], &edit.numbers(tree), context.job.judge.terms.class));
            let remark = match campaign::run(context, &program, failures, self.length_for(edit), &label) {
                Finding::Passed { cases, left_out } => {
                    return Ok(Some(Repaired { text, cases, left_out, suspects: Vec::new() }));
                }
                Finding::Unfinished => Remark::UnfinishedCampaign,
                Finding::Failed(files) => {
                    context.learn(files);
                    Remark::FailedItsCampaign
                }
            };
            self.remarks.insert(number, remark);
        }
        Ok(None)
    }

    /// An edit's campaign is the longer, the more easily it could pass by luck.
    fn length_for(&self, edit: &Edit) -> Length {
        let Some(sieve) = self.sieve.as_ref().filter(|_| !edit.kind.lifts_a_limit()) else {
            return Length::FOR_A_LIMIT;
        };
        let is_rare = sieve.inputs.failing() < FEW_FAILURES;
        let is_doubtful = self.has_an_earlier_edit() || edit.cost > PLAIN || !self.remarks.is_empty();
        if is_rare || is_doubtful { Length::THOROUGH } else { Length::USUAL }
    }

    /// Measures how much good and harm is done by each edit that cured some failure, until the share `until` of the
    /// time has passed.
    pub fn survey(&mut self, until: f64) -> Result<(), BuildError> {
        let (context, Some(sieve)) = (self.context, &mut self.sieve) else { return Ok(()) };
        context.tell("looking at those that cured some failures");
        sieve
            .curing()
            .chunks(100)
            .take_while(|_| context.clock.share() < until)
            .try_for_each(|lot| sieve.survey(lot.into()))
    }

    /// Brings forward the waiting edits that are near the most promising leads.
    pub fn follow_the_leads(&mut self) {
        let (tree, edits) = (self.tree, self.edits);
        let lines = IndexSet::<usize>::from_iter(self.leads().iter().map(|lead| lead.edit.line(tree)));
        let is_near = |edit: &Edit| lines.iter().take(4).any(|line| line.abs_diff(edit.line(tree)) <= 1);
        self.waiting
            .make_contiguous()
            .sort_by_cached_key(|&it| edits[it].cost + if is_near(&edits[it]) { 0 } else { NEAR_A_LEAD });
    }

    /// The edits that cured some failure and have been run on every input, the most promising first.
    pub fn leads(&self) -> Vec<Lead<'a>> {
        let lead = |edit: usize, score| Lead {
            edit: &self.edits[edit],
            score,
            remark: self.remarks.get(&edit).copied(),
        };
        let mut leads: Vec<_> = match &self.sieve {
            Some(sieve) => {
                let is_known = |lead: &Lead<'_>| {
                    lead.remark.is_some()
                        || lead.score.failing + lead.score.passing >= sieve.inputs.all.len().min(12)
                };
                sieve
                    .curing()
                    .into_iter()
                    .map(|edit| lead(edit, sieve.score(edit)))
                    .filter(is_known)
                    .collect()
            }
            // With no sieve, the only leads are the edits that passed the first failure and the samples.
            None => self
                .remarks
                .keys()
                .map(|&edit| lead(edit, Score { cured: 1, failing: 1, ..Score::default() }))
                .collect(),
        };
        leads.sort_by(|one, other| other.weight().total_cmp(&one.weight()));
        leads
    }
}

/// Takes up to `count` edits from the front of a queue.
fn first_of(queue: &mut VecDeque<usize>, count: usize) -> Vec<usize> {
    queue.drain(..count.min(queue.len())).collect()
}
