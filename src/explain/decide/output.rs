//! Decides whether a wrong answer is really a mistake in reading the input or printing the output. For example, the
//! solver never reads its input, prints extra text, or leaves out the line ends between its answers.

use crate::base::integer;
use crate::explain::claim::Shape;
use crate::explain::log::{Log, Sample, Sent};
use crate::grading::Verdict;
use crate::model::{Puzzle, printed};
use crate::verify::Fault;

pub fn shape<P: Puzzle>(log: &Log<P>) -> Option<Shape> {
    let Sent { boards, outcome, words } = &log.failure;
    let stray = words.iter().find(|word| integer(word.as_bytes()).is_none()).cloned();
    match outcome.faults.first() {
        _ if outcome.run.input_read == Some(0) => return Some(Shape::NeverReads),
        Some((_, Fault::UnreadableMove { .. })) => return stray.map(Shape::BadMove),
        Some((_, Fault::CountMismatch { listed: 0 })) if stray.is_none() && never_lists_moves(log) => {
            return Some(Shape::NoMoves);
        }
        _ if outcome.is_in_step() => return None,
        _ => {}
    }
    let answers = Vec::from_iter(boards.iter().map(|&id| printed(log.case(id).answer).to_string()));
    if words.len() < answers.len() && words.concat() == answers.concat() {
        return Some(Shape::RunTogether);
    }
    let mut numbers = words.iter().flat_map(|word| word.split(|it: char| !it.is_ascii_digit() && it != '-'));
    if answers.iter().all(|answer| numbers.any(|number| number == answer)) {
        let come_first = words.starts_with(&answers);
        return Some(stray.map_or(Shape::StrayNumbers { words: words.len(), come_first }, Shape::StrayText));
    }
    // A solver that finds no way may print anything. So its printing is blamed only if other boards show it too.
    let smallest = Vec::from_iter(log.members(Sample::Smallest));
    let is_garbled = |boards: &[usize]| {
        log.run_of(boards)
            .is_some_and(|it| it.outcome.verdict == Verdict::WrongAnswer && !it.outcome.is_in_step())
    };
    if boards.len() == 1 {
        let is_never_plain = !smallest.is_empty() && smallest.chunks(1).all(is_garbled);
        return is_never_plain.then_some(Shape::NeverPlain {
            words: words.len(),
            stray,
            tried: smallest.len(),
        });
    }
    // An answer may also be missing because an earlier case spoilt the search, so other boards must show it too.
    let is_right_alone = |&id: &usize| log.alone(id).is_some_and(|seen| seen.is_right());
    let stops_early =
        answers.starts_with(words) && boards.iter().all(is_right_alone) && is_garbled(&smallest);
    (stops_early && boards.len() == 2).then_some(Shape::StopsEarly { words: words.len() })
}

/// Whether the solver never passed a board that has a solution. To pass one, it would have had to list moves.
fn never_lists_moves<P: Puzzle>(log: &Log<P>) -> bool {
    !log.legal().any(|seen| seen.is_right() && seen.case.answer.is_some())
}
