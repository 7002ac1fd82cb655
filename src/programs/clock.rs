//! Clocks that leave out the time that is not the solver's fault.

use super::platform::Usage;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A process that means to wake far more often, and has not for so long, was suspended.
const LONGEST_NAP: Duration = Duration::from_millis(500);

/// The time for which this process has been suspended, as by Ctrl-Z, since the first call.
///
/// No signal tells of every suspension, so a thread looks at the clock now and then, and the gaps are added up.
pub fn time_suspended() -> Duration {
    static LAST_LOOK_AND_TOTAL: LazyLock<Option<Mutex<(Instant, Duration)>>> = LazyLock::new(|| {
        let keep_looking = || {
            loop {
                std::thread::sleep(LONGEST_NAP / 10);
                time_suspended();
            }
        };
        std::thread::Builder::new().spawn(keep_looking).ok()?;
        Some(Mutex::new((Instant::now(), Duration::ZERO)))
    });
    let Some(state) = &*LAST_LOOK_AND_TOTAL else { return Duration::ZERO };
    let (last_look, total) = &mut *state.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    if now - *last_look > LONGEST_NAP {
        *total += now - *last_look;
    }
    *last_look = now;
    *total
}

/// The wall time that a run would have taken on an idle machine.
#[derive(Default)]
pub struct FairClock {
    pub elapsed: Duration,
    cpu: Duration,
}

impl FairClock {
    /// Adds the `interval` that ended with a look at the solver. One that wants a core pays only for what it got.
    pub fn advance(&mut self, interval: Duration, now: Usage) {
        let worked = now.cpu.saturating_sub(self.cpu).min(interval);
        self.elapsed += if now.wants_a_core || interval > LONGEST_NAP { worked } else { interval };
        self.cpu = self.cpu.max(now.cpu);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sleep_and_work_are_charged() {
        let (mut clock, ms) = (FairClock::default(), Duration::from_millis);
        let steps = [(50, 0, false, 50), (50, 10, true, 60), (16_000, 20, false, 70), (50, 220, true, 120)];
        for (interval, cpu, wants_a_core, elapsed) in steps {
            clock.advance(ms(interval), Usage { cpu: ms(cpu), wants_a_core, ..Usage::default() });
            assert_eq!(clock.elapsed, ms(elapsed));
        }
    }
}
