//! Decides the claims that a failure does not depend on the board alone. The solver may answer at random, fail only on
//! the first case of a file, fail on files with many cases, or be upset by an earlier case in the file.

use super::thresholds::SOMETIMES;
use super::{shown, sizes};
use crate::explain::claim::{Claim, Share};
use crate::explain::log::{Log, Reply, Sent};
use crate::grading::Verdict;
use crate::model::Puzzle;
use rustc_hash::FxHashMap;

/// Finds the first two replies that share a `key` and still differ. Returns them with their board's id.
fn two_replies<'a, P: Puzzle, Key: Eq + std::hash::Hash>(
    log: &'a Log<P>,
    key: impl Fn(&'a Sent, usize) -> Key,
    differ: fn(&Reply, &Reply) -> bool,
) -> Option<(usize, [Reply; 2])> {
    log.replies_vary.then_some(())?;
    let mut first = FxHashMap::default();
    log.answered().find_map(|(sent, index)| {
        let verdict = if sent.outcome.passed(index) { Verdict::Accepted } else { Verdict::WrongAnswer };
        let reply = Reply { verdict, word: sent.words.get(index).cloned() };
        let earlier = first.entry(key(sent, index)).or_insert_with(|| reply.clone());
        differ(earlier, &reply).then(|| (sent.boards[index], [earlier.clone(), reply]))
    })
}

/// The claim that a case is right in one run of a file and wrong in another. No other evidence can then be trusted.
pub fn random<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let is_right_once = |one: &Reply, other: &Reply| one.verdict != other.verdict && one.word != other.word;
    let (id, replies) = two_replies(log, |sent, index| (&sent.boards, index), is_right_once)?;
    Some(Claim::Varies { case: log.case(id).clone(), replies, in_the_same_file: true })
}

pub fn varies<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let differ = |one: &Reply, other: &Reply| one.word != other.word;
    let in_one_file = two_replies(log, |sent, index| (&sent.boards, index), differ);
    let in_the_same_file = in_one_file.is_some();
    let (id, replies) = in_one_file.or_else(|| two_replies(log, |sent, index| sent.boards[index], differ))?;
    Some(Claim::Varies { case: log.case(id).clone(), replies, in_the_same_file })
}

pub fn first_case<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let culprit = log.culprit().filter(|seen| seen.fails)?;
    let share = |is_first: bool, only: Option<usize>| -> Share {
        let cases = log.answered().filter(|&(sent, index)| {
            (index == 0) == is_first && only.is_none_or(|id| sent.boards[index] == id)
        });
        cases.map(|(sent, index)| !sent.outcome.passed(index)).collect()
    };
    let [own_first, own_later] = [true, false].map(|is_first| share(is_first, Some(culprit.id)));
    let [first, later] = [true, false].map(|is_first| share(is_first, None));
    let is_cured = own_first.failed == own_first.all && own_later.all > 0 && own_later.failed == 0;
    (is_cured && later.rate() <= SOMETIMES * first.rate()).then(|| Claim::FirstCase {
        shown: shown(&culprit),
        first,
        later,
    })
}

/// The claim that the number of cases is to blame. It needs two different boards on which the solver starts to fail at
/// the same number of copies.
pub fn many_cases<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let settled = log
        .runs
        .iter()
        .filter(|it| it.outcome.verdict != Verdict::TimeLimit || log.verdict() == Verdict::TimeLimit);
    let range = sizes::range(settled.map(|sent| (sent.boards.len(), sent.outcome.verdict)), log.verdict())?;
    let verdict = |id, copies| log.run_of(&vec![id; copies]).map(|sent| sent.outcome.verdict);
    let turns_there = |&id: &usize| {
        verdict(id, range.from) == Some(log.verdict())
            && verdict(id, range.from - 1) == Some(Verdict::Accepted)
    };
    let repeated = log.runs.iter().filter(|sent| sent.boards.len() == range.from).map(|sent| sent.boards[0]);
    let witnesses = indexmap::IndexSet::<usize>::from_iter(repeated.filter(turns_there));
    // If two cases are enough to fail, it is more likely that the first leaves something behind.
    (range.from > 2 && range.to.is_none() && witnesses.len() >= 2).then_some(Claim::ManyCases(range))
}

pub fn earlier_case<P: Puzzle>(log: &Log<P>) -> Option<Claim<P>> {
    let Sent { boards, outcome, .. } = &log.failure;
    let index = match outcome.faults.first() {
        Some(&(index, _)) => index,
        // A run that did not finish does not show which case failed. The last is blamed if the file passes without it.
        None => log
            .run_of(&boards[..boards.len() - 1])
            .filter(|it| it.outcome.verdict == Verdict::Accepted)?
            .boards
            .len(),
    };
    log.alone(boards[index]).filter(|seen| seen.is_right())?;
    let twice = log.run_of(&[boards[index]; 2]).map(|sent| sent.outcome.verdict);
    let twice = twice.filter(|&verdict| verdict == Verdict::Accepted || verdict == log.verdict());
    Some(Claim::EarlierCase { file: log.cases(&log.failure), index, twice })
}
