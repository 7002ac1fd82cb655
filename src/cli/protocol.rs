//! The calls and exit statuses of other judges' checkers and validators.

use super::TROUBLE;
use std::ffi::OsString;

pub const TESTLIB_FAIL: u8 = 3;
pub const ICPC_ACCEPT: u8 = 42;
pub const ICPC_REJECT: u8 = 43;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// The calls and exit statuses of testlib
    Testlib,
    /// Those of the ICPC and Kattis problem format
    Icpc,
}

/// testlib passes these to validators and checkers.
#[derive(clap::Args)]
pub struct TestlibExtras {
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
}

/// The arguments as clap should see them, and the exit status for a command that cannot do its job.
pub fn prepare(arguments: Vec<OsString>) -> (Vec<OsString>, u8) {
    // To testlib, 2 would be a presentation error, which blames the solver.
    let is_testlib =
        arguments.windows(2).any(|pair| pair == ["--protocol", "testlib"] || pair[1] == "--protocol=testlib");
    (arguments, if is_testlib { TESTLIB_FAIL } else { TROUBLE })
}
