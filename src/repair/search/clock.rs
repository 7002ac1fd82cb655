//! Keeps the search for a repair within its time. A background thread sets a flag when the time is up or the user
//! presses Ctrl-C, and that flag stops every build and run of the search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The search is stopped this long before its time is up, since ending the running programs takes a moment too.
const WINDING_UP: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(20);

pub struct Clock {
    started: Instant,
    time: Duration,
    /// The flag that the search's builds and runs watch, as others watch the flag for Ctrl-C.
    pub stop: AtomicBool,
}

/// Sets a flag when it goes out of scope, also in a panic.
struct SetAtTheEnd<'a>(&'a AtomicBool);

impl Drop for SetAtTheEnd<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Clock {
    /// Does some work while a second thread watches the time.
    pub fn during<T>(time: Duration, interrupted: &AtomicBool, work: impl FnOnce(&Clock) -> T) -> T {
        let clock =
            Clock { started: Instant::now(), time: time.saturating_sub(WINDING_UP), stop: false.into() };
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let _stop = SetAtTheEnd(&clock.stop);
                while !clock.is_stopped() && !interrupted.load(Relaxed) && !clock.left().is_zero() {
                    std::thread::sleep(TICK);
                }
            });
            let _stop = SetAtTheEnd(&clock.stop);
            work(&clock)
        })
    }

    pub fn spent(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn left(&self) -> Duration {
        self.time.saturating_sub(self.spent())
    }

    /// The share of the time that has passed, from 0 to 1.
    pub fn share(&self) -> f64 {
        if self.is_stopped() || self.time.is_zero() { 1.0 } else { self.spent().div_duration_f64(self.time) }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
