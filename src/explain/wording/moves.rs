//! Writes a report's sentences about the single move at which a solver goes wrong, and adds a picture of what the rules
//! do on that move.

use super::phrases::{Context, did, evidence, listed};
use crate::base::joined;
use crate::explain::claim::{Misplay, Shown, Tally, Trials};
use crate::explain::{Evidence, EvidenceKind, Figure};
use crate::model::{Fact, Puzzle, Segment, input_file};
use crate::solve::play;
use indexmap::IndexSet;
use std::slice;

pub fn step<P: Puzzle>(
    shown: &Shown<P>,
    segment: &Segment<P, P::Fact>,
    rest: Option<&Shown<P>>,
    trials: Option<&Trials<P>>,
    as_if: Option<&str>,
    context: Context<'_>,
) -> Evidence {
    let (texts, these) = (P::TEXTS, named::<P>(&segment.moves));
    let mut sentences = vec![
        format!("A shortest plan for {} {} {these}.", board(shown, context), texts.segment_place),
        format!("Your solver {}.", did(shown)),
    ];
    sentences.extend(rest.map(|rest| format!("{}, it {}.", texts.without_segment, did(rest))));
    let first = match trials {
        None => format!("Your solver goes wrong at {these}."),
        Some(Trials { facts, inside, outside }) => {
            sentences.push(format!(
                "We made boards that each test one move. It was wrong on {} of the {} that test a move of this kind, \
                 and on {} of the {} that test another move.",
                inside.failed, inside.all, outside.failed, outside.all
            ));
            format!("Your solver goes wrong on moves where {}.", listed(facts))
        }
    };
    let advice = trials.and_then(|trials| trials.facts.iter().find_map(|fact| fact.advice()));
    let likeness =
        as_if.map(|as_if| format!("On some boards, though not on all, it may play as if {as_if}."));
    let guess = advice.or(likeness.as_deref()).unwrap_or(
        "Your solver plays this move differently from the rules, counts it wrongly, or never tries it.",
    );
    drawn(shown, &segment.lead, &[&segment.moves], |kind| evidence(kind, first, &sentences, Some(guess)))
}

pub fn shortcut<P: Puzzle>(
    shown: &Shown<P>,
    suspects: &[Misplay<P>],
    tally: &Tally,
    is_legal: bool,
    context: Context<'_>,
) -> Evidence {
    let first = "Your solver finds a way that the rules do not allow.".to_string();
    let mut sentences = vec![format!("For {} it {}.", board(shown, context), did(shown))];
    if !is_legal {
        sentences
            .push("The statement promises a solution, so we use this board only to show the mistake.".into());
    }
    if let too_low @ 1.. = tally.too_low + tally.invented {
        sentences.push(format!(
            "Its answer was too low on {too_low} of the {} legal boards that we tried.",
            tally.boards
        ));
        sentences.push(context.scope());
    }
    let told = |it: &Misplay<P>| format!("{} as if {}", named::<P>(slice::from_ref(&it.chosen)), it.as_if);
    let guess = format!("On this board it may play {}.", joined(suspects.iter().map(told), ", or "));
    let moves = Vec::from_iter(suspects.iter().map(|it| slice::from_ref(&it.chosen)));
    drawn(shown, &suspects[0].lead, &moves, |kind| evidence(kind, first, &sentences, Some(&guess)))
}

fn board<P: Puzzle>(shown: &Shown<P>, context: Context<'_>) -> &'static str {
    if context.is_shown(&shown.case) { "this input" } else { "the board in the picture" }
}

/// Names moves for a sentence, such as `the roll 2,3:D` or `the instructions L G`.
fn named<P: Puzzle>(moves: &[P::Move]) -> String {
    format!("the {}{} {}", P::TEXTS.move_name, if moves.len() == 1 { "" } else { "s" }, joined(moves, " "))
}

/// Builds the evidence for the suspect moves: their names, their rules, and a picture of each being played rightly.
fn drawn<P: Puzzle>(
    shown: &Shown<P>,
    lead: &[P::Move],
    candidates: &[&[P::Move]],
    entry: impl FnOnce(EvidenceKind) -> Evidence,
) -> Evidence {
    let (board, mut rules) = (&shown.case.board, IndexSet::new());
    let after = if lead.is_empty() { String::new() } else { format!(" after {}", joined(lead, " ")) };
    let figure = |moves: &&[P::Move]| {
        let play = play::played(board, &[lead, moves].concat()).stored();
        rules.extend(
            play.frames[lead.len() + 1..].iter().flat_map(|it| &it.events).map(|event| event.rule.name),
        );
        Figure {
            caption: format!("what the rules do with {}{after}", named::<P>(moves)),
            play,
            lead: lead.len(),
        }
    };
    let figures = candidates.iter().map(figure).collect();
    let words = |moves: &[P::Move]| moves.iter().map(P::Move::to_string).collect();
    let (input, rules) = (input_file(slice::from_ref(board)), rules.into_iter().collect());
    Evidence {
        figures,
        ..entry(EvidenceKind::Move { input, moves: words(&candidates.concat()), rules, lead: words(lead) })
    }
}
