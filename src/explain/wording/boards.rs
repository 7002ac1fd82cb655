//! Writes a report's sentences about the boards on which a solver fails (their size, their properties, their mirror
//! images) and about how its answers are wrong. Each finding comes with a guess at what to look for in the code.

use super::phrases::{Context, did, evidence, listed, tallied, wrong_share};
use crate::explain::claim::{Range, Share, Shown, Tally};
use crate::explain::{Evidence, EvidenceKind, Figure};
use crate::grading::Verdict;
use crate::model::{Fact, Puzzle, Scale, ScaleKind, input_file};
use crate::solve::play;
use std::slice;

/// A search of this many positions can outgrow a small queue or table.
const SIZABLE_SEARCH: usize = 250;
/// No search finds a way of this many moves. A solver that prints such a number uses it for "not found".
const INFINITY: i64 = 99_999;

/// The kind of evidence for a range of failing sizes: `Limit` if it has no upper end, and otherwise `Size`.
pub fn range_kind(measure: &'static str, range: &Range) -> EvidenceKind {
    let [right_at, wrong_at] =
        [&range.right_at, &range.wrong_at].map(|it| Vec::from_iter(it.iter().map(|&it| it as u64)));
    let wrong_from = range.from as u64;
    match range.to {
        Some(to) => EvidenceKind::Size { measure, wrong_from, wrong_up_to: to as u64, right_at, wrong_at },
        None => {
            let right_up_to = right_at.iter().copied().rfind(|&size| size < wrong_from).unwrap_or(0);
            EvidenceKind::Limit { measure, wrong_from, right_up_to, right_at, wrong_at }
        }
    }
}

pub fn sized<P: Puzzle>(scale: &Scale<P>, range: &Range, context: Context<'_>) -> Evidence {
    let (&Range { from, inside, outside, .. }, [one, several]) = (range, scale.units);
    let (amount, others) = match range.to {
        None => (format!("{from} or more {several}"), "smaller"),
        Some(1) => (format!("exactly 1 {one}"), "other"),
        Some(to) if to == from => (format!("exactly {from} {several}"), "other"),
        Some(to) => (format!("{from} to {to} {several}"), "other"),
    };
    let failed = context.failed();
    let first = format!("Your solver {failed} only on boards {}.", scale.phrase.replace("{}", &amount));
    let counts = format!(
        "It {failed} on {} of the {} such boards that we tried, and on none of the {outside} {others} ones.",
        inside.failed, inside.all
    );
    let guess = match (range.to, context.verdict, scale.kind) {
        (Some(_), ..) => {
            "Look for code that treats this number in a special way, or for a constant that is equal to it."
        }
        (_, Verdict::TimeLimit, ScaleKind::Board) => "Look for a loop whose end depends on this size.",
        (_, Verdict::TimeLimit, _) => {
            "Your solver may be too slow for large searches, or a loop may never end once a table is full."
        }
        (_, Verdict::MemoryLimit, _) => {
            "Your solver may store too much for each position, or store one position many times."
        }
        (_, Verdict::OutputLimit, _) => "Look for a print inside the search.",
        (_, Verdict::RuntimeError, ScaleKind::Answer) => {
            "An array with one place for each move may be too short, or a recursion may go too deep."
        }
        (_, Verdict::RuntimeError, ScaleKind::Search) => {
            "Your queue or your table of visited positions may be too small, or a recursion may go too deep."
        }
        _ => scale.advice,
    };
    evidence(range_kind(scale.name, range), first, &[counts, context.scope()], Some(guess))
}

pub fn condition(facts: &[impl Fact], inside: Share, outside: Share, context: Context<'_>) -> Evidence {
    let (failed, Share { failed: count, all }) = (context.failed(), inside);
    let first = format!("Your solver {failed} only on boards where {}.", listed(facts));
    let counts = format!(
        "It {failed} on {count} of the {all} such boards that we tried, and on none of the {} others.",
        outside.all
    );
    let kind = EvidenceKind::Condition { failed: count as u64, probes: all as u64 };
    evidence(kind, first, &[counts, context.scope()], facts.iter().find_map(|fact| fact.advice()))
}

pub fn place<P: Puzzle>(
    wrong: &Shown<P>,
    right: &Shown<P>,
    how: &str,
    [cured, tried]: [usize; 2],
    context: Context<'_>,
) -> Evidence {
    let first = format!("Your solver is right on the same board {how}.");
    let others = format!(
        "That change also makes it right on {cured} of {tried} other boards on which it {}.",
        context.failed()
    );
    let guess = "Your code may treat one direction, or one side of the board, differently from the others.";
    let figure = |shown: &Shown<P>| {
        let said = super::phrases::word(shown.reply.word.as_ref());
        let caption = match shown.reply.verdict {
            Verdict::Accepted => format!("right: {said}"),
            Verdict::WrongAnswer => format!("wrong: {said}"),
            _ => format!("it {}", did(shown)),
        };
        Figure { caption, play: play::played(&shown.case.board, &[]).stored(), lead: 0 }
    };
    let kind = EvidenceKind::Place { input: input_file(slice::from_ref(&right.case.board)) };
    Evidence { figures: vec![figure(wrong), figure(right)], ..evidence(kind, first, &[others], Some(guess)) }
}

/// The three counts that the JSON has: too high or no way found, too low, and all boards.
fn counts(tally: &Tally) -> [u64; 3] {
    [tally.too_high + tally.no_way + tally.no_answer, tally.too_low + tally.invented, tally.boards]
        .map(|it| it as u64)
}

pub fn search<P: Puzzle>(tally: &Tally, context: Context<'_>) -> Evidence {
    // A solver that prints one and the same number whenever it is wrong uses it for "not found".
    let loses_the_way = tally.too_high < tally.wrong()
        || tally.highest >= Some(INFINITY)
        || tally.always.is_some() && tally.wrong() > 2 && tally.off_by.is_none();
    let first = "Your solver sometimes misses the shortest way.".into();
    let is_large = tally.smallest_search >= SIZABLE_SEARCH;
    let size = match is_large {
        true => format!(
            "It was wrong only where a breadth-first search visits {} or more positions.",
            tally.smallest_search
        ),
        false => String::new(),
    };
    let moves = format!("We found no single {} that it always gets wrong.", P::TEXTS.move_name);
    let guess = match (loses_the_way, is_large) {
        (_, true) => {
            "Your search may lose positions once it has many. Look at whether two different positions can get the \
             same key or hash, and at the size of your queue and tables."
        }
        (true, _) => {
            "Your search may skip positions that it has not really visited. Look at whether two different positions \
             can get the same key or hash, and at any code that skips moves."
        }
        (false, _) => {
            "It seems to find a way every time, but not always the shortest. Look at the order of your search: it \
             must take the positions with the fewest moves first. Look also at when you mark a position as visited, \
             at whether its key holds all of the position, and, if you use A*, at your estimate."
        }
    };
    let [too_high, too_low, probes] = counts(tally);
    let kind = EvidenceKind::Search { too_high, too_low, probes };
    evidence(
        kind,
        first,
        &[format!("It {}.", wrong_share(tally)), tallied(tally), context.scope(), size, moves],
        Some(guess),
    )
}

pub fn answers(tally: &Tally, context: Context<'_>) -> Evidence {
    let first = format!("Your solver {}.", wrong_share(tally));
    let ([too_high, too_low, probes], is_mostly_wrong) = (counts(tally), 2 * tally.wrong() > tally.boards);
    let guess = match tally {
        Tally { always: Some(_), .. } if is_mostly_wrong => {
            Some("Your solver may read the board wrongly, or may never notice that it has won.")
        }
        Tally { off_by: Some(_), .. } if tally.wrong() > 2 => {
            Some("Look at how your solver counts the moves.")
        }
        _ if is_mostly_wrong && too_high > 0 && too_low > 0 => Some(
            "Its answers do not seem to follow the board. It may read the board wrongly, or answer at random.",
        ),
        _ if tally.always.is_none() && too_low > 0 => {
            Some("Your solver may play a move that the rules do not allow, or count too few moves.")
        }
        _ => None,
    };
    evidence(
        EvidenceKind::Answers { too_high, too_low, probes },
        first,
        &[tallied(tally), context.scope()],
        guess,
    )
}
