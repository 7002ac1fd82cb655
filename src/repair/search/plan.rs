//! Runs one search for a repair from start to end, and divides its time among the steps.
//!
//! The plausible edits of the source are tried first. If one of them cures some failures and breaks nothing, it is kept
//! and a second is looked for, since a solver may have two bugs. The time that is left goes to the unusual edits.

use super::admission::{Admitted, admit};
use super::clock::Clock;
use super::context::Context;
use super::found::Found;
use super::job::Job;
use super::round::{Attempt, Round};
use super::suspects::{Lead, Remark, suspects};
use crate::judge::advice::{RepairSearch, Suspect};
use crate::model::Puzzle;
use crate::programs::BuildError;
use crate::repair::rewrite::{Slots, Tree, Variables, edits};
use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

/// Edits up to this cost are tried before any second edit.
const PLAUSIBLE: u32 = 33;
/// A second edit costs no more than this.
const SECOND: u32 = 29;
/// The most edits that one repair may combine.
const MOST_EDITS: usize = 3;
/// No edit is begun after this share of the time, since its campaign could not be finished.
const LAST_START: f64 = 0.85;

const NO_SIEVE: &str = "Each edit needed a build of its own, because no small case showed the failure in a build that holds many edits.";

pub fn repair<P: Puzzle>(job: &Job<'_, P>) -> Found {
    Clock::during(job.time, job.interrupted, |clock| {
        let (mut found, mut search) = (Found::default(), RepairSearch::default());
        match admit(job) {
            Err(refusal) => search.notes.push(refusal),
            Ok(source) => match look(job, clock, &source, &mut found.advice.suspects, &mut search) {
                Ok(Some(repaired)) => found = Found::of(job.path, &source.file, repaired),
                _ if job.interrupted.load(Relaxed) => search.notes.push("The search was interrupted.".into()),
                Ok(None) | Err(BuildError::Interrupted) => search.notes.extend(source.note),
                Err(error) => search.notes.push(format!("The search could not go on: {error}.")),
            },
        }
        found.advice.repair_search = Some(RepairSearch { seconds: clock.spent().as_secs_f64(), ..search });
        found
    })
}

/// Searches for a repair. Even if it is stopped early, `lines` has the suspects so far and `search` has the counts.
fn look<P: Puzzle>(
    job: &Job<'_, P>,
    clock: &Clock,
    source: &Admitted,
    lines: &mut Vec<Suspect>,
    search: &mut RepairSearch,
) -> Attempt {
    (job.progress)("looking for more failures");
    let context = Context::new(job, clock, source)?;
    if context.failures().is_empty() {
        return Ok(None);
    }
    let repaired = with_round(&context, std::slice::from_ref(&source.file.text), |round| {
        let repaired = Plan { context: &context, kept: HashSet::new() }.first_edit(round);
        *lines = suspects(round.tree, round.leads());
        if !round.has_a_sieve() && !matches!(repaired, Ok(Some(_))) {
            search.notes.push(NO_SIEVE.into());
        }
        repaired
    });
    search.tried = context.tried.load(Relaxed);
    repaired
}

/// Gives `work` a round of edits of the last of the `versions`.
fn with_round<P: Puzzle>(
    context: &Context<'_, P>,
    versions: &[String],
    work: impl FnOnce(&mut Round<'_, P>) -> Attempt,
) -> Attempt {
    context.tell("listing edits");
    let tree = Tree::parse(context.source.language, &versions[versions.len() - 1]);
    let variables = Variables::of(&tree);
    let (edits, slots) = (edits(&tree, &variables, &context.hints), Slots::of(&tree, &variables));
    work(&mut Round::new(context, versions, &slots, &edits)?)
}

/// Decides what to try next. The fractions in its methods are points in time, as shares of the whole search's time.
struct Plan<'a, P: Puzzle> {
    context: &'a Context<'a, P>,
    /// The edited texts in which a further edit has been looked for.
    kept: HashSet<String>,
}

impl<P: Puzzle> Plan<'_, P> {
    fn first_edit(&mut self, round: &mut Round<'_, P>) -> Attempt {
        for (dearest, until) in [(PLAUSIBLE, 0.45), (u32::MAX, LAST_START)] {
            if let Some(repaired) = round.search(dearest, until)? {
                return Ok(Some(repaired));
            }
            round.survey(self.context.clock.share() + 0.08)?;
            round.follow_the_leads();
            let until = if round.is_exhausted() { LAST_START } else { 0.68 };
            if let Some(repaired) = self.further_edit(round, until)? {
                return Ok(Some(repaired));
            }
        }
        Ok(None)
    }

    /// Keeps an edit of `round` that cures some failures and breaks nothing, and looks for one more.
    fn further_edit(&mut self, round: &Round<'_, P>, until: f64) -> Attempt {
        let (context, mut lines) = (self.context, HashSet::new());
        // While single edits are left to try, only one that cures a good share of the failures is worth building on.
        let least_gain = if round.is_exhausted() { 0.0 } else { 0.3 };
        let leads = round
            .leads()
            .into_iter()
            .filter(|lead| is_worth_keeping(lead) && lead.score.gain() >= least_gain);
        for lead in leads.filter(|lead| lines.insert(lead.edit.line(round.tree))).take(3) {
            let (start, text) = (context.clock.share(), lead.edit.applied(round.tree));
            if start >= until || round.versions.len() == MOST_EDITS || !self.kept.insert(text.clone()) {
                continue;
            }
            let versions = [round.versions, std::slice::from_ref(&text)].concat();
            let repaired = with_round(context, &versions, |round| {
                // With no failure left to cure, any harmless second edit would seem to be part of the repair.
                if !round.has_a_sieve() && !still_fails(context, &text)? {
                    return Ok(None);
                }
                let own_end = until.min(start + 0.15);
                if let Some(repaired) = round.search(SECOND, own_end)? {
                    return Ok(Some(repaired));
                }
                round.survey(until.min(context.clock.share() + 0.03))?;
                self.further_edit(round, own_end + 0.05)
            })?;
            if repaired.is_some() {
                return Ok(repaired);
            }
        }
        Ok(None)
    }
}

/// Whether a text, built as the user would build it, fails one of the files that are known to show a failure.
fn still_fails<P: Puzzle>(context: &Context<'_, P>, text: &str) -> Result<bool, BuildError> {
    let Some(program) = context.build(text)? else { return Ok(false) };
    Ok(!context.passes_the_known_files(&program)?)
}

fn is_worth_keeping(lead: &Lead<'_>) -> bool {
    let is_trusted = matches!(lead.remark, None | Some(Remark::FailedItsCampaign));
    is_trusted && lead.score.broken == 0 && lead.edit.cost <= PLAUSIBLE + 5
}
