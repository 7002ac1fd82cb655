//! How a campaign shares out its time. Every budget in it is cut from one: the time until the deadline, if any.
//!
//! The stages come in the order in which they are likeliest to show a bug. So each may take most of what is
//! left, but none may take it all, and the search as a whole leaves enough to shrink a failure.

use super::schedule::Stage;
use crate::cases::Case;
use crate::cases::suite::LARGE_SEARCH;
use crate::grading::{Deadline, Run, Solver};
use std::time::Duration;

/// A fifth of the time is kept for shrinking and explaining, up to this.
const MOST_KEPT: Duration = Duration::from_secs(20);
/// At the default limits, no further large search is begun after this time.
const LARGE_SEARCHES: Duration = Duration::from_secs(15);
/// Without a deadline, a function gets about this time for the large searches, and for any other one case.
const FUNCTIONS_SEARCHES: Duration = Duration::from_secs(5);
/// Shrinking never takes longer than this by itself.
const LONGEST_SHRINKING: Duration = Duration::from_secs(12);

pub struct Timetable<'a> {
    solver: &'a dyn Solver,
    has_deadline: bool,
    end: Deadline<'a>,
    /// No new file is sent after this.
    search_end: Deadline<'a>,
    /// The largest search that the solver has finished, and its seconds for each position of that file.
    pace: Option<(usize, f64)>,
}

impl<'a> Timetable<'a> {
    pub fn new(deadline: Option<Duration>, solver: &'a dyn Solver) -> Self {
        let time = deadline.unwrap_or(Duration::MAX);
        Timetable {
            solver,
            has_deadline: deadline.is_some(),
            end: Deadline::after(time, solver),
            search_end: Deadline::after(time - (time / 5).min(MOST_KEPT), solver),
            pace: None,
        }
    }

    pub fn end(&self) -> Deadline<'a> {
        self.end
    }

    /// The moment by which so much of the time that is left for searching has passed.
    pub fn share(&self, numerator: u32, denominator: u32) -> Deadline<'a> {
        self.search_end.at_most(self.search_end.left() / denominator * numerator)
    }

    /// When the deadline ends a stage that begins now.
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

    /// Takes note of a run that finished.
    pub fn learn<P>(&mut self, cases: &[Case<P>], run: &Run) {
        let sizes = cases.iter().map(|case| case.positions);
        if let Some(largest) = sizes.clone().max().filter(|&it| self.pace.is_none_or(|(known, _)| it > known))
        {
            self.pace = Some((largest, run.wall.as_secs_f64() / sizes.sum::<usize>() as f64));
        }
    }

    /// The size from which a search is expected to last past `end`. Only a large search is ever held back.
    pub fn too_large_before(&self, end: Deadline<'_>) -> usize {
        let expected = |(_, seconds): (usize, f64)| (end.left().as_secs_f64() / seconds) as usize;
        self.pace.map_or(usize::MAX, expected).max(LARGE_SEARCH + 1)
    }

    /// The same for a function, which cannot be stopped once it has begun. `end` is that of its stage.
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
