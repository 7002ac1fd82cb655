//! Clocks that leave out the time that is not the solver's fault.

use super::platform::Usage;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A process that means to wake far more often, and has not for so long, was suspended.
const LONGEST_NAP: Duration = Duration::from_millis(500);

/// The time since the first call, less that for which this process was suspended, as by Ctrl-Z.
///
/// No signal tells of every suspension, so a thread looks at the clock now and then, and long gaps are left out.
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
