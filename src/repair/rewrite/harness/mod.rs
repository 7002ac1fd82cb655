//! The *harnesses*: small programs that run a solver many times, each time with a different candidate edit switched on,
//! so that thousands of edits can be tried without a build or a process start for each. This module has their sources,
//! the commands that build them, and their protocol.
//!
//! `harness.c` serves C, C++ and Rust, `Harness.java` serves Java, and `harness.py` serves Python.

mod complaints;
mod headers;
mod protocol;
mod toolchain;

pub use complaints::Complaint;
pub use headers::{ALL_HEADERS, Dialect, prelude, usual_headers};
pub use protocol::{Effort, Ending, INPUTS, RUNS, Reply, Request, VARIABLES, replies};
pub use toolchain::{Checks, Recipe, Toolchain};
