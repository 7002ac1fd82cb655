//! Shares out the time until a campaign's deadline, if it has one, among the campaign's stages. It also predicts from
//! the solver's speed so far whether a large search would end in time.
//!
//! The stages come in the order in which they are likeliest to show a bug. So each may take most of the time that is
//! left, but none may take it all, and some time is always kept for shrinking a failure.

use super::schedule::Stage;
use crate::cases::suite::LARGE_SEARCH;
use crate::cases::{Case, positions};
use crate::explain::LONGEST_SHRINKING;
use crate::grading::{Deadline, Run, Solver};
use std::time::Duration;

/// A fifth of the time is kept for shrinking and explaining, up to this.
const MOST_KEPT: Duration = Duration::from_secs(20);
/// Under the default time limit, no further large search is begun once large searches have taken this long.
const LARGE_SEARCHES: Duration = Duration::from_secs(15);
/// Without a deadline, a Rust function gets about this time for all large searches, and for any other single case.
const FUNCTIONS_SEARCHES: Duration = Duration::from_secs(5);

pub struct Timetable<'a> {
    solver: &'a dyn Solver,
    has_deadline: bool,
    end: Deadline<'a>,
    /// No new file is sent after this.
    search_end: Deadline<'a>,
    /// The time of the solver's quickest run, which is taken for the time that it needs to start.
    start_up: Duration,
    /// The run that had the largest search so far. The solver's speed is estimated from it.
    pace: Option<Pace>,
}

#[derive(Clone, Copy)]
struct Pace {
    largest_search: usize,
    /// The positions of all the searches in the run's file.
    positions: usize,
    time: Duration,
}

impl<'a> Timetable<'a> {
    pub fn new(deadline: Option<Duration>, solver: &'a dyn Solver) -> Self {
        let time = deadline.unwrap_or(Duration::MAX);
        Timetable {
            solver,
            has_deadline: deadline.is_some(),
            end: Deadline::after(time, solver),
            search_end: Deadline::after(time - (time / 5).min(MOST_KEPT), solver),
            start_up: Duration::MAX,
            pace: None,
        }
    }

    pub fn end(&self) -> Deadline<'a> {
        self.end
    }

    /// The moment by which this fraction of the time left for sending files has passed.
    pub fn share(&self, numerator: u32, denominator: u32) -> Deadline<'a> {
        self.search_end.at_most(self.search_end.left() / denominator * numerator)
    }

    /// The moment at which a stage that begins now must end, so that the campaign keeps its deadline.
    pub fn end_of(&self, stage: Stage, is_last: bool) -> Deadline<'a> {
        let left = self.search_end.left();
        match stage {
            // Without the sample there is no verdict at all.
            Stage::Sample => self.end,
            _ if is_last => self.search_end,
            Stage::Fixed | Stage::Own => self.share(3, 4),
            Stage::Ties => self.share(1, 6),
            Stage::Generated | Stage::Large => self.search_end.at_most(left - (left / 3).min(LARGE_SEARCHES)),
        }
    }

    /// When the large searches end, deadline or not, for a solver that is not held to a stated time limit.
    pub fn end_of_large_searches(&self) -> Deadline<'a> {
        let time = match (self.solver.can_be_stopped(), self.has_deadline) {
            (true, _) => LARGE_SEARCHES,
            (false, true) => Duration::MAX,
            (false, false) => FUNCTIONS_SEARCHES,
        };
        Deadline::after(time, self.solver)
    }

    /// Updates the estimate of the solver's speed from a run that finished.
    pub fn learn<P>(&mut self, cases: &[Case<P>], run: &Run) {
        self.start_up = self.start_up.min(run.wall);
        let largest_search = cases.iter().map(|case| case.positions).max().unwrap_or(0);
        if self.pace.is_none_or(|known| largest_search > known.largest_search) {
            self.pace = Some(Pace { largest_search, positions: positions(cases), time: run.wall });
        }
    }

    /// The size from which a search is expected to last past `end`. Only a large search is ever held back.
    pub fn too_large_before(&self, end: Deadline<'_>) -> usize {
        // A function has nothing to start, and its quickest run may be the only one so far.
        let start_up = if self.solver.can_be_stopped() { self.start_up } else { Duration::ZERO };
        let expected = |Pace { positions, time, .. }| {
            let times_as_long = end.left().saturating_sub(start_up).div_duration_f64(time - start_up);
            (times_as_long * positions as f64) as usize
        };
        self.pace.map_or(usize::MAX, expected).max(LARGE_SEARCH + 1)
    }

    /// Like `too_large_before`, for a Rust function, which cannot be stopped once it has begun. `end` is the stage's
    /// end.
    pub fn too_large_for_a_function(&self, stage: Stage, end: Deadline<'_>) -> usize {
        // Only a deadline holds back the user's own cases.
        let is_unhurried = self.has_deadline || stage == Stage::Own;
        self.too_large_before(if is_unhurried { end } else { end.at_most(FUNCTIONS_SEARCHES) })
    }

    /// The time for shrinking, if `end` leaves less than is `wanted`. The experiments get the other two thirds.
    pub fn short_shrinking(end: Deadline<'_>, wanted: Option<Duration>) -> Option<Duration> {
        Some(end.left() / 3).filter(|&time| time < wanted.unwrap_or(LONGEST_SHRINKING))
    }
}
