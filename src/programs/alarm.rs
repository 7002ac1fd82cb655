//! A timer that stops compilers and solvers when `--deadline` is reached. Builds and runs already watch a flag for
//! Ctrl-C, so the alarm gives them a flag that is also set once the time is up.

use super::TICK;
use super::clock::time_awake;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub struct Alarm {
    /// The flag that is set on Ctrl-C and at the deadline. `None` if there is no deadline.
    ringing: Option<AtomicBool>,
    interrupted: Arc<AtomicBool>,
    /// The deadline, on the clock of [`time_awake`].
    end: Mutex<Duration>,
}

impl Alarm {
    /// An alarm that rings after `time`, or on Ctrl-C. With no `time`, it rings only on Ctrl-C.
    pub fn after(time: Option<Duration>, interrupted: Arc<AtomicBool>) -> std::io::Result<Arc<Alarm>> {
        let end = time_awake().saturating_add(time.unwrap_or(Duration::MAX)).into();
        let alarm = Arc::new(Alarm { ringing: time.map(|_| false.into()), interrupted, end });
        if time.is_none() {
            return Ok(alarm);
        }
        let watched = Arc::downgrade(&alarm);
        std::thread::Builder::new().spawn(move || {
            while watched.upgrade().map(|alarm| alarm.update(|end| end)).is_some() {
                std::thread::sleep(TICK);
            }
        })?;
        Ok(alarm)
    }

    /// The flag for builds and runs to watch. It is set after Ctrl-C, and for as long as the time is up.
    pub fn flag(&self) -> &AtomicBool {
        self.ringing.as_ref().unwrap_or(&self.interrupted)
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    pub fn left(&self) -> Duration {
        self.update(|end| end).saturating_sub(time_awake())
    }

    /// Does some work with the alarm brought forward to at most `time` from now.
    pub fn within<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        let usual = self.update(|end| end.min(time_awake().saturating_add(time)));
        let result = work();
        self.update(|_| usual);
        result
    }

    /// Moves the deadline, sets the flag to match, and returns the previous deadline.
    fn update(&self, moved: impl FnOnce(Duration) -> Duration) -> Duration {
        let mut end = self.end.lock().unwrap_or_else(PoisonError::into_inner);
        let before = *end;
        *end = moved(before);
        if let Some(ringing) = &self.ringing {
            ringing.store(self.is_interrupted() || time_awake() >= *end, Relaxed);
        }
        before
    }
}
