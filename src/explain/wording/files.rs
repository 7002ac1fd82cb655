//! Writes a report's sentences about output that has the wrong form, and about failures that depend on the other cases
//! in the input file or that change from run to run.

use super::boards::range_kind;
use super::phrases::{Context, did, evidence, word};
use crate::base::{Size, counted};
use crate::cases::Case;
use crate::explain::claim::{Range, Shape, Share, Shown};
use crate::explain::log::Reply;
use crate::explain::{Evidence, EvidenceKind, Figure};
use crate::grading::Verdict;
use crate::model::{Puzzle, printed};
use crate::solve::play;

/// If a shrunk failure still has this many cases, or this many rows or columns, their number probably matters.
const MANY_CASES: usize = 100;
const LONG_SIDE: usize = 30;

pub fn output<P: Puzzle>(shape: &Shape, cases: usize) -> Evidence {
    let tally = |words: usize| {
        format!("Your solver printed {} for {}.", counted(words, "word"), counted(cases, "case"))
    };
    let only_answers = "It must print one integer for each case, and nothing else.".to_string();
    let (first, more, guess) = match shape {
        Shape::NeverReads => (
            "Your solver did not read its standard input.".into(),
            String::new(),
            Some("It may read from a file. Remove any freopen or open."),
        ),
        Shape::NoMoves => (
            "Your solver printed no moves.".into(),
            "You asked us to check its plans, so each answer must be followed by its moves.".into(),
            None,
        ),
        Shape::BadMove(text) => {
            let form = text.parse::<P::Move>().err().map(|error| format!("In a plan, {error}."));
            (
                format!("Your solver printed {} in the place of a move.", word(Some(text))),
                form.unwrap_or_default(),
                None,
            )
        }
        Shape::RunTogether => (
            "Your solver printed the right answers with nothing between them.".into(),
            "It must end the line after each answer.".into(),
            None,
        ),
        Shape::StrayText(text) => (
            format!(
                "Your solver printed the right answer, but also other text, such as {}.",
                word(Some(text))
            ),
            only_answers,
            None,
        ),
        Shape::StrayNumbers { words, come_first: true } => (
            "Your solver printed the right answers, and then more numbers.".into(),
            format!("{} {only_answers}", tally(*words)),
            Some(
                "It may go on after the end of the input. There may also be a print that you left in for debugging.",
            ),
        ),
        Shape::StrayNumbers { words, come_first: false } => (
            "Your solver printed the right answers among other numbers.".into(),
            format!("{} {only_answers}", tally(*words)),
            Some("There may be a print that you left in for debugging."),
        ),
        Shape::NeverPlain { words, stray, tried } => (
            stray.as_ref().map_or(tally(*words), |it| {
                format!("Your solver printed {} in the place of an integer.", word(Some(it)))
            }),
            format!("Its output had the wrong form for the {tried} smallest boards too. {only_answers}"),
            Some("Look at how it reads the input and prints the answer."),
        ),
        Shape::StopsEarly { words } => (
            format!("Your solver printed only {} for {}.", counted(words, "answer"), counted(cases, "case")),
            "It is right on each of these cases alone.".into(),
            Some("Its loop over the cases may end too early."),
        ),
    };
    evidence(EvidenceKind::Output, first, &[more], guess)
}

/// The text for a solver whose answers vary. It is a note and not evidence, since it casts doubt on every answer.
pub fn varies<P: Puzzle>(
    case: &Case<P>,
    replies: &[Reply; 2],
    in_the_same_file: bool,
    context: Context<'_>,
) -> String {
    let board = if context.is_shown(case) { "this board" } else { "one board" };
    let [one, other] = replies.each_ref().map(|reply| word(reply.word.as_ref()));
    let right = printed(case.answer);
    match in_the_same_file {
        true => format!(
            "We sent the same file twice. For {board} your solver printed {one} the first time and {other} the second \
             time, and the right answer is {right}. Our guess is that it answers at random, or reads memory that it never set."
        ),
        false => format!(
            "For {board} your solver printed {one} in one place and {other} in another, and the right answer is {right}. \
             Our guess is that it keeps something from one case to the next, or that it answers at random."
        ),
    }
}

pub fn first_case<P: Puzzle>(shown: &Shown<P>, first: Share, later: Share, context: Context<'_>) -> Evidence {
    let board = if context.is_shown(&shown.case) { "this board" } else { "one board" };
    let direction = match (shown.reply.number(), shown.case.answer) {
        (Some(said @ 0..), Some(right)) if said < i64::from(right) => " That is too low.",
        (Some(said), Some(right)) if said > i64::from(right) => " That is too high.",
        _ => "",
    };
    let rest = [
        format!("With {board} as the first case, it {}.{direction}", did(shown)),
        "It is right on the same board later in a file.".into(),
        format!(
            "It was wrong on the first case in {} of {}, and on {} of the {} later cases.",
            first.failed,
            counted(first.all, "file"),
            later.failed,
            later.all
        ),
    ];
    let guess = "A variable may get its starting value after each case, but not before the first one.";
    evidence(
        EvidenceKind::FirstCase,
        "Your solver is wrong on the first case of a file.".into(),
        &rest,
        Some(guess),
    )
}

pub fn many_cases(range: &Range, context: Context<'_>) -> Evidence {
    let (failed, Range { from, inside, outside, .. }) = (context.failed(), range);
    let first = format!("Your solver {failed} only on files with {from} or more cases.");
    let counts = format!(
        "It {failed} on {} of the {} such files that we tried, and on none of the {outside} shorter ones.",
        inside.failed, inside.all
    );
    let guess =
        "An array or a counter may grow with each case. Look also at how you read the number of cases.";
    evidence(range_kind("cases", range), first, &[counts], Some(guess))
}

pub fn earlier_case<P: Puzzle>(
    file: &[Case<P>],
    index: usize,
    twice: Option<Verdict>,
    context: Context<'_>,
) -> Evidence {
    let (number, other, failed) = (index + 1, index.checked_sub(1).unwrap_or(1), context.failed());
    let others = match (index, file.len()) {
        (0, _) => "when other cases followed it",
        (_, 2) => "when case 1 came before it",
        _ => "when the other cases came before it",
    };
    let first = format!("Your solver was right on case {number} alone, but it {failed} {others}.");
    let (copies, guess) = match twice {
        _ if index == 0 => ("", "Look at how it reads the later cases, and at what the cases share."),
        _ if file.len() > MANY_CASES => (
            "",
            "Something builds up from case to case. A table may never be cleared, or a counter may overflow.",
        ),
        Some(Verdict::Accepted) => (
            "It was right on a file that holds this case twice.",
            "Something from the earlier board is left over. Look for a grid, a list or a table that you do not clear before each case.",
        ),
        Some(_) => (
            "It failed even on a file that holds this case twice.",
            "Something is not reset before each case, such as the visited positions, the queue or a counter.",
        ),
        None => ("", "Something is not reset before each case."),
    };
    let Size { rows, cols } = file[other].board.size();
    let guess = match file.len() == 2 && rows.max(cols) >= LONG_SIDE {
        true => format!(
            "{guess} Case {} is {rows} x {cols}, so it may also be too large for an array.",
            other + 1
        ),
        false => guess.into(),
    };
    let figure = |index: usize| {
        let play = play::played(&file[index].board, &[]).stored();
        Figure { caption: format!("case {}", index + 1), play, lead: 0 }
    };
    let entry = evidence(EvidenceKind::EarlierCase, first, &[copies.into()], Some(&guess));
    Evidence { figures: vec![figure(other), figure(index)], ..entry }
}
