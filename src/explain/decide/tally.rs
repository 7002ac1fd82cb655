//! Counts a solver's wrong answers in the log by the way in which they are wrong, such as too high or too low.

use crate::explain::claim::Tally;
use crate::explain::log::{Log, Miss, Seen};
use crate::model::{Puzzle, printed};

pub fn tally<P: Puzzle>(log: &Log<P>) -> Tally {
    let finished = log.legal().filter(|seen| seen.reply.has_finished());
    let wrong = Vec::from_iter(finished.clone().filter(|seen| seen.miss().is_some()));
    let count = |miss| wrong.iter().filter(|seen| seen.miss() == Some(miss)).count();
    let excess = |seen: &Seen<'_, P>| seen.reply.number()?.checked_sub(printed(seen.case.answer));
    Tally {
        boards: finished.count(),
        too_high: count(Miss::TooHigh),
        too_low: count(Miss::TooLow),
        no_way: count(Miss::NoWay),
        invented: count(Miss::Invented),
        no_answer: count(Miss::NoAnswer),
        always: the_same(wrong.iter().map(|seen| seen.reply.word.clone())),
        off_by: the_same(wrong.iter().map(excess)),
        highest: wrong.iter().filter_map(|seen| seen.reply.number()).max(),
        smallest_search: wrong.iter().map(|seen| seen.case.positions).min().unwrap_or(0),
    }
}

fn the_same<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)?
}
