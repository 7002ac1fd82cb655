//! A failure that takes several cases: is it their number, or what one leaves behind?

use super::LONG_SIDE;
use crate::base::Size;
use crate::cases::Case;
use crate::explain::oracle::Oracle;
use crate::explain::{Evidence, EvidenceKind, Failure, Figure};
use crate::grading::Verdict;
use crate::model::Puzzle;
use crate::solve::play;

/// Shrinking leaves so many cases only if they are needed.
const MANY: usize = 100;

pub fn examine<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    failure: &Failure<P>,
    light: &[Case<P>],
) -> Option<Evidence> {
    too_many(oracle, failure.cases.len(), light).or_else(|| left_behind(oracle, failure))
}

/// Bisects the number of copies of one small board, and holds another board to the same number.
fn too_many<P: Puzzle>(oracle: &mut Oracle<'_, P>, count: usize, light: &[Case<P>]) -> Option<Evidence> {
    let (mut right_at, mut wrong_at) = (Vec::new(), Vec::new());
    let mut fails = |case: &Case<P>, count: usize| {
        let fails = oracle.run(&vec![case.clone(); count])?.verdict == oracle.verdict;
        if fails { &mut wrong_at } else { &mut right_at }.push(count as u64);
        Some(fails)
    };
    let (mut right, mut wrong, other) = (2, count, &light[light.len() / 2]);
    (count > right && !fails(&light[0], right)? && fails(&light[0], wrong)?).then_some(())?;
    // Shrinking has often found the very number.
    let mut middle = wrong - 1;
    while wrong - right > 1 {
        *(if fails(&light[0], middle)? { &mut wrong } else { &mut right }) = middle;
        middle = right.midpoint(wrong);
    }
    (fails(other, wrong)? && !fails(other, right)?).then_some(())?;
    let text = format!(
        "It is right up to {right} cases in a file, and fails from {wrong}, whichever small board is repeated. \
         Look for an array or a counter that grows with each case, and at how the cases are counted."
    );
    let (wrong_from, right_up_to) = (wrong as u64, right as u64);
    Some(Evidence::new(
        EvidenceKind::Limit { measure: "cases", wrong_from, right_up_to, right_at, wrong_at },
        text,
    ))
}

fn left_behind<P: Puzzle>(oracle: &mut Oracle<'_, P>, failure: &Failure<P>) -> Option<Evidence> {
    let (index, count) = (failure.culprit(), failure.cases.len());
    let mut is_right_alone = |case: &Case<P>| Some(oracle.alone(&case.board)?.verdict == Verdict::Accepted);
    // A run that did not finish does not show which case it was at.
    let doubted =
        if failure.outcome.faults.is_empty() { &failure.cases[..] } else { &failure.cases[index..=index] };
    doubted.iter().try_for_each(|case| is_right_alone(case)?.then_some(()))?;
    let mut text = match index {
        0 => "It is right on case 1 alone, so the cases after it spoil its answer. Look at how it reads them, and at what they share.".into(),
        _ => {
            let culprit = &failure.cases[index];
            let twice = (count == 2).then(|| oracle.run(&[culprit.clone(), culprit.clone()])).flatten();
            let copy = match twice.map(|outcome| outcome.verdict) {
                None if count > MANY => " It takes many cases to show, as when a stamp or a counter wraps round.",
                None => "",
                Some(Verdict::Accepted) => " It is also right when that case comes twice, so what is left over depends on the board: look for a grid, or a table made from it, that is not cleared.",
                Some(_) => " It fails even when that case comes twice, as happens when marks, a queue or a counter are not reset.",
            };
            format!("It is right on case {} alone, so an earlier case leaves something behind.{copy}", index + 1)
        }
    };
    let other = index.checked_sub(1).unwrap_or(1);
    let Size { rows, cols } = failure.cases[other].board.size();
    if count == 2 && rows.max(cols) >= LONG_SIDE {
        text += &format!(
            " Case {} is still {rows} x {cols} after shrinking, so look too at buffers and arrays that it outgrows.",
            other + 1
        );
    }
    let figure = |index: usize| {
        let play = play::played(&failure.cases[index].board, &[]).stored();
        Figure { caption: format!("case {}", index + 1), play, lead: 0 }
    };
    let figures = vec![figure(other), figure(index)];
    Some(Evidence { kind: EvidenceKind::EarlierCase, text, figures })
}
