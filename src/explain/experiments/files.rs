//! Experiments on whether a failure depends on the other cases in the input file, or changes from run to run. They send
//! the failing case alone, in several copies, and several times over.

use crate::cases::Case;
use crate::explain::ask::{Asked, Asker};
use crate::explain::decide::thresholds::SMALL_SEARCH;
use crate::explain::shrink::fewest_copies;
use crate::model::Puzzle;

/// About this many right answers, and as many wrong ones, from files of several boards are checked again alone.
const SPOT_CHECKS: usize = 3;
/// The number of copies of the counterexample in one file. It is the most cases that a file of mazes may hold.
const COPIES: usize = 15;
/// At least this many right answers are asked for again, if there are that many. A solver that is right by chance one
/// time in 20 then repeats them all less than one time in a million.
const RIGHT_AGAIN: usize = 5;

/// For a failure that needs several cases, tests whether their number is to blame, or what one of them leaves behind.
pub fn several_cases<P: Puzzle>(asker: &mut Asker<'_, P>, light: &[Case<P>]) -> Asked {
    let (cases, outcome) = (asker.log.cases(&asker.log.failure), asker.log.failure.outcome.clone());
    let limits = if outcome.verdict.is_limit() { outcome.limits } else { asker.short_limits() };
    let index = outcome.faults.first().map_or(cases.len() - 1, |&(index, _)| index);
    let culprit = &cases[index];
    asker.file(&cases[index..=index], limits)?;
    asker.file(&cases[..cases.len() - 1], limits)?;
    asker.file(&[culprit.clone(), culprit.clone()], asker.short_limits())?;
    if let Some(count) = fewest_copies(asker, &light[0], cases.len(), limits)? {
        let most = P::FORMAT.most_cases.unwrap_or(2 * count + 1).max(count);
        for copies in [count - 1, count, most].into_iter().filter(|&copies| copies > 0) {
            asker.file(&vec![light[light.len() / 2].clone(); copies], limits)?;
        }
    }
    Ok(())
}

/// For a failure on one case, tests whether a board gets the same answer in every run and wherever it is in a file.
pub fn repeats<P: Puzzle>(asker: &mut Asker<'_, P>) -> Asked {
    let culprit = asker.log.cases(&asker.log.failure).remove(0);
    let copies = if culprit.positions <= SMALL_SEARCH { COPIES } else { 2 };
    let shared = asker.log.runs.iter().rfind(|sent| sent.boards.len() > 1 && sent.outcome.is_in_step());
    let (copies, shared) = (vec![culprit; copies], shared.map(|sent| asker.log.cases(sent)));
    for file in [Some(&copies), Some(&copies), shared.as_ref()].into_iter().flatten() {
        asker.send(file, asker.short_limits())?;
    }
    for is_right in [false, true] {
        let never_alone =
            asker.log.legal().filter(|it| it.is_right() == is_right && asker.log.alone(it.id).is_none());
        let ids = Vec::from_iter(never_alone.map(|seen| seen.id));
        ids.iter().rev().step_by(ids.len() / SPOT_CHECKS + 1).try_for_each(|&id| asker.alone(id))?;
    }
    Ok(())
}

/// Sends the latest files that got a right answer once more, to see whether those answers were luck.
///
/// A solver that is nearly always wrong at random gives the same wrong answers again and again. Only its few right
/// answers can give it away, and any evidence would rest on just those.
pub fn right_answers_again<P: Puzzle>(asker: &mut Asker<'_, P>) -> Asked {
    let right = asker.log.answered().rev().filter(|&(sent, index)| sent.outcome.passed(index));
    let mut runs = Vec::from_iter(right.take(RIGHT_AGAIN).map(|(sent, _)| sent));
    runs.dedup_by(|one, other| std::ptr::eq(*one, *other));
    for file in Vec::from_iter(runs.into_iter().map(|sent| asker.log.cases(sent))) {
        asker.send(&file, asker.short_limits())?;
    }
    Ok(())
}
