//! Keeps the running totals of a campaign: the cases run and passed, the warnings, and a sample of the failures. It
//! also decides when the campaign gives up. Every list is capped, so memory does not grow in a long campaign.

use super::caveats::Caveats;
use super::progress::Progress;
use super::report::{Coverage, Report, Split, TooSlow};
use super::spread::Spread;
use crate::base::printable;
use crate::cases::Case;
use crate::explain::Failure;
use crate::grading::{Ending, Outcome, Run, Scores, Verdict};
use crate::model::Puzzle;
use indexmap::IndexSet;
use std::time::Duration;

/// The most warnings that are kept, and the most too-slow cases that are listed by name.
const LISTED: usize = 30;
/// `--keep-going` gives up after this many exceeded limits, or once they have taken this long.
const MOST_LIMIT_FAILURES: (usize, Duration) = (5, Duration::from_secs(30));
/// It also gives up after this many runs in a row that did not finish or whose output had the wrong form.
const MOST_BROKEN_RUNS: usize = 300;
/// The most failures that are kept among those that look alike. Shrinking may still tell them apart.
const ALIKE: usize = 6;
const MOST_FAILURES: usize = 60;

pub struct Tally<P: Puzzle> {
    pub keeps_going: bool,
    pub cases: u64,
    pub passed: u64,
    pub scores: Scores,
    pub coverage: Coverage,
    pub spread: Spread,
    pub warnings: IndexSet<String>,
    /// The first failure, and then a few of each kind that `looks` tells apart.
    pub failures: Vec<Failure<P>>,
    /// The time spent on runs that failed by exceeding a limit.
    pub waited: Duration,
    limit_failures: usize,
    broken_runs: usize,
}

impl<P: Puzzle> Tally<P> {
    pub fn new(keeps_going: bool, from: &Progress) -> Self {
        let &Progress { cases, unchecked, longest_answer, largest_search, .. } = from;
        let mut scores = Scores::new::<P>();
        for score in scores.list() {
            score.total = from.rules.get(score.rule).copied().unwrap_or(0);
            score.passed = score.total;
        }
        Tally {
            keeps_going,
            cases,
            passed: cases,
            scores,
            coverage: Coverage { unchecked, longest_answer, largest_search, ..Coverage::default() },
            spread: from.spread.clone(),
            warnings: from.warnings.iter().map(printable).collect(),
            failures: Vec::new(),
            waited: Duration::ZERO,
            limit_failures: 0,
            broken_runs: 0,
        }
    }

    /// A separate tally, for cases that count in no score. It is over at the first failure.
    pub fn apart() -> Self {
        Tally::new(false, &Progress::default())
    }

    /// Takes over the failures and warnings of a separate tally, but not its counts.
    pub fn adopt(&mut self, apart: Tally<P>) {
        self.failures.extend(apart.failures);
        self.warn(apart.warnings);
    }

    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.extend(warnings);
        self.warnings.truncate(LISTED);
    }

    /// Brings the counts of `progress` up to date.
    pub fn record(&mut self, progress: &mut Progress, caveats: &Caveats) {
        let Coverage { unchecked, longest_answer, largest_search, .. } = self.coverage;
        let rules = self.scores.list().iter().map(|score| (score.rule.into(), score.total)).collect();
        let Progress { done, mut spread, .. } = std::mem::take(progress);
        spread.catch_up(&self.spread);
        let (warnings, caveats) = (self.warnings.iter().cloned().collect(), caveats.clone());
        *progress = Progress {
            done,
            cases: self.cases,
            unchecked,
            longest_answer,
            largest_search,
            rules,
            spread,
            warnings,
            caveats,
        };
    }

    /// Puts the counts into the report.
    pub fn fill(self, report: &mut Report, caveats: &Caveats) {
        (report.cases, report.passed) = (self.cases, self.passed);
        report.gave_up = self.keeps_going && self.has_given_up();
        report.rules = self.scores.into_list();
        report.coverage = Coverage { checked_build_cases: caveats.checked, ..self.coverage };
        report.warnings = self.warnings.into_iter().chain(caveats.warning()).collect();
        report.notes.extend(caveats.notes());
    }

    pub fn has_given_up(&self) -> bool {
        self.limit_failures >= MOST_LIMIT_FAILURES.0
            || self.waited >= MOST_LIMIT_FAILURES.1
            || self.broken_runs >= MOST_BROKEN_RUNS
    }

    pub fn is_over(&self) -> bool {
        !self.failures.is_empty() && !self.keeps_going || self.has_given_up()
    }

    /// The cases that have been run, or found too slow to check.
    pub fn seen(&self) -> u64 {
        self.cases + self.coverage.unchecked
    }

    pub fn failed(&self) -> u64 {
        self.cases - self.passed
    }

    pub fn count(&mut self, cases: &[Case<P>], outcome: &Outcome) {
        self.broken_runs = if outcome.is_in_step() { 0 } else { self.broken_runs + 1 };
        for (index, case) in cases.iter().enumerate() {
            self.cases += 1;
            self.spread.add(case, self.cases);
            self.passed += u64::from(outcome.passed(index));
            self.scores.add(case.rules, outcome.passed(index));
            self.coverage.longest_answer = self.coverage.longest_answer.max(case.answer.unwrap_or(0));
            self.coverage.largest_search = self.coverage.largest_search.max(case.positions as u64);
        }
    }

    pub fn fail(&mut self, name: &str, cases: &[Case<P>], outcome: &Outcome) {
        self.limit_failures += usize::from(outcome.verdict.is_limit());
        let failure = Failure::new(name, cases, outcome.clone());
        let alike = self.failures.iter().filter(|other| looks(other) == looks(&failure)).count();
        let room = if outcome.verdict.is_limit() { 1 } else { ALIKE };
        if alike < room && self.failures.len() < MOST_FAILURES {
            self.failures.push(failure);
        }
    }

    pub fn split(&mut self, verdict: Verdict, cases: usize) {
        self.coverage.split = Some(Split { verdict, cases: cases as u64 });
    }

    /// Notes a run's warnings, memory and time. Only a file of one case can set the slowest case.
    pub fn measure(&mut self, name: &str, cases: usize, run: &Run) {
        self.warn(run.warnings.iter().cloned());
        let (coverage, seconds) = (&mut self.coverage, run.cpu.as_secs_f64());
        coverage.peak_memory_bytes = coverage.peak_memory_bytes.max(run.memory);
        if cases == 1 && coverage.slowest_case_seconds.is_none_or(|slowest| slowest < seconds) {
            (coverage.slowest_case, coverage.slowest_case_seconds) = (Some(name.into()), Some(seconds));
        }
    }

    pub fn too_slow(&mut self, name: &str, positions: usize, was_tried: bool) {
        self.coverage.unchecked += 1;
        if self.coverage.too_slow.len() < LISTED {
            self.coverage.too_slow.push(TooSlow {
                name: name.into(),
                positions: positions as u64,
                was_tried,
            });
        }
    }
}

/// A key that tells failures apart before they are shrunk: the verdict, how and where the solver crashed, whether the
/// output had the right form, and whether a wrong answer came on a large case.
pub fn looks<P: Puzzle>(failure: &Failure<P>) -> impl PartialEq + use<P> {
    let (outcome, case) = (&failure.outcome, &failure.cases[failure.culprit()]);
    let crash = if let Ending::Crashed(how) = &outcome.run.ending { how.split(':').next() } else { None };
    let is_large = outcome.verdict == Verdict::WrongAnswer && case.positions + case.board.size().area() > 500;
    (
        outcome.verdict,
        outcome.run.place.as_deref().or(crash).map(String::from),
        outcome.is_in_step(),
        is_large,
    )
}
