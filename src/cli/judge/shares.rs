//! Divides the time that `judge --deadline` allows among the solvers being judged, and between building and testing
//! each of them. Each solver is one *row* of the table of results.

use crate::programs::Alarm;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A build may take three rows' share of the time, and at least this long. A row without a build shows nothing.
const PATIENT_BUILD: Duration = Duration::from_secs(10);
/// The least time that a row gets. A shorter campaign checks next to nothing, so it is better to drop the last rows.
const SHORTEST_CAMPAIGN: Duration = Duration::from_secs(1);

/// Hands out the rows' shares of time. What a row leaves unused goes to the later ones. With no deadline, every share
/// is endless.
pub struct Shares<'a> {
    pub alarm: &'a Alarm,
    rows: u32,
    /// How long the build took in each row that has begun.
    builds: Mutex<Vec<Duration>>,
}

impl<'a> Shares<'a> {
    pub fn new(alarm: &'a Alarm, rows: usize) -> Self {
        Shares { alarm, rows: rows as u32, builds: Mutex::default() }
    }

    /// Begins the next row by running its build, `work`, within the time allowed for a build.
    pub fn build<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, rows_left) = (self.alarm.left(), self.rows - self.builds().len() as u32);
        let built = self.alarm.within((before / rows_left).saturating_mul(3).max(PATIENT_BUILD), work);
        self.builds().push(before.saturating_sub(self.alarm.left()));
        built
    }

    /// Runs the rest of the current row within its share. Time is set aside for the later rows' builds, which are
    /// expected to take as long as the earlier ones did.
    pub fn judge<T>(&self, work: impl FnOnce() -> T) -> T {
        let builds = self.builds().clone();
        let (begun, building) = (builds.len() as u32, builds.iter().sum::<Duration>());
        let later = self.rows - begun;
        let spare = self.alarm.left().saturating_sub(building / begun * later);
        self.alarm.within((spare / (later + 1)).max(SHORTEST_CAMPAIGN), work)
    }

    fn builds(&self) -> MutexGuard<'_, Vec<Duration>> {
        self.builds.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
