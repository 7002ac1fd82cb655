//! What all the boards that a solver fails have in common, where no single move is to blame.

use super::pattern::{self, Trial, shared};
use crate::explain::oracle::Oracle;
use crate::grading::Verdict;
use crate::model::Puzzle;

/// The boards without the condition must be so many that this number would have failed at the rate of those with it.
const MISSING_FAILURES: f64 = 25.0;
const LEAST_RATE: f64 = 0.125;

/// A sentence, if the experiments so far failed only where some of this board's facts hold.
pub fn find<P: Puzzle>(oracle: &Oracle<'_, P>, board: &P) -> Option<String> {
    let facts = board.facts();
    let telling =
        oracle.legal_replies().filter(|it| [Verdict::Accepted, oracle.verdict].contains(&it.verdict));
    let trials = Vec::from_iter(telling.map(|reply| Trial {
        facts: shared(&facts, &reply.case.board.facts()),
        is_wrong: reply.verdict == oracle.verdict,
    }));
    let chosen = pattern::best(&trials);
    let [inside, outside] = pattern::split(&trials, chosen);
    // Experiments keep near the counterexample, so a long or weak condition may only describe that board.
    let is_plain = chosen.count_ones() <= 2 && inside.rate() >= LEAST_RATE;
    (is_plain && outside.wrong == 0 && inside.rate() * outside.all as f64 >= MISSING_FAILURES)
        .then(|| pattern::sentence(&trials, chosen, &facts, "boards"))
}
