//! Experiments on a wrong solver. Each asks it about boards that differ in one known way.
//!
//! The plainer causes are ruled out first: the output, the earlier cases, a sharp limit. Only then are its answers
//! taken as its view of the game, and searched for the move at which they contradict each other.

mod files;
mod limit;
mod misplay;
mod output;
mod pattern;
mod place;
mod relatives;
mod shortcut;

use super::catalogue::known_bugs;
use super::oracle::{Oracle, Reply};
use super::{Evidence, EvidenceKind, Explanation, Failure};
use crate::base::counted;
use crate::cases::suite::Suite;
use crate::model::Puzzle;
use crate::run::Verdict;
use misplay::Suspicion;
use std::rc::Rc;

/// So many wrong answers are followed to a move, the counterexample's first.
const LEADS: usize = 4;

/// `is_steady`: the solver gives the same output for the same input.
pub fn run<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    failure: &Failure<P>,
    suite: &Suite<P>,
    is_steady: bool,
    known: &mut Explanation,
) {
    known.evidence.extend(output::examine(oracle, failure, &suite.probes));
    if !known.evidence.is_empty() {
        return;
    }
    let [case] = &failure.cases[..] else {
        return known.evidence.extend(files::examine(oracle, failure, &suite.probes));
    };
    let Some(culprit) = oracle.alone(&case.board) else { return };
    if known.diagnosis.is_empty() && answers_at_random(oracle) {
        return known.notes.push("its answers do not follow the board: it seems to answer at random".into());
    }
    let limit = limit::find(oracle, &culprit);
    if let Some(limit) = limit.as_ref().filter(|limit| limit.is_sharp) {
        return known.evidence.push(limit.evidence.clone());
    }
    // A named bug that plays every move rightly needs no move, and one that does not is no fault of the search.
    let is_named = !known.diagnosis.is_empty();
    let is_a_misplay = known_bugs::<P>(oracle.runner.terms.class)
        .iter()
        .any(|bug| known.diagnosis.iter().any(|it| it.name == bug.name) && bug.changes_a_move(&case.board));
    let answers_tell = oracle.verdict == Verdict::WrongAnswer && is_steady && !culprit.is_right();
    let suspicion = match answers_tell && (is_a_misplay || !is_named) {
        true => follow_leads(oracle, &culprit, suite),
        false => Suspicion::Open,
    };
    match (suspicion, limit) {
        (Suspicion::Confirmed(evidence, board), _) => {
            known.evidence.push(evidence);
            known.evidence.extend(place::find(oracle, &board));
        }
        (_, Some(limit)) => known.evidence.push(limit.evidence),
        (Suspicion::Cleared, _) => known.evidence.extend(search(oracle).filter(|_| !is_named)),
        (Suspicion::Open, _) if is_named => {}
        (Suspicion::Open, _) => known.evidence.extend(place::find(oracle, &case.board)),
    }
}

/// Whether it is mostly wrong, and its answers neither rise with the right ones nor are all "nothing wins".
fn answers_at_random<P: Puzzle>(oracle: &Oracle<'_, P>) -> bool {
    let replies: Vec<_> = oracle.legal_replies().collect();
    let pairs: Vec<_> = replies.iter().filter_map(|reply| reply.case.answer.zip(reply.said?)).collect();
    let (mut agreeing, mut opposed) = (0, 0);
    for (one, other) in pairs.iter().flat_map(|one| pairs.iter().map(move |other| (one, other))) {
        agreeing += usize::from(one.0 < other.0 && one.1 < other.1);
        opposed += usize::from(one.0 < other.0 && one.1 > other.1);
    }
    let right = replies.iter().filter(|reply| reply.is_right()).count();
    pairs.len() >= 30 && 3 * right < replies.len() && 2 * agreeing < 3 * opposed
}

/// Looks for a misplayed move behind the counterexample, and then behind other wrong answers.
fn follow_leads<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    culprit: &Rc<Reply<P>>,
    suite: &Suite<P>,
) -> Suspicion<P> {
    let (mut followed, mut is_cleared) = (vec![culprit.clone()], false);
    loop {
        let lead = &followed[followed.len() - 1];
        match if lead.is_too_low() {
            shortcut::follow(oracle, lead, &suite.probes)
        } else {
            misplay::follow(oracle, lead)
        } {
            Suspicion::Cleared => is_cleared = true,
            Suspicion::Open => {}
            confirmed => return confirmed,
        }
        if followed.len() == 1 {
            let small = suite.quick.iter().flat_map(|file| &file.cases).filter(|case| case.positions <= 400);
            let small: Vec<P> = small.map(|case| case.board.clone()).collect();
            oracle.ask(&Vec::from_iter(small.iter().step_by(small.len() / 400 + 1).cloned()));
        }
        // An answer that is too low proves a misplay, so those come first. Without one, two clear leads are enough.
        let is_new = |reply: &&Rc<Reply<P>>| !followed.iter().any(|done| done.case.board == reply.case.board);
        let is_wanted = |reply: &&Rc<Reply<P>>| {
            reply.is_too_low() || reply.is_too_high() && !(is_cleared && followed.len() > 1)
        };
        let leads = oracle.legal_replies().filter(is_new).filter(is_wanted);
        match leads.min_by_key(|reply| (!reply.is_too_low(), reply.case.board.weight())).cloned() {
            Some(next) if followed.len() < LEADS && oracle.has_time() => followed.push(next),
            _ => return if is_cleared { Suspicion::Cleared } else { Suspicion::Open },
        }
    }
}

/// A search over the right moves can miss a way, but never finds one that is too short.
fn search<P: Puzzle>(oracle: &Oracle<'_, P>) -> Option<Evidence> {
    let count =
        |holds: fn(&Reply<P>) -> bool| oracle.legal_replies().filter(|reply| holds(reply)).count() as u64;
    let (too_high, too_low, probes) =
        (count(Reply::is_too_high), count(Reply::is_too_low), count(|it| it.said.is_some()));
    let hint = match count(|reply| reply.is_too_high() && reply.said == Some(None)) {
        0 => "It always found some way, so look at the estimate, the stopping test and when a position is closed, and then at the visited key.".into(),
        lost => format!("On {lost} it found no way at all, so positions get lost: look at the visited key or hash and any pruning, and then at the estimate and the stopping test."),
    };
    let text = format!(
        "It plays each move rightly, but now and then misses the shortest way. Of {}, it answered {too_high} too high and none too low. {hint}",
        counted(probes, "board")
    );
    (too_low == 0).then(|| Evidence::new(EvidenceKind::Search { too_high, too_low, probes }, text))
}
