//! Collects the failing input files that a candidate repair has to pass: those in the report, further ones that the
//! solver fails, and variations of them. The more there are, the less likely it is that a wrong edit passes by luck.

use super::clock::Clock;
use super::job::Job;
use crate::cases::generator::{Generator, MIXED};
use crate::cases::suite::Suite;
use crate::cases::{self, Case, positions};
use crate::grading::{Runner, Verdict};
use crate::judge::Counterexample;
use crate::model::{Class, Puzzle, mirrors, parse};
use crate::solve::Search;
use std::collections::BTreeSet;
use std::time::Duration;

/// A file whose searches have more positions is too slow for a schema, which is not optimised.
pub const MOST_POSITIONS: usize = 60_000;
/// Looking for further failures ends after `ENOUGH_FAILURES` have been found, or after the time `LOOKING`.
const ENOUGH_FAILURES: usize = 12;
const LOOKING: Duration = Duration::from_millis(1500);

/// The cases of one input file.
pub type File<P> = Vec<Case<P>>;

fn cases_of<P: Puzzle>(boards: impl IntoIterator<Item = P>, class: Class) -> File<P> {
    let search = &mut Search::new();
    boards.into_iter().filter_map(|board| Case::new(board, search, class, cases::MOST_POSITIONS)).collect()
}

/// Two files from a failure: its cases up to the wrong one, and that case alone.
pub fn files_of<P: Puzzle>(failure: &Counterexample, class: Class) -> Vec<File<P>> {
    let boards = parse::<P>(&failure.input).unwrap_or_default();
    let cases = cases_of(boards.into_iter().take(failure.case as usize), class);
    let alone = cases.last().filter(|_| cases.len() > 1).map(|case| vec![case.clone()]);
    [cases].into_iter().chain(alone).filter(|cases| !cases.is_empty()).collect()
}

/// The failures that the solver's own campaign has shown. The shrunk counterexample is the first.
pub fn reported<P: Puzzle>(job: &Job<'_, P>) -> Vec<File<P>> {
    let class = job.judge.terms.class;
    let shrunk = job.report.failures.iter().flat_map(|failure| files_of(&failure.counterexample, class));
    let found = parse::<P>(&job.found).ok().map(|boards| cases_of(boards, class));
    shrunk.chain(found).filter(|cases| !cases.is_empty()).collect()
}

/// Further small files that the solver seems to get wrong. Many edits cure one failure by luck, and few cure a dozen.
pub fn further<P: Puzzle>(
    job: &Job<'_, P>,
    clock: &Clock,
    suite: &Suite<P>,
    needs_company: bool,
) -> Vec<File<P>> {
    let (terms, end) = (&job.judge.terms, clock.spent() + LOOKING.min(clock.left() / 20));
    let (runner, mut search, mut generator) = (Runner { solver: job.program, terms }, Search::new(), None);
    let generated = (0..).map(|group| {
        let generator = generator.get_or_insert_with(|| Generator::new(job.judge.seed, terms.class, MIXED));
        Vec::from_iter(generator.group(&mut search, group))
    });
    let fixed = suite.quick.iter().map(|file| file.cases.clone());
    let mut found = Vec::new();
    for cases in fixed.chain(generated).take_while(|_| clock.spent() < end) {
        let Ok(outcome) = runner.run(&cases, terms.limits.screening()) else { break };
        if outcome.verdict == Verdict::RuntimeError {
            found.push(cases);
        } else {
            // One file's cases are often mirror images of each other, so a few of them will do.
            let first = |wrong: usize| wrong.saturating_sub(needs_company.into());
            found.extend(
                outcome.faults.iter().take(3).map(|&(wrong, _)| cases[first(wrong)..=wrong].to_vec()),
            );
        }
        found.retain(|cases| positions(cases) <= MOST_POSITIONS);
        if found.len() >= ENOUGH_FAILURES {
            break;
        }
    }
    found
}

/// Variations of a failing file. An edit that only moves the failure is likely to fail one of them.
///
/// In a short file, the last case is mirrored. A longer one probably fails because a counter of cases wraps, and an
/// edit may only make it wrap sooner or later. So the last case is put at every distance from the first up to the old
/// one, and at distances around each of the `numbers` that the edit has brought in.
pub fn like<P: Puzzle>(cases: &[Case<P>], numbers: &[usize], class: Class) -> Vec<File<P>> {
    const NEAR: usize = 3;
    const FURTHEST: usize = 1100;
    let [first, .., filler, last] = cases else {
        let Some((last, earlier)) = cases.split_last().filter(|_| positions(cases) <= MOST_POSITIONS) else {
            return Vec::new();
        };
        let images = cases_of(mirrors(&last.board), class);
        return images.into_iter().map(|image| [earlier, &[image]].concat()).collect();
    };
    let near_numbers = numbers.iter().flat_map(|&it| it.saturating_sub(NEAR)..=it.saturating_add(NEAR));
    let distances = BTreeSet::from_iter((1..cases.len() + NEAR).chain(near_numbers));
    let most_cases = P::FORMAT.most_cases.unwrap_or(2 * FURTHEST);
    let fits = |file: &[Case<P>], pair: &[Case<P>]| {
        file.len() + pair.len() <= most_cases && positions(file) + positions(pair) <= MOST_POSITIONS
    };
    let mut files = Vec::<File<P>>::new();
    for &distance in distances.range(1..=FURTHEST) {
        let between = std::iter::repeat_n(filler, distance - 1);
        let pair = Vec::from_iter([first].into_iter().chain(between).chain([last]).cloned());
        // Pairs share a file where they can. That saves runs, and starts them at all sorts of counts.
        match files.last_mut().filter(|file| fits(file, &pair)) {
            Some(file) => file.extend(pair),
            None if fits(&[], &pair) => files.push(pair),
            None => break,
        }
    }
    files
}
