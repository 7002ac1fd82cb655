//! The harnesses, each of which runs one build of a schema many times, with another edit switched on each time.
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
