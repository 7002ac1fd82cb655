//! The calls, messages and exit statuses of other judges' checkers and validators.

mod arguments;
mod bounds;
pub mod icpc;
pub mod testlib;

pub use arguments::prepare;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// The calls and exit statuses of testlib
    Testlib,
    /// Those of the ICPC and Kattis problem format
    Icpc,
}

/// What judges pass to checkers and validators alike.
#[derive(clap::Args)]
pub struct Extras {
    // testlib names a test's set and group. Neither puzzle has subtasks, so they change nothing.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
    /// Where [`prepare`] puts the words that are no arguments of ours.
    #[arg(long, hide = true)]
    pub further: Vec<std::ffi::OsString>,
}
