//! Command-line options that several commands share, such as `--jobs` and `--max-memory`, and the helpers that parse
//! times, check profile names and prepare the raw arguments.

use super::files::Name;
use crate::base::{Budget, joined};
use crate::cases::generator::profiles;
use crate::model::{Class, Puzzle};
use crate::programs::is_source;
use crate::verify::VerifyError;
use anyhow::bail;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Memory {
    /// The most memory that gridjudge may use to solve the cases, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Budget::DEFAULT_MIB)]
    max_memory: u64,
}

impl Memory {
    pub fn budget(&self) -> Budget {
        Budget::from_mib(self.max_memory)
    }

    /// Words an error about the input at `path`, and suggests `--max-memory` if that would help.
    pub fn explain(&self, path: &Path, error: VerifyError) -> anyhow::Error {
        let (is_budget, error) =
            (matches!(error, VerifyError::Budget { .. }), Name::of(path).verify_error(error));
        if is_budget { anyhow::anyhow!("{error}; --max-memory raises it") } else { error }
    }
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many threads or copies of a solver run at the same time [default: the number of CPU cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn given(&self) -> Option<u16> {
        self.jobs
    }

    pub fn count(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

/// Parses a number of seconds, or a time with units such as `10m`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let with_units = || humantime::parse_duration(&text.to_lowercase()).ok().map(|time| time.as_secs_f64());
    let seconds = text.parse().ok().or_else(with_units).filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds or a time, such as 0.5, 90, 10m or 8h")
}

pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or("it must be more than 0")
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

/// Puts `./` before each source file whose name starts with `-`, as `*.cpp` may give it, so that clap does not take it
/// for an option. The usual `--` cannot serve for that, since here it introduces a solver's command.
pub fn with_names_shielded(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for word in arguments.iter_mut().take_while(|word| *word != "--") {
        if word.as_encoded_bytes().starts_with(b"-") && is_source(&word) && Path::new(word).is_file() {
            *word = Path::new(".").join(&word).into();
        }
    }
    arguments
}
