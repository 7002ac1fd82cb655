//! Builds and runs a solver that is a separate program, given either as a source file or as a command, and measures its
//! time and memory.
//!
//! Each run goes through a *supervisor*: a second, small gridjudge process. There are two reasons for that. A child
//! inherits its parent's peak memory, so a solver started by the main process would be blamed for gridjudge's own
//! memory. And however the main process ends, the supervisor outlives it for long enough to end the solver.

mod alarm;
mod building;
mod built;
mod checked;
mod clock;
mod command;
pub mod crash;
mod digest;
mod language;
pub mod languages;
mod launch;
pub mod listing;
mod locate;
mod origin;
mod platform;
mod program;
mod supervisor;
mod trace;
mod wire;

pub use alarm::Alarm;
pub use building::BuildError;
pub use building::flags::split as split_flags;
pub use language::BuildOptions;
pub use languages::is_source;
pub use platform::{interrupt_flag, quoted, quoted_for_storing};
pub use program::Program;
#[cfg(feature = "repair")]
pub use {building::Call, building::Workshop, origin::Origin};

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

/// The first argument that makes gridjudge a supervisor.
const SUPERVISE: &str = "__supervise";
/// How often a waiting process wakes to check for an interrupt, a deadline or the end of a run.
const TICK: Duration = Duration::from_millis(25);

/// Acts as a supervisor, if this process was started as one.
pub fn intercept(arguments: &[OsString]) -> Option<ExitCode> {
    (arguments.get(1)? == SUPERVISE).then(supervisor::supervise)
}
