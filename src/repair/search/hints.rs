//! Turns the evidence in a report into hints about which kind of edit is likely to repair the solver. For example, a
//! solver that fails from some size on probably needs a larger array, and one upset by an earlier case needs a reset.

use crate::cases::input_of;
use crate::cases::suite::{Suite, large_file};
use crate::judge::{EvidenceKind, Report, Verdict};
use crate::model::Puzzle;
use crate::repair::rewrite::Hints;
use crate::solve::Search;
use std::collections::BTreeSet;

/// The size assumed for the largest search when the failure is not about a size. Measuring the real one takes a moment.
const USUAL_LARGEST_SEARCH: u64 = 100_000;

pub fn hints<P: Puzzle>(report: &Report, suite: &Suite<P>) -> Hints {
    let is_a_cell = |letter: &char| letter.is_ascii_graphic() && !letter.is_ascii_digit();
    let mut hints = Hints {
        crashes: report.failures.iter().any(|failure| failure.verdict == Verdict::RuntimeError),
        largest_search: USUAL_LARGEST_SEARCH,
        most_moves: P::FORMAT.most_moves.map(u64::from),
        cells: Vec::from_iter(BTreeSet::from_iter(input_of(&suite.samples.cases).chars().filter(is_a_cell))),
        ..Hints::default()
    };
    for evidence in report.failures.iter().flat_map(|failure| &failure.evidence) {
        match &evidence.kind {
            EvidenceKind::Limit { wrong_from, right_at, .. } => {
                hints.limit.get_or_insert(*wrong_from);
                hints.has_a_sharp_limit |= right_at.iter().all(|size| size <= wrong_from);
            }
            EvidenceKind::EarlierCase => hints.needs_a_reset = true,
            EvidenceKind::Output => hints.prints_badly = true,
            _ => {}
        }
    }
    let is_about_a_size = hints.limit.is_some() || hints.crashes || report.verdict.is_limit();
    if let Some((name, board)) = suite.large.last().filter(|_| is_about_a_size) {
        hints.largest_search = large_file(name, board, 0, &mut Search::new()).cases[0].positions as u64;
    }
    hints
}
