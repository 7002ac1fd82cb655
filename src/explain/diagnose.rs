//! Naming the bug: the solver is probed, and an entry of the catalogue is named only if it explains every answer.

use super::catalogue::{KnownBug, known_bugs, matches};
use super::{Explanation, Failure};
use crate::cases::{Case, TestFile};
use crate::model::Puzzle;
use crate::run::{Ending, Outcome, Runner, Scores, Stop};
use std::time::{Duration, Instant};

/// If the probes take longer, nothing is named.
const PROBING_TIME: Duration = Duration::from_secs(20);

struct Matcher<'a, P: Puzzle> {
    runner: Runner<'a>,
    /// The bugs that still fit, each in one flavour.
    fitting: Vec<(&'a KnownBug<P>, usize)>,
    scores: Scores,
    deadline: Instant,
}

pub fn diagnose<P: Puzzle>(
    runner: Runner<'_>,
    failure: &Failure<P>,
    probes: &[Case<P>],
    report: &mut Explanation,
) -> Result<(), Stop> {
    let known_bugs = known_bugs::<P>(runner.terms.class);
    let fitting =
        known_bugs.iter().flat_map(|bug| (0..bug.flavours).map(move |flavour| (bug, flavour))).collect();
    let mut matcher =
        Matcher { runner, fitting, scores: Scores::new::<P>(), deadline: Instant::now() + PROBING_TIME };
    // The small probes clear most bugs cheaply, before the counterexample, which may be large.
    for file in TestFile::split("probes", probes.into()) {
        if !matcher.probe(&file.cases)? {
            return Ok(());
        }
    }
    matcher.fitting = matcher.explaining(&failure.cases, &failure.outcome);
    report.diagnosis = matcher.fitting.iter().map(|(bug, _)| bug.diagnosis()).collect();
    report.diagnosis.dedup();
    report.probes = matcher.scores.into_list();
    report.probes.retain(|score| score.total > 0);
    Ok(())
}

impl<'a, P: Puzzle> Matcher<'a, P> {
    /// False if the time ran out.
    fn probe(&mut self, cases: &[Case<P>]) -> Result<bool, Stop> {
        if Instant::now() > self.deadline {
            return Ok(false);
        }
        let outcome = self.runner.run(cases, self.runner.terms.limits)?;
        let is_cut_short = outcome.run.ending != Ending::Finished && cases.len() > 1;
        if !is_cut_short {
            self.fitting = self.explaining(cases, &outcome);
        }
        if outcome.is_in_step() || cases.len() == 1 {
            for (index, case) in cases.iter().enumerate() {
                self.scores.add(case.made_for, outcome.passed(index));
            }
        } else if is_cut_short || self.fitting.is_empty() {
            let (first, second) = cases.split_at(cases.len() / 2);
            return Ok(self.probe(first)? && self.probe(second)?);
        }
        Ok(true)
    }

    fn explaining(&self, cases: &[Case<P>], outcome: &Outcome) -> Vec<(&'a KnownBug<P>, usize)> {
        let output = String::from_utf8_lossy(&outcome.run.output);
        let is_answer = |word: &&str| !self.runner.terms.plans || word.parse::<P::Move>().is_err();
        let words: Vec<String> = output.split_whitespace().filter(is_answer).map(String::from).collect();
        let first_wrong =
            outcome.faults.first().filter(|_| outcome.is_in_step() && words.len() == cases.len());
        let fits = |&(bug, flavour): &(&KnownBug<P>, usize)| {
            let fits_up_to = |end: usize| {
                let words = if end == cases.len() { &words[..] } else { &words[..end] };
                bug.says(flavour, &cases[..end]).is_some_and(|said| matches::<P>(&said, words))
            };
            // Most bugs fail on the first wrong answer already, which saves playing the rest of the file.
            first_wrong.is_none_or(|&(index, _)| fits_up_to(index + 1)) && fits_up_to(cases.len())
        };
        self.fitting.iter().copied().filter(fits).collect()
    }
}
