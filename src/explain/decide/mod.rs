//! Reads the log of a failing solver's runs and decides which claims to make about its bug. Nothing here runs the
//! solver or reads a clock, so one log always gives the same claims.
//!
//! The simpler causes are tried first, and the first that fits ends the search: the solver is too slow or too large,
//! its output has the wrong form, the other cases in the file upset it, or it fails at some size or on boards with some
//! property. Only then are its answers searched for a move that it plays wrongly. The experiments also call these
//! functions, to see which boards to try next.

pub mod boards;
pub mod cost;
pub mod files;
pub mod known;
mod likeness;
pub mod output;
mod pattern;
pub mod shortcut;
pub mod sizes;
pub mod step;
mod tally;
pub mod thresholds;

use super::catalogue::KnownBug;
use super::claim::{Claim, Shown};
use super::log::{Experiment, Log, Seen};
use crate::grading::Verdict;
use crate::model::Puzzle;

pub fn claims<P: Puzzle>(log: &Log<P>, catalogue: &[KnownBug<P>]) -> Vec<Claim<P>> {
    if let Some(random) = files::random(log) {
        return vec![random];
    }
    let known = known::fitting(log, catalogue);
    let named = Vec::from_iter(known.iter().flatten().map(|(bug, _)| bug));
    let found = plain_cause(log).map_or_else(|| of_the_boards(log, &named), |claim| vec![claim]);
    let mut claims = Vec::from_iter(known.into_iter().map(Claim::Known).chain(found));
    let is_told = |claim: &Claim<P>| matches!(claim, Claim::FirstCase { .. } | Claim::Output(_));
    if log.culprit().is_some() && !claims.iter().any(is_told) {
        claims.extend(files::varies(log));
    }
    let cut_short = log.runs.iter().filter(|sent| sent.outcome.verdict == Verdict::TimeLimit).count();
    if claims.is_empty() && cut_short > 0 && log.verdict() != Verdict::TimeLimit {
        claims.push(Claim::Unanswered(cut_short));
    }
    claims
}

/// A cause that has nothing to do with the board, and so makes further experiments needless.
pub fn plain_cause<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let after = |experiment, decide: fn(&Log<P>) -> Option<Claim<P>>| {
        log.has_finished(experiment).then(|| decide(log)).flatten()
    };
    after(Experiment::Cost, cost::claim)
        .or_else(|| after(Experiment::Output, |log| output::shape(log).map(Claim::Output)))
        .or_else(|| after(Experiment::Files, files::many_cases))
        .or_else(|| after(Experiment::Files, files::earlier_case))
        .or_else(|| after(Experiment::Repeats, files::first_case))
}

fn of_the_boards<P: Puzzle>(log: &Log<P>, named: &[&KnownBug<P>]) -> Vec<Claim<P>> {
    let size = match sizes::claim(log) {
        Some((sharp, true)) => return vec![sharp],
        other => other.map(|(size, _)| size),
    };
    if !named.is_empty() {
        return Vec::from_iter(step::claim(log, named).or_else(|| shortcut::claim(log, named)));
    }
    let condition = boards::condition(log);
    let misplay = match &condition {
        Some(condition) if boards::is_sharp(condition) => None,
        _ => step::claim(log, &[]).or_else(|| shortcut::claim(log, &[])),
    };
    let claims = match (misplay, size) {
        (Some(misplay), _) => [Some(misplay), condition.filter(boards::has_advice), boards::place(log)],
        (None, Some(size)) => return vec![size],
        // A search that loses positions is often right on a mirror image by chance, so that is not reported.
        (None, None) => {
            match boards::search(log).filter(|_| !condition.as_ref().is_some_and(boards::is_sharp)) {
                Some(search) => [Some(search), condition, None],
                None if condition.is_some() => [condition, boards::place(log), None],
                None => [boards::answers(log), boards::place(log), None],
            }
        }
    };
    claims.into_iter().flatten().collect()
}

fn shown<P: Puzzle>(seen: &Seen<'_, P>) -> Shown<P> {
    Shown { case: seen.case.clone(), reply: seen.reply.clone() }
}
