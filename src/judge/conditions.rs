//! Records the conditions under which a failure appeared, such as the time limit and the build flags. They are saved
//! with the failure. When a later campaign passes the same cases, they decide whether the bug is really mended, or
//! whether the new run was merely easier.

use crate::explain::Explanation;
use crate::grading::{Limits, Terms, Verdict};
use serde::{Deserialize, Serialize};

/// What is known of how a solver was built. For a Rust function, nothing is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Make {
    /// A hash of the solver's files.
    pub fingerprint: Option<String>,
    pub build_flags: Vec<String>,
}

/// The conditions of one failure. Only those that the failure may depend on are set. They are stored on disk, so fields
/// may be added but never removed or renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    #[serde(flatten)]
    pub make: Make,
    /// Whether the solver had to print plans.
    pub plans: bool,
    pub time_limit_seconds: Option<f64>,
    pub memory_limit_bytes: Option<u64>,
    pub output_limit_bytes: Option<u64>,
    /// Whether the user had stated the limit that was exceeded, so that it was not forgiven on large searches.
    pub limit_was_stated: bool,
    /// Whether the checked build showed the failure.
    pub checked_build: bool,
    pub flaky: bool,
    /// Whether the failure was flaky while copies of the solver ran at once.
    pub parallel: bool,
    /// Whether the failure's folder has no readable conditions.
    #[serde(skip)]
    pub are_unknown: bool,
}

/// How a campaign runs its solver.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub terms: &'a Terms,
    pub make: &'a Make,
    pub jobs: usize,
}

impl Conditions {
    pub fn of(failure: &Explanation, setting: Setting<'_>) -> Conditions {
        Conditions {
            checked_build: failure.is_checked,
            ..Conditions::new(failure.verdict, failure.flaky, setting)
        }
    }

    /// The conditions of a failure that the plain build showed.
    pub fn new(verdict: Verdict, flaky: bool, Setting { terms, make, jobs }: Setting<'_>) -> Conditions {
        let Limits { cpu, memory, output, .. } = terms.limits;
        Conditions {
            make: make.clone(),
            plans: terms.plans && verdict == Verdict::WrongAnswer,
            time_limit_seconds: (verdict == Verdict::TimeLimit).then_some(cpu.as_secs_f64()),
            memory_limit_bytes: (verdict == Verdict::MemoryLimit).then_some(memory),
            output_limit_bytes: (verdict == Verdict::OutputLimit).then_some(output),
            limit_was_stated: verdict.is_limit() && !terms.soft_limits.contains(&verdict),
            checked_build: false,
            flaky,
            parallel: flaky && jobs > 1,
            are_unknown: false,
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a word") + "\n"
    }

    /// The reason to doubt that the failure is mended, though its cases passed in the setting `now`. Returns `None` if
    /// there is no such reason.
    pub fn doubt(&self, now: Setting<'_>, was_checked: bool) -> Option<&'static str> {
        let (Limits { cpu, memory, output, .. }, then) = (now.terms.limits, &self.make);
        // A time that was read back from JSON may differ in its last digit, hence the small tolerance.
        let limits = [
            (Verdict::TimeLimit, self.time_limit_seconds.map(|then| cpu.as_secs_f64() > then + 1e-6)),
            (Verdict::MemoryLimit, self.memory_limit_bytes.map(|then| memory > then)),
            (Verdict::OutputLimit, self.output_limit_bytes.map(|then| output > then)),
        ];
        let is_looser = limits.into_iter().any(|(verdict, is_higher)| {
            is_higher
                .is_some_and(|it| it || self.limit_was_stated && now.terms.soft_limits.contains(&verdict))
        });
        let doubts = [
            (self.are_unknown, "the conditions that showed it were not saved"),
            (self.plans && !now.terms.plans, "it was found with plans"),
            (is_looser, "it was found under a stricter limit"),
            (then.build_flags != now.make.build_flags, "it was found with other build flags"),
            (self.checked_build && !was_checked, "the checked build found it, and has not run it to its end"),
            (
                then.fingerprint.is_some() && then.fingerprint == now.make.fingerprint,
                "it passed this time, but no change was seen in the solver",
            ),
            (self.flaky && then.fingerprint.is_none(), "it was flaky, so a pass shows little"),
            (self.parallel && now.jobs == 1, "it was flaky while copies of the solver ran at once"),
        ];
        doubts.into_iter().find_map(|(applies, why)| applies.then_some(why))
    }
}
