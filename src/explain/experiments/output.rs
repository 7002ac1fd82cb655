//! Whether the trouble is in reading or printing, and not in the answers.

use crate::base::{counted, integer, printable};
use crate::cases::{Case, input_of};
use crate::explain::oracle::Oracle;
use crate::explain::{Evidence, EvidenceKind, Failure, plans};
use crate::grading::Verdict;
use crate::model::{Puzzle, printed};
use crate::verify::Fault;
use crate::verify::words::judged_words;

pub fn examine<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    failure: &Failure<P>,
    light: &[Case<P>],
) -> Option<Evidence> {
    (failure.outcome.verdict == Verdict::WrongAnswer).then_some(())?;
    let text = match failure.outcome.run.input_read {
        Some(0) => "It never reads its standard input.".into(),
        _ if prints_no_moves(failure) => {
            "It prints no moves, though --plan asks for them after each answer.".into()
        }
        _ if failure.outcome.is_in_step() => return None,
        _ => shape(oracle, failure, light)?,
    };
    Some(Evidence::new(EvidenceKind::Output, text))
}

fn prints_no_moves<P: Puzzle>(Failure { outcome, .. }: &Failure<P>) -> bool {
    matches!(outcome.faults.first(), Some((_, Fault::CountMismatch { listed: 0 })))
        && judged_words(&outcome.run.output).iter().all(|word| integer(word.as_bytes()).is_some())
}

fn shape<P: Puzzle>(oracle: &mut Oracle<'_, P>, failure: &Failure<P>, light: &[Case<P>]) -> Option<String> {
    let (cases, run) = (&failure.cases, &failure.outcome.run);
    let all_words = judged_words(&run.output);
    let words: Vec<&str> =
        plans::reply_starts(&all_words, oracle.runner.terms.plans).map(|start| &*all_words[start]).collect();
    let right: Vec<String> = cases.iter().map(|case| printed(case.answer).to_string()).collect();
    let numbers =
        words.iter().flat_map(|word| word.split(|letter: char| !letter.is_ascii_digit() && letter != '-'));
    let mut numbers = numbers.filter_map(|digits| digits.parse::<i64>().ok());
    let has_the_answers = cases.iter().all(|case| numbers.any(|number| number == printed(case.answer)));
    let stray = words.iter().find(|word| integer(word.as_bytes()).is_none()).map(printable);
    let tally = format!("It prints {} for {}", counted(words.len(), "word"), counted(cases.len(), "case"));
    if words.len() < cases.len() && words.concat() == right.concat() {
        return Some(
            "Its answers are right, but run together: a line end is missing after one of them.".into(),
        );
    }
    if has_the_answers && (stray.is_some() || words.len() > cases.len()) {
        return Some(match stray {
            Some(stray) => format!(
                "Its output holds the right answer, but with other text, as in `{stray}`. Print nothing but one integer for each case."
            ),
            None if right.iter().eq(&words[..cases.len()]) => format!(
                "{tally}: the right answers, and then more. Look at how it finds the end of the input, and for stray prints."
            ),
            None => format!("{tally}, among them the right answers. Look for stray prints."),
        });
    }
    if let ([case], Some(stray)) = (&cases[..], &stray)
        && garbles_one_answer(oracle, case, light) == Some(true)
    {
        return Some(format!(
            "It prints `{stray}` here, and no integer on other boards whose answer is {}, though it is right on a longer one. Look at how it prints a number.",
            right[0]
        ));
    }
    // A solver that finds no way may print anything, so an odd output is to blame only if the board is not.
    let others = if cases.len() > 1 { &cases[..] } else { &light[..8] };
    let alone: Option<Vec<_>> =
        others.iter().rev().take(8).map(|case| oracle.run(std::slice::from_ref(case))).collect();
    let alone = alone?;
    if cases.len() == 1 {
        return alone.iter().all(|outcome| !outcome.is_in_step()).then(|| match stray {
            Some(stray) => format!("It prints `{stray}` where an integer belongs, and prints no plain answer on the smallest boards either."),
            None => format!("{tally}, and is no better on the smallest boards. Look at how it reads and prints."),
        });
    }
    let unread = run.input_read.and_then(|read| input_of(cases).trim_end().len().checked_sub(read as usize));
    let unread = unread
        .filter(|&bytes| bytes > 0)
        .map(|bytes| format!(" It leaves {} unread.", counted(bytes, "byte")));
    // One answer short may also be a search that an earlier case has spoilt.
    let stops_early = words.len() < cases.len() && right[..words.len()] == words[..] && cases.len() == 2 && {
        let others = [light[0].clone(), light[light.len() / 2].clone()];
        !oracle.run(&others)?.is_in_step()
    };
    (stops_early && alone.iter().all(|outcome| outcome.verdict == Verdict::Accepted)).then(|| {
        format!(
            "{tally}, though it is right on each alone. Look at its loop over the cases.{}",
            unread.unwrap_or_default()
        )
    })
}

/// Whether the output goes wrong with this very answer, whatever the board.
fn garbles_one_answer<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    case: &Case<P>,
    light: &[Case<P>],
) -> Option<bool> {
    let longer = light.iter().find(|other| other.answer > case.answer)?;
    let mut same =
        light.iter().filter(|other| other.answer == case.answer && other.board != case.board).peekable();
    same.peek()?;
    let mut outcomes = Vec::new();
    for other in same.take(8).chain([longer]) {
        outcomes.push(oracle.run(std::slice::from_ref(other))?);
    }
    let (longer, same) = outcomes.split_last()?;
    Some(longer.verdict == Verdict::Accepted && same.iter().all(|it| !it.is_in_step()))
}
