//! A solver that is a program: a command, or a source file that is built first.
//!
//! Each job runs the solver through a *supervisor*: a second, small gridjudge process. A child inherits its
//! parent's peak memory, so measuring from the campaign's process would blame the solver for ours. And the
//! supervisor outlives the campaign, however that ends, for long enough to end the solver.

mod checked;
mod clock;
mod command;
mod crash;
mod digest;
mod launch;
mod listing;
mod platform;
mod program;
mod source;
mod supervisor;
mod wire;

pub use platform::{interrupt_flag, quoted};
pub use program::Program;
pub use source::{BuildError, BuildOptions, is_source, take_same_flags};

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

/// The first argument that makes gridjudge a supervisor.
const SUPERVISE: &str = "__supervise";
/// How often a waiting process looks around.
const TICK: Duration = Duration::from_millis(25);

/// Acts as a supervisor, if this process was started as one.
pub fn intercept(arguments: &[OsString]) -> Option<ExitCode> {
    (arguments.get(1)? == SUPERVISE).then(supervisor::supervise)
}
