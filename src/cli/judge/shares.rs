//! How `--deadline` is shared among the solvers of a table, and between building and judging.

use crate::programs::Alarm;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A build may take three rows' time, and at least this. A row without its build would have nothing to show.
const PATIENT_BUILD: Duration = Duration::from_secs(10);
/// In less time than this a campaign checks next to nothing, so it is better to leave the last rows out.
const SHORTEST_CAMPAIGN: Duration = Duration::from_secs(1);

/// What a row leaves unused goes to the later ones. With no deadline, every share is endless.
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

    /// Begins the next row, with its build.
    pub fn build<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, rows_left) = (self.alarm.left(), self.rows - self.builds().len() as u32);
        let built = self.alarm.within((before / rows_left).saturating_mul(3).max(PATIENT_BUILD), work);
        self.builds().push(before.saturating_sub(self.alarm.left()));
        built
    }

    /// Does the rest of that row. The later builds are expected to take as long as the earlier ones did.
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
