//! Experiments on a wrong solver. Each asks it about boards that differ in one known way.
//!
//! The plainer causes are ruled out first: the output, the earlier cases, a sharp limit. Only then are its answers
//! taken as its view of the game, and searched for the move at which they contradict each other.

mod condition;
mod files;
mod guesses;
mod hopeless;
mod limit;
mod misplay;
mod output;
mod pattern;
mod place;
mod relatives;
mod shortcut;

use super::catalogue::{KnownBug, known_bugs};
use super::oracle::{Oracle, Reply};
use super::{Evidence, EvidenceKind, Explanation, Failure};
use crate::base::counted;
use crate::cases::suite::Suite;
use crate::grading::Verdict;
use crate::model::Puzzle;
use misplay::Suspicion;
use std::rc::Rc;

/// So many wrong answers are followed to a move, the counterexample's first.
const LEADS: usize = 4;
/// A search of so many positions can outgrow a small queue or table.
const SIZABLE: usize = 250;
/// The experiments on moves keep to searches of so many positions.
const SMALL_SEARCH: usize = 2000;
/// Shrinking leaves so many rows or columns only if they are needed.
const LONG_SIDE: usize = 30;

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
    let catalogue = known_bugs::<P>(oracle.runner.terms.class);
    let named =
        Vec::from_iter(catalogue.iter().filter(|bug| known.diagnosis.iter().any(|it| it.name == bug.name)));
    let is_a_slip = !named.is_empty() && named.iter().all(|bug| bug.is_slip());
    let answers_tell = oracle.verdict == Verdict::WrongAnswer && is_steady && !culprit.is_right();
    let suspicion = if answers_tell && !is_a_slip {
        follow_leads(oracle, &culprit, suite, &named)
    } else {
        Suspicion::Open
    };
    let is_never_too_low = oracle.too_low().next().is_none();
    // A name settles whether single moves are misplayed.
    let is_misplay = match named[..] {
        [] => matches!(suspicion, Suspicion::Confirmed(..)) || limit.is_none() && !is_never_too_low,
        _ => named.iter().any(|bug| bug.changes_a_move(&case.board)),
    };
    match (suspicion, limit) {
        (Suspicion::Confirmed(evidence, board) | Suspicion::Doubted(evidence, board), _) if is_misplay => {
            known.evidence.push(evidence);
            // The move's own board may be one that no mirror image can be asked about.
            known.evidence.extend(place::find(oracle, &board).or_else(|| place::find(oracle, &case.board)));
        }
        (_, Some(limit)) => known.evidence.push(limit.evidence),
        (Suspicion::Doubted(..), _) if is_never_too_low => known.evidence.push(search(oracle)),
        _ if named.is_empty() => known.evidence.extend(place::find(oracle, &case.board)),
        _ => {}
    }
    let is_vague =
        |it: &Evidence| matches!(it.kind, EvidenceKind::Search { .. } | EvidenceKind::Place { .. });
    if named.is_empty() && known.evidence.iter().all(is_vague) {
        match (condition::find(oracle, &case.board), known.evidence.first_mut()) {
            (Some(sentence), Some(evidence)) => evidence.text += &format!(" {sentence}"),
            (sentence, _) => known.notes.extend(sentence),
        }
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
    named: &[&KnownBug<P>],
) -> Suspicion<P> {
    // Where nothing wins, no legal plan can be mistaken for the solver's.
    let hopeless = oracle.too_low().filter(|reply| culprit.is_too_low() && reply.case.answer.is_none());
    let first =
        hopeless.min_by_key(|reply| reply.case.board.weight()).filter(|_| culprit.case.answer.is_some());
    let (mut followed, mut doubted) = (vec![first.unwrap_or(culprit).clone()], None);
    let assorted = Vec::from_iter(suite.assorted().into_iter().map(|case| case.board));
    loop {
        let lead = &followed[followed.len() - 1];
        match if lead.is_too_low() {
            shortcut::follow(oracle, lead, &suite.probes, &assorted, named)
        } else {
            misplay::follow(oracle, lead, &assorted)
        } {
            Suspicion::Open => {}
            doubt @ Suspicion::Doubted(..) => _ = doubted.get_or_insert(doubt),
            confirmed => return confirmed,
        }
        if followed.len() == 1 {
            oracle.ask(&assorted);
            hopeless::seek_too_low(oracle, &suite.probes);
        }
        // An answer that is too low proves a misplay, so those come first. Without one, two doubts are enough.
        let is_new = |reply: &&Rc<Reply<P>>| !followed.iter().any(|done| done.case.board == reply.case.board);
        let wants_more = doubted.is_none() || followed.len() == 1;
        let too_high = oracle.legal_replies().filter(|reply| reply.is_too_high() && wants_more);
        let leads = oracle.too_low().chain(too_high).filter(is_new);
        match leads.min_by_key(|reply| (!reply.is_too_low(), reply.case.board.weight())).cloned() {
            Some(next) if followed.len() < LEADS && oracle.has_time() => followed.push(next),
            _ => return doubted.unwrap_or(Suspicion::Open),
        }
    }
}

/// A search over the right moves can miss a way, but never finds one that is too short.
fn search<P: Puzzle>(oracle: &Oracle<'_, P>) -> Evidence {
    let count =
        |holds: fn(&Reply<P>) -> bool| oracle.legal_replies().filter(|reply| holds(reply)).count() as u64;
    let (too_high, too_low, probes) =
        (count(Reply::is_too_high), count(Reply::is_too_low), count(|it| it.said.is_some()));
    let wrong = oracle.legal_replies().filter(|reply| reply.is_too_high());
    let smallest = wrong.map(|reply| reply.case.positions).min().unwrap_or(0);
    let hint = match count(|reply| reply.is_too_high() && reply.said == Some(None)) {
        0 => "It always found some way, so look at any A* estimate, the stopping test and when a position is marked as visited, and then at the visited key.".into(),
        lost if smallest >= SIZABLE => format!("On {lost} it found no way at all, and it failed on no search below {smallest} positions: look at the size of the queue or table, and at the visited key or hash."),
        lost => format!("On {lost} it found no way at all, so positions get lost: look at the visited key or hash and any pruning, and then at the estimate and the stopping test."),
    };
    let text = format!(
        "It now and then misses the shortest way, though it plays the same moves rightly on other boards. \
         Of {}, it answered {too_high} too high and none too low. {hint}",
        counted(probes, "board")
    );
    Evidence::new(EvidenceKind::Search { too_high, too_low, probes }, text)
}
