//! Small phrases and helpers that many of a report's sentences share, such as "printed 4, but the right answer is 2",
//! or the words for how a solver failed.

use crate::base::{counted, joined, printable};
use crate::cases::{Case, input_of};
use crate::explain::claim::{Shown, Tally};
use crate::explain::log::Reply;
use crate::explain::{Evidence, EvidenceKind};
use crate::grading::Verdict;
use crate::model::Puzzle;
use std::slice;

/// What the sentences need to know of the rest of the report.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub verdict: Verdict,
    /// The input that the report prints.
    pub shown_input: &'a str,
    /// Whether the counts leave out the replies to files of several cases.
    pub counts_only_alone: bool,
}

impl Context<'_> {
    /// How the solver failed, such as "crashed", worded to be followed by "on" and some boards.
    pub fn failed(self) -> &'static str {
        failed(self.verdict)
    }

    pub fn is_shown<P: Puzzle>(self, case: &Case<P>) -> bool {
        input_of(slice::from_ref(case)) == self.shown_input
    }

    /// A sentence to follow a count, if the count leaves out boards that shared a file. Otherwise it is empty.
    pub fn scope(self) -> String {
        if self.counts_only_alone {
            "We count only boards that were alone in their file.".into()
        } else {
            String::new()
        }
    }
}

fn failed(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::RuntimeError => "crashed",
        Verdict::TimeLimit => "did not finish in time",
        Verdict::MemoryLimit => "ran out of memory",
        Verdict::OutputLimit => "printed too much",
        _ => "was wrong",
    }
}

/// Builds an entry of evidence. `claim` is its first sentence, which has to stand alone. Empty sentences are left out.
pub fn evidence(kind: EvidenceKind, claim: String, rest: &[String], guess: Option<&str>) -> Evidence {
    let more =
        Some(joined(rest.iter().filter(|sentence| !sentence.is_empty()), " ")).filter(|it| !it.is_empty());
    let text = joined([&claim].into_iter().chain(&more), " ");
    Evidence { kind, text, guess: guess.map(String::from), claim, more, figures: Vec::new() }
}

/// Shows a word that the solver printed: a number as it is, and anything else in quotes.
pub fn word(word: Option<&String>) -> String {
    match word {
        None => "nothing".into(),
        Some(word) if word.parse::<i64>().is_ok() => word.clone(),
        Some(word) => format!("`{}`", printable(word)),
    }
}

/// What the solver did on a board, worded to follow "it": `printed 4, but the right answer is 2`.
pub fn did<P>(Shown { case, reply }: &Shown<P>) -> String {
    let Reply { verdict, word: said } = reply;
    match (verdict, word(said.as_ref()), case.answer) {
        (Verdict::Accepted, said, _) => format!("printed {said}, which is right"),
        (Verdict::WrongAnswer, said, answer) if reply.number() == Some(crate::model::printed(answer)) => {
            format!("printed {said}, which is right, but the rest of its output was wrong")
        }
        (Verdict::WrongAnswer, said, None) => format!("printed {said}, but there is no solution"),
        (Verdict::WrongAnswer, said, Some(right)) => {
            format!("printed {said}, but the right answer is {right}")
        }
        (&other, ..) => failed(other).into(),
    }
}

/// Joins items as English does: `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// How many answers were wrong, worded to follow "it".
pub fn wrong_share(tally: &Tally) -> String {
    format!(
        "gave a wrong answer for {} of the {} that we tried",
        tally.wrong(),
        counted(tally.boards, "board")
    )
}

/// Sentences that count the wrong answers by how they were wrong.
pub fn tallied(tally: &Tally) -> String {
    let ways = [
        (tally.too_high, "a number that is too high for"),
        (tally.too_low, "a number that is too low for"),
        (tally.no_way, "-1, though there is a solution, for"),
        (tally.invented, "a number in the place of -1 for"),
        (tally.no_answer, "no answer for"),
    ];
    let ways = ways.into_iter().filter(|&(count, _)| count > 0).map(|(count, way)| format!("{way} {count}"));
    let mut text = format!("It printed {} of them.", listed(ways));
    match (&tally.always, tally.off_by) {
        _ if tally.wrong() < 2 || tally.no_way == tally.wrong() => {}
        (Some(always), _) => text += &format!(" Every wrong answer was {}.", word(Some(always))),
        (_, Some(by)) if tally.too_high.max(tally.too_low) == tally.wrong() => {
            text += &format!(
                " Every wrong answer was exactly {} too {}.",
                by.abs(),
                if by > 0 { "high" } else { "low" }
            );
        }
        _ => {
            let highest = tally.highest.filter(|_| tally.too_high > 0);
            text.extend(highest.map(|highest| format!(" Its largest wrong answer was {highest}.")));
        }
    }
    text
}
