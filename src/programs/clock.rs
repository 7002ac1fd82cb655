//! Two clocks that keep a solver from being blamed for time that it did not use. `time_awake` stops while gridjudge is
//! suspended, as by Ctrl-Z. `FairClock` measures one run, and also leaves out time spent waiting for a CPU core.

use super::platform::Usage;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The clocks are read far more often than this, so a longer gap means that the process was suspended.
const LONGEST_NAP: Duration = Duration::from_millis(500);

/// The time since the first call, without the time for which this process was suspended, as by Ctrl-Z.
///
/// No signal reports every suspension, so a thread reads the clock regularly, and long gaps are left out.
pub fn time_awake() -> Duration {
    static IS_WATCHED: LazyLock<bool> = LazyLock::new(|| {
        let keep_looking = || {
            loop {
                std::thread::sleep(LONGEST_NAP / 10);
                time_awake();
            }
        };
        std::thread::Builder::new().spawn(keep_looking).is_ok()
    });
    static CLOCK: LazyLock<Mutex<WakingClock>> =
        LazyLock::new(|| Mutex::new(WakingClock { last_look: Instant::now(), total: Duration::ZERO }));
    let longest_gap = if *IS_WATCHED { LONGEST_NAP } else { Duration::MAX };
    CLOCK.lock().unwrap_or_else(PoisonError::into_inner).look(Instant::now(), longest_gap)
}

struct WakingClock {
    last_look: Instant,
    total: Duration,
}

impl WakingClock {
    fn look(&mut self, now: Instant, longest_gap: Duration) -> Duration {
        let gap = now - std::mem::replace(&mut self.last_look, now);
        self.total += if gap <= longest_gap { gap } else { Duration::ZERO };
        self.total
    }
}

/// The wall time that a run would have taken on an idle machine.
#[derive(Default)]
pub struct FairClock {
    pub elapsed: Duration,
    cpu: Duration,
}

impl FairClock {
    /// Adds the `interval` since the solver was last measured. A solver that was waiting for a core, or was suspended,
    /// is charged only for the CPU time that it got.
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
    fn a_suspension_takes_nothing_from_a_campaigns_time() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut clock = WakingClock { last_look: start, total: Duration::ZERO };
        let totals = [50, 100, 16_100, 16_150].map(|now| clock.look(start + ms(now), LONGEST_NAP));
        assert_eq!(totals, [50, 100, 100, 150].map(ms));
    }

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
