//! From an answer that is too high to the move that the solver misses.
//!
//! Along a shortest plan there is a last board that it gets wrong, so it misses the move from there. A lossy search
//! misses moves too, but plays them on other boards. So the guess stands only if it holds on fresh ones.

use super::pattern::{self, Share};
use super::relatives::Relatives;
use crate::base::joined;
use crate::explain::oracle::{Oracle, Reply};
use crate::explain::{Evidence, EvidenceKind, Figure};
use crate::model::{Puzzle, Segment, input_file};
use crate::solve::play;
use indexmap::IndexSet;
use std::rc::Rc;

/// The share of the likeliest boards, and of fresh ones like them, on which a move must fail to be called misplayed.
const MISPLAYED: f64 = 0.75;
/// With fewer fresh boards than this, nothing is concluded from those on which it plays the move.
const LEAST_TRIALS: usize = 6;

/// What came of following one wrong answer to a move.
pub enum Suspicion<P> {
    /// With the board that shows it.
    Confirmed(Evidence, P),
    /// It plays that move on other boards. So either its search is at fault, or the misplay seldom matters.
    Doubted(Evidence, P),
    Open,
}

pub fn follow<P: Puzzle>(oracle: &mut Oracle<'_, P>, lead: &Rc<Reply<P>>, strangers: &[P]) -> Suspicion<P> {
    test(oracle, lead, strangers).unwrap_or(Suspicion::Open)
}

fn test<P: Puzzle>(oracle: &mut Oracle<'_, P>, lead: &Rc<Reply<P>>, strangers: &[P]) -> Option<Suspicion<P>> {
    let (wrong, segment) = last_wrong(oracle, lead)?;
    let board = &wrong.case.board;
    let mut relatives = Relatives::new(oracle, board, &segment);
    let mut trials = relatives.survey(oracle, strangers);
    let facts = pattern::best(&trials);
    let fresh = relatives.confirm(oracle, facts);
    let share = Share::of(&fresh);
    trials.extend(fresh);
    let is_confirmed =
        share.wrong >= 4 && share.rate().min(pattern::split(&trials, facts)[0].rate()) >= MISPLAYED;
    (is_confirmed || share.all >= LEAST_TRIALS).then_some(())?;
    let without = match &segment.rest {
        Some(rest) => format!(", yet it {} {}", oracle.alone(rest)?.versus_truth(), P::WITHOUT_SEGMENT),
        None => String::new(),
    };
    let others = pattern::sentence(&trials, facts, &segment.facts, "other boards that need such a move");
    let text =
        format!("It misplays {}. Here it {}{without}. {others}", named(&segment), wrong.versus_truth());
    let suspicion = if is_confirmed { Suspicion::Confirmed } else { Suspicion::Doubted };
    Some(suspicion(evidence(&wrong, &[&segment], text), board.clone()))
}

/// A board that it gets wrong, and is right on without its segment. Both are asked about alone.
fn last_wrong<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    lead: &Rc<Reply<P>>,
) -> Option<(Rc<Reply<P>>, Segment<P>)> {
    let mut wrong = oracle.alone(&lead.case.board).filter(|reply| reply.is_too_high())?;
    loop {
        let remainders = wrong.case.board.remainders(&mut oracle.search.scratch);
        // Bisection finds a wrong board before a right one, if not the last.
        let (mut first_unknown, mut first_right) = (0, remainders.len());
        while first_unknown < first_right {
            let middle = first_unknown.midpoint(first_right);
            match oracle.alone(&remainders[middle])? {
                reply if reply.is_right() => first_right = middle,
                reply if reply.is_too_high() => (wrong, first_unknown) = (reply, middle + 1),
                _ => return None,
            }
        }
        let segment = wrong.case.board.segment(&mut oracle.search.scratch)?;
        // Its own shortest plan may be another than the one that was followed.
        match segment.rest.as_ref().map(|rest| oracle.alone(rest)) {
            Some(rest) if !rest.as_ref()?.is_right() => wrong = rest.filter(|rest| rest.is_too_high())?,
            _ => return Some((wrong, segment)),
        }
    }
}

/// `the roll 2,3:D`, `the instructions L G`.
pub fn named<P: Puzzle>(segment: &Segment<P>) -> String {
    let plural = if segment.moves.len() == 1 { "" } else { "s" };
    let after = if segment.lead.is_empty() {
        String::new()
    } else {
        format!(" after {}", joined(&segment.lead, " "))
    };
    format!("the {}{plural} {}{after}", P::MOVE, joined(&segment.moves, " "))
}

/// Names the moves of each candidate, and draws what the rules do there.
pub fn evidence<P: Puzzle>(wrong: &Reply<P>, candidates: &[&Segment<P>], text: String) -> Evidence {
    let (board, mut rules) = (&wrong.case.board, IndexSet::new());
    let figure = |segment: &&Segment<P>| {
        let (lead, moves) = (segment.lead.len(), [&segment.lead[..], &segment.moves].concat());
        let play = play::played(board, &moves).stored();
        rules.extend(
            play.frames[lead + 1..].iter().flat_map(|frame| &frame.events).map(|event| event.rule.name),
        );
        Figure { caption: format!("by the rules, {}", named(segment)), play, lead }
    };
    let figures = candidates.iter().map(figure).collect();
    let mut moves: Vec<Vec<String>> =
        candidates.iter().map(|it| it.moves.iter().map(P::Move::to_string).collect()).collect();
    moves.dedup();
    let input = input_file(std::slice::from_ref(board));
    let class = if wrong.is_legal {
        ""
    } else {
        " This board is beyond the statement's promises, and only serves to explain."
    };
    let kind = EvidenceKind::Move { input, moves: moves.concat(), rules: rules.into_iter().collect() };
    Evidence { kind, text: text + class, figures }
}
