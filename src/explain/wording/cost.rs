//! Writes a report's sentences about a solver that exceeded the time limit or the memory limit: how much it needs when
//! it is allowed to finish, and how it might use less.

use super::phrases::evidence as entry;
use crate::explain::claim::Need;
use crate::explain::log::Log;
use crate::explain::{Evidence, EvidenceKind, Needed};
use crate::grading::Verdict;
use crate::model::Puzzle;

pub fn needed(need: Need) -> Option<Needed> {
    let Need::Finished { seconds, memory, .. } = need else { return None };
    Some(Needed { seconds, memory_bytes: memory })
}

pub fn evidence<P: Puzzle>(here: Need, hardest: Option<Need>, log: &Log<P>) -> Evidence {
    let (is_time, limits) = (log.verdict() == Verdict::TimeLimit, log.failure.outcome.limits);
    let amount = |need| match need {
        Need::Finished { memory: Some(bytes), .. } if !is_time => mebibytes(bytes),
        Need::Finished { seconds: time, .. } => seconds(time),
        // Round down, so that "more than" stays true.
        Need::MoreTimeThan(time) => format!("more than {}", seconds((time * 10.0).floor() / 10.0)),
        Need::MoreMemoryThan(bytes) => format!("more than {}", mebibytes(bytes)),
    };
    let limit = if is_time { format!("{} s", limits.cpu.as_secs_f64()) } else { mebibytes(limits.memory) };
    // For a solver whose cost grows with something else, such as the answer, the largest search is not the hardest.
    let used = |need| match need {
        Need::Finished { seconds, .. } if is_time => seconds,
        Need::Finished { memory, .. } => memory.unwrap_or(0) as f64,
        _ => f64::INFINITY,
    };
    let is_easier = hardest.is_some_and(|need| 2.0 * used(need) < used(here));
    let other = if is_easier { "the case with the largest search" } else { "the hardest case" };
    let further = hardest.map(|need| format!(" and {} on {other}", amount(need))).unwrap_or_default();
    let first = format!("Your solver needs {} here{further}; the limit is {limit}.", amount(here));
    let is_wrong = |need| matches!(need, Need::Finished { is_right: false, .. });
    let answers = match (here, hardest) {
        _ if is_wrong(here) => "When we let it finish here, its answer was wrong as well.",
        (_, Some(hardest)) if is_wrong(hardest) => {
            "When we let it finish the hardest case, its answer was wrong as well."
        }
        (Need::Finished { .. }, _) => "When we let it finish here, its answer was right.",
        _ => "",
    };
    let solution = format!(
        "For a C++ solution within the contest's limits, run `gridjudge export {} DIR --format icpc` and look in \
         DIR/submissions/accepted.",
        P::NAME
    );
    let guess = match is_time {
        true => {
            "Each position may cost too much. Try to pack a position into one integer, and to mark the visited ones in an array."
        }
        false => {
            "Your arrays may be larger than they need to be, or each position may take too much room. Try to pack it into one integer."
        }
    };
    entry(EvidenceKind::Cost, first, &[answers.into(), solution], Some(guess))
}

fn seconds(time: f64) -> String {
    let digits = if time < 2.0 { 2 } else { 1 };
    format!("{} s", format!("{time:.digits$}").trim_end_matches('0').trim_end_matches('.'))
}

fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(1 << 20))
}
