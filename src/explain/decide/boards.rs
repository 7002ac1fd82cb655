//! Decides the claims that come from looking at all tested boards together: that the solver fails only on boards with
//! some property, that mirroring or shifting a board cures it, or that its search sometimes misses the shortest way.

use super::pattern::{self, Point};
use super::tally::tally;
use super::thresholds::{ENOUGH, MOSTLY, OFTEN, is_telling};
use super::{shortcut, shown};
use crate::explain::claim::{Claim, Share};
use crate::explain::log::{Experiment, Log, Sample, Seen};
use crate::model::{Fact, Puzzle};

/// The facts that hold on every board that failed.
pub fn common_facts<P: Puzzle>(log: &Log<P>) -> Vec<P::Fact> {
    let facts = log.legal().filter(|seen| seen.fails).map(|seen| seen.case.board.facts(seen.case.answer));
    let common = |mut common: Vec<_>, facts: Vec<_>| {
        common.retain(|fact| facts.contains(fact));
        common
    };
    facts.reduce(common).unwrap_or_default()
}

/// The claim that the solver fails only on boards with certain facts. The facts are chosen from the survey's boards
/// alone, since the other experiments use boards that resemble the counterexample.
pub fn condition<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    log.has_finished(Experiment::Survey).then_some(())?;
    let common = common_facts(log);
    let point = |seen: Seen<'_, P>| Point {
        facts: pattern::bits(&common, &seen.case.board.facts(seen.case.answer)),
        fails: seen.fails,
    };
    let survey = Vec::from_iter(log.sample(Sample::Survey).map(point));
    let facts = pattern::best(&common, &survey);
    let chosen = pattern::bits(&common, &facts);
    let [inside, outside] = pattern::split(&survey, chosen);
    is_telling(inside, outside.all, facts.len()).then_some(())?;
    let [inside, outside] = pattern::split(&Vec::from_iter(log.legal().map(point)), chosen);
    Some(Claim::Condition { facts, inside, outside })
}

/// Whether so large a share of the boards that meet the condition fail that no single move can be the cause. A smaller
/// share will do for a condition that points to a cause of its own, such as rows and columns that were swapped.
pub fn is_sharp<P: Puzzle>(condition: &Claim<P>) -> bool {
    let least = if has_advice(condition) { OFTEN } else { MOSTLY };
    matches!(condition, Claim::Condition { inside, .. } if inside.rate() >= least)
}

pub fn has_advice<P: Puzzle>(condition: &Claim<P>) -> bool {
    matches!(condition, Claim::Condition { facts, .. } if facts.iter().any(|it| it.advice().is_some()))
}

/// The claim that mirroring or shifting cures the solver. Of the changes that cure the counterexample, it takes the one
/// that cures the largest share of the other failures.
pub fn place<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let wrong = log.culprit().filter(|seen| seen.fails && log.has_finished(Experiment::Place))?;
    let cures = P::IMAGES.iter().enumerate().filter_map(|(index, image)| {
        let right = log.alone(log.id(&(image.of)(&wrong.case.board)?)?).filter(Seen::is_right)?;
        let others = log.legal().filter(|seen| seen.fails && seen.id != wrong.id);
        let images = others.filter_map(|seen| log.seen_board(&(image.of)(&seen.case.board)?));
        let Share { failed, all } = images.map(|seen| !seen.is_right()).collect();
        let cured = all - failed;
        (cured >= ENOUGH && cured as f64 >= MOSTLY * all as f64).then_some((index, right, cured, all))
    });
    let (image, right, cured, tried) = cures.rev().max_by_key(|&(_, _, cured, tried)| 100 * cured / tried)?;
    Some(Claim::Place { wrong: shown(&wrong), right: shown(&right), image, cured, tried })
}

/// The claim that the solver's search is at fault, and not its moves. A search over the right moves can miss a way, but
/// never finds one that is too short.
pub fn search<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    log.culprit()?.miss().filter(|_| log.has_finished(Experiment::Moves))?;
    let tally = tally(log);
    let survey: Share = log.sample(Sample::Survey).map(|seen| seen.fails).collect();
    let is_never_too_short = shortcut::all(log).next().is_none() && tally.invented == 0;
    (is_never_too_short && survey.all >= ENOUGH && survey.rate() < MOSTLY).then_some(Claim::Search(tally))
}

pub fn answers<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    log.culprit()?.miss().filter(|_| log.has_finished(Experiment::Survey))?;
    Some(tally(log)).filter(|tally| tally.boards >= ENOUGH).map(Claim::Answers)
}
