//! Settling one file: running it, or parts of it, until each case is right, wrong or left unchecked.

use super::tally::Tally;
use crate::cases::{Case, TestFile};
use crate::grading::forgive::{Review, Reviewer};
use crate::grading::{Outcome, Runner, Stop, Verdict};
use crate::model::Puzzle;

pub struct Settler<'a, P> {
    runner: Runner<'a>,
    reviewer: Reviewer<'a, P>,
    pub capacity: Capacity,
}

/// How much a solver can be given at once, as learnt from the limits that it has exceeded.
#[derive(Clone, Copy)]
pub struct Capacity {
    /// The most cases in a file.
    pub most_cases: usize,
    /// Searches of this size and more are too slow to check.
    pub too_large: usize,
}

impl Capacity {
    /// How many of the first cases can go into one file.
    pub fn takes<P>(self, cases: &[Case<P>]) -> usize {
        cases.iter().take(self.most_cases).take_while(|case| case.positions < self.too_large).count()
    }
}

enum Task<'a, P> {
    Send(&'a [Case<P>]),
    Read(&'a [Case<P>], Box<Outcome>),
    /// The halves of a failed file have been sent. If no more cases have failed than this, one is counted.
    CountOne(u64),
}

impl<'a, P: Puzzle> Settler<'a, P> {
    pub fn new(runner: Runner<'a>) -> Self {
        let capacity = Capacity { most_cases: usize::MAX, too_large: usize::MAX };
        Settler { runner, reviewer: Reviewer::new(runner), capacity }
    }

    /// `ran` has the runs that were made ahead: each of so many cases, from the start of the file on.
    pub fn settle(
        &mut self,
        file: &TestFile<P>,
        ran: Vec<(usize, Outcome)>,
        tally: &mut Tally<P>,
    ) -> Result<(), Stop> {
        self.work_through(file, ran, tally)?;
        match self.reviewer.stray.take() {
            Some((cases, outcome)) => self.settle_uncounted(
                format!("the runs that followed a limit on {}", file.name),
                cases,
                outcome,
                tally,
            ),
            None => Ok(()),
        }
    }

    /// A run that is no part of the schedule counts in no score, but no solver that failed one is passed.
    pub fn settle_uncounted(
        &mut self,
        name: String,
        cases: Vec<Case<P>>,
        outcome: Outcome,
        tally: &mut Tally<P>,
    ) -> Result<(), Stop> {
        if tally.failures.is_empty() {
            let (ran, mut own) = (vec![(cases.len(), outcome)], Tally::apart());
            self.settle(&TestFile { name, cases }, ran, &mut own)?;
            tally.failures = own.failures;
        }
        Ok(())
    }

    fn work_through(
        &mut self,
        file: &TestFile<P>,
        ran: Vec<(usize, Outcome)>,
        tally: &mut Tally<P>,
    ) -> Result<(), Stop> {
        let Settler { runner, reviewer, capacity } = self;
        let (name, mut rest) = (&file.name, &file.cases[..]);
        let ahead = ran
            .into_iter()
            .filter_map(|(count, outcome)| Some(Task::Read(rest.split_off(..count)?, outcome.into())));
        let mut tasks: Vec<_> = ahead.collect();
        tasks.push(Task::Send(rest));
        tasks.reverse();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Send(cases) if cases.is_empty() || tally.is_over() => {}
                Task::Send(cases) => match capacity.takes(cases) {
                    0 => {
                        tally.too_slow(name, cases[0].positions, false);
                        tasks.push(Task::Send(&cases[1..]));
                    }
                    count => {
                        let outcome = runner.run(&cases[..count], runner.terms.limits)?;
                        tasks.extend([
                            Task::Send(&cases[count..]),
                            Task::Read(&cases[..count], outcome.into()),
                        ]);
                    }
                },
                Task::Read(cases, first) if first.verdict.is_limit() => {
                    let mut shorten_files = || {
                        capacity.most_cases = capacity.most_cases.min(cases.len().div_ceil(2));
                        tally.split(first.verdict, cases.len());
                    };
                    match reviewer.review(cases, first.verdict)? {
                        Review::Stands(few, outcome) => {
                            tasks.extend([Task::Send(&cases[few.end..]), Task::Send(&cases[..few.start])]);
                            tally.fail(name, &cases[few.clone()], &outcome);
                            tally.waited += first.run.wall + outcome.run.wall;
                            tally.count(&cases[few], &outcome);
                        }
                        Review::TooSlow => {
                            capacity.too_large = capacity.too_large.min(cases[0].positions);
                            tally.measure(name, 1, &first.run);
                            tally.too_slow(name, cases[0].positions, true);
                        }
                        Review::Finished(outcome) => {
                            let was_a_slow_start = first.verdict == Verdict::TimeLimit
                                && outcome.run.wall <= runner.terms.limits.cpu;
                            if cases.len() > 1 && !was_a_slow_start {
                                shorten_files();
                            }
                            tasks.push(Task::Read(cases, outcome.into()));
                        }
                        Review::TooLong => {
                            shorten_files();
                            tasks.push(Task::Send(cases));
                        }
                    }
                }
                Task::Read(cases, outcome) => {
                    tally.measure(name, cases.len(), &outcome.run);
                    if outcome.verdict != Verdict::Accepted {
                        tally.fail(name, cases, &outcome);
                    }
                    if outcome.is_in_step() || cases.len() == 1 || !tally.keeps_going {
                        tally.count(cases, &outcome);
                    } else {
                        // The output does not show which cases are at fault, so the halves are asked.
                        let (first, second) = cases.split_at(cases.len() / 2);
                        tasks.extend([Task::CountOne(tally.failed()), Task::Send(second), Task::Send(first)]);
                    }
                }
                Task::CountOne(failed) => {
                    tally.passed = tally.passed.saturating_sub((tally.failed() == failed).into())
                }
            }
        }
        Ok(())
    }
}
