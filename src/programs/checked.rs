//! Runs a solver's *checked build*, which has run-time checks such as sanitizers, and decides which of the checks'
//! reports fail the solver and which are only warnings.
//!
//! The C++ library's assertions end a run even where the solver only takes an address, as in `&v[v.size()]`. The run is
//! then repeated with a build that has fewer assertions, which still detects a read or a write at that address.

use super::building::{BuildError, Workshop};
use super::built::Built;
use super::crash::FAILED_A_CHECK;
use super::language::Recipe;
use super::launch::Launcher;
use super::trace::Kind;
use crate::grading::{Ending, Limits, Run, Solver, Stop};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// The time that a sanitizer may need to write its report.
const REPORTING: Duration = Duration::from_secs(2);

pub struct Checked<'a> {
    plain: Arc<Built<'a>>,
    workshop: Workshop<'a>,
    /// The checked builds, from the one with the most assertions to the one with the fewest.
    levels: Vec<Level<'a>>,
}

struct Level<'a> {
    recipe: Recipe,
    built: OnceLock<Result<Built<'a>, BuildError>>,
    /// The warning that ended a run of this build. From then on the next level is used.
    objection: OnceLock<String>,
}

impl<'a> Checked<'a> {
    /// Nothing is built until it is needed.
    pub fn new(plain: Arc<Built<'a>>, workshop: Workshop<'a>, recipes: Vec<Recipe>) -> Self {
        let level = |recipe| Level { recipe, built: OnceLock::new(), objection: OnceLock::new() };
        Checked { plain, workshop, levels: recipes.into_iter().map(level).collect() }
    }

    /// Whether there is a checked build. The first call makes the strictest one, and other calls wait for it.
    pub fn can_run(&self) -> bool {
        self.levels.first().is_some_and(|level| self.build(level).is_some())
    }

    /// Whether making the strictest build was interrupted, by Ctrl-C or a deadline.
    pub fn was_stopped(&self) -> bool {
        self.levels
            .first()
            .is_some_and(|level| matches!(level.built.get(), Some(Err(BuildError::Interrupted))))
    }

    /// What the user should know about the builds that have been asked for so far.
    pub fn notes(&self) -> Vec<String> {
        let note = |(index, level): (usize, &Level)| {
            match level.built.get()? {
            Err(BuildError::Interrupted) => None,
            Err(error) => Some(format!("there is no checked build, so bad memory accesses may go unseen: {error}")),
            Ok(_) => (index > 0).then(|| {
                "some of the library's assertions were turned off to get past a warning, so a bad index into a container may go unseen".into()
            }),
        }
        };
        Vec::from_iter(self.levels.iter().enumerate().rev().find_map(note))
    }

    fn build<'l>(&self, level: &'l Level<'a>) -> Option<&'l Built<'a>> {
        let build = || {
            let (executable, plain) = ((level.recipe)(&self.workshop)?, &self.plain);
            let launcher = Launcher::new(plain.launcher.interrupted);
            Ok(Built { launcher, executable, language: plain.language, listing: plain.listing.clone() })
        };
        level.built.get_or_init(build).as_ref().ok()
    }

    /// Handles a crash of the checked build that is not a bad access. The checks themselves may have caused it: they
    /// take more stack, can fail to start, and object to things that the plain build survives. So the plain build
    /// decides the result, and `checked` can only supply the source line of a crash.
    fn let_plain_decide(&self, input: &str, limits: Limits, checked: Run) -> Result<Run, Stop> {
        let (plain, _) = self.plain.run(input, limits)?;
        let ending = plain.thread_ending.as_ref().unwrap_or(&plain.ending);
        if matches!(ending, Ending::Crashed(_) | Ending::OutOfMemory) && checked.place.is_some() {
            return Ok(checked);
        }
        let checks_ended_early = checked.output != plain.output;
        Ok(Run { warnings: checked.warnings, checks_ended_early, ..plain })
    }
}

impl Solver for Checked<'_> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        let roomy = Limits {
            cpu: limits.cpu + REPORTING,
            wall: limits.wall + REPORTING,
            memory: limits.memory.saturating_mul(2).saturating_add(1 << 30),
            output: limits.output + (1 << 20),
        };
        let mut warnings = Vec::new();
        for level in &self.levels {
            if let Some(objection) = level.objection.get() {
                warnings.push(objection.clone());
                continue;
            }
            let Some(built) = self.build(level) else { break };
            let (mut run, crash) = built.run(input, roomy)?;
            warnings.append(&mut run.warnings);
            match crash {
                Some(crash) if crash.kind == Kind::LibraryObjection => {
                    warnings.push(level.objection.get_or_init(|| crash.warning()).clone());
                }
                Some(crash) if crash.kind == Kind::Objection => {
                    warnings.push(crash.warning());
                    break;
                }
                // A bad access is a crash, even if a time or memory limit ended the run afterwards.
                Some(crash) if crash.kind == Kind::BadAccess => {
                    return Ok(Run { warnings, ending: Ending::Crashed(FAILED_A_CHECK.into()), ..run });
                }
                _ if matches!(run.ending, Ending::Crashed(_)) || run.thread_ending.is_some() => {
                    return self.let_plain_decide(input, limits, Run { warnings, ..run });
                }
                _ => return Ok(Run { warnings, ..run }),
            }
        }
        Ok(Run { warnings, checks_ended_early: true, ..self.plain.run(input, limits)?.0 })
    }
}
