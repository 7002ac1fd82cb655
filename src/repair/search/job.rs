//! Defines `Job`, the input to a search for a repair: the failing source file, how it was built and judged, the report
//! on its failure, and the time allowed.

use crate::grading::Solver;
use crate::judge::{Judge, Report};
use crate::programs::{BuildOptions, Origin};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub struct Job<'a, P> {
    /// The source file, which is only ever read.
    pub path: &'a Path,
    /// The built solver. The next fields have the name of its language, and how it was built.
    pub program: &'a dyn Solver,
    pub language: &'static str,
    pub origin: &'a Origin,
    pub options: &'a BuildOptions,
    /// The settings of the campaign that the solver failed, and the report on that campaign.
    pub judge: &'a Judge<P>,
    pub report: &'a Report,
    /// The input file of the first failure as it was found, before it was shrunk. It is empty if that is not known.
    pub found: Vec<u8>,
    /// The most time for the whole search.
    pub time: Duration,
    pub interrupted: &'a AtomicBool,
    /// Is called with a few words on what the search is doing, to show progress.
    pub progress: &'a (dyn Fn(&str) + Sync),
}
