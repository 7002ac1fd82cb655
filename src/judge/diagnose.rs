//! Naming the bug: the solver is probed, and a suspect is named only if it explains every answer.

use super::Report;
use super::bench::{Bench, Outcome};
use super::catalogue::{Suspect, matches, suspects};
use super::finding::Finding;
use super::solver::{Ending, Stop};
use super::tally::Scores;
use crate::cases::{Batch, Case};
use crate::puzzle::Puzzle;
use std::time::{Duration, Instant};

/// If the probes take longer, nothing is named.
const PROBING_TIME: Duration = Duration::from_secs(20);

struct Inquiry<'a, P: Puzzle> {
    bench: Bench<'a, P>,
    /// The suspects that still fit, each in one flavour.
    fitting: Vec<(&'a Suspect<P>, usize)>,
    scores: Scores,
    deadline: Instant,
}

pub fn diagnose<P: Puzzle>(
    bench: Bench<'_, P>,
    finding: &Finding<P>,
    probes: &[Case<P>],
    report: &mut Report,
) -> Result<(), Stop> {
    let suspects = suspects::<P>(bench.judge.class);
    let fitting = suspects
        .iter()
        .flat_map(|suspect| (0..suspect.flavours).map(move |flavour| (suspect, flavour)))
        .collect();
    let mut inquiry =
        Inquiry { bench, fitting, scores: Scores::new::<P>(), deadline: Instant::now() + PROBING_TIME };
    // The small probes clear most suspects cheaply, before the counterexample, which may be large.
    for batch in Batch::split("probes", probes.into()) {
        if !inquiry.probe(&batch.cases)? {
            return Ok(());
        }
    }
    inquiry.fitting = inquiry.explaining(&finding.cases, &finding.outcome);
    report.diagnosis = inquiry.fitting.iter().map(|(suspect, _)| suspect.diagnosis()).collect();
    report.diagnosis.dedup();
    report.probes = inquiry.scores.into_list();
    report.probes.retain(|score| score.total > 0);
    Ok(())
}

impl<'a, P: Puzzle> Inquiry<'a, P> {
    /// False if the time ran out.
    fn probe(&mut self, cases: &[Case<P>]) -> Result<bool, Stop> {
        if Instant::now() > self.deadline {
            return Ok(false);
        }
        let outcome = self.bench.run(cases, self.bench.judge.limits)?;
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

    fn explaining(&self, cases: &[Case<P>], outcome: &Outcome) -> Vec<(&'a Suspect<P>, usize)> {
        let output = String::from_utf8_lossy(&outcome.run.output);
        let is_answer = |word: &&str| !self.bench.judge.plans || word.parse::<P::Move>().is_err();
        let words: Vec<String> = output.split_whitespace().filter(is_answer).map(String::from).collect();
        let first_wrong =
            outcome.faults.first().filter(|_| outcome.is_in_step() && words.len() == cases.len());
        let fits = |&(suspect, flavour): &(&Suspect<P>, usize)| {
            let fits_up_to = |end: usize| {
                let words = if end == cases.len() { &words[..] } else { &words[..end] };
                suspect.says(flavour, &cases[..end]).is_some_and(|said| matches::<P>(&said, words))
            };
            // Most suspects fail on the first wrong answer already, which saves playing the rest of the file.
            first_wrong.is_none_or(|&(index, _)| fits_up_to(index + 1)) && fits_up_to(cases.len())
        };
        self.fitting.iter().copied().filter(fits).collect()
    }
}
