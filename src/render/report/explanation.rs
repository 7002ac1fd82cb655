//! One failure on one screen: what the solver does wrong, and then the board.

use super::{figure, paragraph};
use crate::base::{counted, joined};
use crate::judge::{EvidenceKind, Explanation, Verdict};
use crate::render::style::Palette;
use crate::solve::play::Play;
use std::fmt::{self, Formatter};

/// A plan is spelt out up to so many moves.
const LISTED_MOVES: usize = 30;

impl Explanation {
    /// What went wrong and where, to follow the verdict.
    pub(crate) fn headline(&self) -> String {
        let failure = &self.counterexample;
        match &failure.place {
            Some(place) => format!("{}, at {place}", failure.reason),
            None if self.verdict == Verdict::WrongAnswer && failure.cases > 1 => {
                format!("{}, at case {} of {}", failure.reason, failure.case, failure.cases)
            }
            None => failure.reason.clone(),
        }
    }

    /// What is known of the cause, each part with its label, the plainest first.
    pub(crate) fn findings(&self) -> Vec<(&'static str, String)> {
        let mut findings = Vec::new();
        if self.flaky {
            let text = "this output was seen, but the same file does not always fail in this way. \
                        The solver answers at random, or depends on the time or on memory that it never set.";
            findings.push(("flaky", text.into()));
        }
        for (index, diagnosis) in self.diagnosis.iter().enumerate() {
            let label = match (index, diagnosis.is_one_of_two) {
                (0, false) => "diagnosis",
                (0, true) => "diagnosis (two bugs)",
                (_, false) => "or",
                (_, true) => "and",
            };
            findings.push((label, format!("{}. The usual cause is {}.", diagnosis.text, diagnosis.cause)));
        }
        findings.extend(self.evidence.iter().map(|evidence| (evidence.kind.name(), evidence.text.clone())));
        if findings.is_empty()
            && self.notes.is_empty()
            && self.verdict == Verdict::WrongAnswer
            && !self.probes.is_empty()
        {
            findings.push(("unexplained", self.probed()));
        }
        findings.extend(self.notes.iter().map(|note| ("note", note.clone())));
        findings
    }

    fn probed(&self) -> String {
        let mut failed: Vec<_> = self.probes.iter().filter(|score| score.passed < score.total).collect();
        failed.sort_by_key(|score| 1000 * score.passed / score.total);
        let worst = joined(
            failed.iter().take(3).map(|it| format!("{} ({} of {} right)", it.rule, it.passed, it.total)),
            ", ",
        );
        match failed.len() {
            0 => "it is right on every small probe, so look at what is rare in this input.".into(),
            _ if self.probes.iter().all(|score| score.passed == 0) => {
                "it fails the probes for every rule, so look at how it reads and prints.".into()
            }
            _ => format!(
                "no known bug and no experiment accounts for it. It does worst on the probes for {worst}."
            ),
        }
    }

    pub(super) fn write(&self, f: &mut Formatter<'_>, palette: Palette) -> fmt::Result {
        let (failure, is_wrong_answer) = (&self.counterexample, self.verdict == Verdict::WrongAnswer);
        failure.write_cause(f)?;
        self.findings().iter().try_for_each(|(label, text)| paragraph(f, label, text, palette))?;
        let mut is_drawn = false;
        for evidence in &self.evidence {
            match &evidence.kind {
                EvidenceKind::Move { input, .. } => {
                    evidence.figures.iter().try_for_each(|it| figure::moves(f, it, palette))?;
                    is_drawn = *input == failure.input;
                }
                EvidenceKind::Place { .. } => {
                    figure::side_by_side(f, "the same game in two places", &evidence.figures, palette)?;
                }
                _ => {}
            }
        }
        failure.write_input(f)?;
        if is_wrong_answer {
            failure.write_outputs(f)?;
        }
        if let Some(play) = &failure.solvers_play {
            figure::ending(f, play, palette)?;
        } else if is_wrong_answer && !is_drawn && failure.cases == 1 {
            plan(f, &failure.optimal_play)?;
        }
        Ok(())
    }
}

fn plan(f: &mut Formatter<'_>, play: &Play) -> fmt::Result {
    match play.moves {
        None => Ok(()),
        Some(moves) if moves > LISTED_MOVES => {
            writeln!(f, "optimal play: {} (too long to print)", counted(moves, "move"))
        }
        Some(_) => writeln!(
            f,
            "optimal play: {}",
            joined(play.frames.iter().filter_map(|frame| frame.chosen.as_ref()), " ")
        ),
    }
}
