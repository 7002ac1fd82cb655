//! Options that several commands share.

use super::files::Name;
use super::terminal::warn;
use crate::base::{Budget, counted, joined};
use crate::cases::folder::{self, DataFile};
use crate::cases::generator::profiles;
use crate::cases::{Case, TestFile};
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use crate::store::shown;
use crate::verify::{Verifier, VerifyError};
use anyhow::{Context, bail};
use std::path::Path;
use std::time::Duration;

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

#[derive(clap::Args)]
pub struct Memory {
    /// The memory that searches may take
    #[arg(long, value_name = "MIB", default_value_t = Budget::DEFAULT_MIB)]
    max_memory: u64,
}

impl Memory {
    pub fn budget(&self) -> Budget {
        Budget::from_mib(self.max_memory)
    }

    /// An error about the input at `path`, with a pointer to this option if that would help.
    pub fn explain(&self, path: &Path, error: VerifyError) -> anyhow::Error {
        let (is_budget, error) =
            (matches!(error, VerifyError::Budget { .. }), Name::of(path).verify_error(error));
        if is_budget { anyhow::anyhow!("{error}; --max-memory raises it") } else { error }
    }
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many threads or solvers run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

/// testlib passes these to validators and checkers.
#[derive(clap::Args)]
pub struct TestlibExtras {
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 10 or 0.5")
}

pub fn class(extended: bool) -> Class {
    if extended { Class::Extended } else { Class::Contest }
}

pub fn check_profile<P: Puzzle>(name: &str, class: Class) -> anyhow::Result<()> {
    let has = |class| profiles::<P>(class).iter().any(|&(known, _)| known == name);
    if !has(Class::Extended) {
        let list = profiles::<P>(class).into_iter().map(|(name, about)| format!("\n  {name:12} {about}"));
        bail!(
            "there is no profile `{}`; {} has these:{}",
            crate::base::printable(name),
            P::NAME,
            joined(list, "")
        );
    }
    anyhow::ensure!(has(class), "the profile `{name}` needs --extended");
    Ok(())
}

pub fn data_files(folder: &Path) -> anyhow::Result<Vec<DataFile>> {
    let files =
        folder::list(folder).map_err(|error| anyhow::anyhow!(crate::base::printable(error.to_string())));
    let files = files.with_context(|| format!("cannot read {}", shown(folder)))?;
    anyhow::ensure!(!files.is_empty(), "{} holds no file named NAME.in", shown(folder));
    Ok(files)
}

/// The user's own cases. Their answer files must be right, and cases outside `class` are left out.
pub fn own_cases<P: Puzzle>(folder: &Path, class: Class) -> anyhow::Result<Vec<TestFile<P>>> {
    let (search, mut files) = (&mut Search::new(), Vec::new());
    for file in data_files(folder)? {
        let name = Name::of(&file.input);
        let read = file.cases::<P>(class, search).map_err(|error| name.input_error(error))?;
        if let Some(answers) = &file.answers {
            let open = super::files::open;
            let checked =
                Verifier::<P>::new().verify_with_answers(open(&file.input)?, open(answers)?, open(answers)?);
            checked.map_err(|error| Name::of(answers).verify_error(error))?;
        }
        let cases: Vec<Case<P>> = read.iter().flatten().cloned().collect();
        if cases.len() < read.len() {
            let why = if class == Class::Contest {
                "outside the statement's promises, or unsettled"
            } else {
                "unsettled, or too large"
            };
            warn(format!(
                "{}: left out {} ({why})",
                shown(&file.input),
                counted(read.len() - cases.len(), "case")
            ));
        }
        files.extend(TestFile::legal_files(&shown(&file.input), &cases, class));
    }
    Ok(files)
}
