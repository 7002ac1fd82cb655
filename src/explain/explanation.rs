//! Defines `Explanation`, which holds everything that a report says about one failure: its verdict, the smallest input
//! that shows it, any known bugs that match, and the evidence from experiments.

use super::{Counterexample, Diagnosis, Evidence, EvidenceKind, Failure};
use crate::grading::{RuleScore, Stop, Terms, Verdict};
use crate::model::Puzzle;
use serde::Serialize;

/// One failure, and all that is known about it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// How the solver failed.
    pub verdict: Verdict,
    /// Whether the failure did not repeat when the same file was sent again.
    pub flaky: bool,
    /// The smallest input that was found to show it.
    pub counterexample: Counterexample,
    /// The known bugs that explain all of the solver's answers.
    pub diagnosis: Vec<Diagnosis>,
    /// For each rule, how the solver did on the small boards made to test it.
    pub probes: Vec<RuleScore>,
    /// What experiments on the solver showed.
    pub evidence: Vec<Evidence>,
    /// What else was seen, and what kept the experiments from showing more.
    pub notes: Vec<String>,
    pub(crate) saved: Option<String>,
    pub(crate) replay: Option<String>,
    /// Whether the failure showed in the checked build.
    #[serde(skip)]
    pub(crate) is_checked: bool,
}

impl Explanation {
    /// An explanation that has only the failure as it was found, before shrinking or experiments.
    pub(crate) fn bare<P: Puzzle>(failure: &Failure<P>, terms: &Terms) -> Result<Explanation, Stop> {
        Ok(Explanation {
            verdict: failure.outcome.verdict,
            flaky: failure.outcome.is_flaky,
            is_checked: failure.outcome.is_checked,
            counterexample: failure.counterexample(terms)?,
            diagnosis: Vec::new(),
            probes: Vec::new(),
            evidence: Vec::new(),
            notes: Vec::new(),
            saved: None,
            replay: None,
        })
    }

    /// Whether the two failures may have the same cause, as far as the evidence shows.
    pub(crate) fn is_like(&self, other: &Explanation) -> bool {
        // A count of wrong answers is given only when no cause was found, so it tells no causes apart.
        let kind = |it: &Explanation| {
            let first = it.evidence.first().map(|evidence| &evidence.kind);
            first.filter(|kind| !matches!(kind, EvidenceKind::Answers { .. })).map(EvidenceKind::name)
        };
        let kinds_differ = kind(self).zip(kind(other)).is_some_and(|(one, other)| one != other);
        let has_one_name = !self.diagnosis.is_empty() && self.diagnosis == other.diagnosis;
        let (place, other_place) = (&self.counterexample.place, &other.counterexample.place);
        self.verdict == other.verdict
            && place == other_place
            && (place.is_some() || has_one_name || !kinds_differ)
    }
}
