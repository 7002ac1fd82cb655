//! The `--protocol` option, which lets other judging systems use `gridjudge verify` as their output checker and
//! `gridjudge validate` as their input validator. Each system expects its own arguments, messages and exit statuses.

mod arguments;
mod bounds;
pub mod icpc;
pub mod testlib;

pub use arguments::prepare;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// Use the arguments and exit statuses of testlib, as on Polygon
    Testlib,
    /// Use the arguments and exit statuses of the ICPC and Kattis problem format
    Icpc,
}

/// Hidden options for the extra arguments that judging systems pass to both checkers and validators.
#[derive(clap::Args)]
pub struct Extras {
    // testlib names a test's set and group. Neither puzzle has subtasks, so they change nothing.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
    /// Where [`prepare`] puts the words that are not gridjudge's own arguments.
    #[arg(long, hide = true)]
    pub further: Vec<std::ffi::OsString>,
}
