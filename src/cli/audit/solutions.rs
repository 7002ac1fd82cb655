//! The part of `gridjudge audit` that finds, builds and runs a problem setter's own solutions. A solution that passes
//! the setter's tests is then judged on gridjudge's cases, to see whether the tests let a wrong one through.

use super::checks::FileProblem;
use crate::audit::solution::{Finding, try_on};
use crate::base::shown;
use crate::cases::TestFile;
use crate::cases::folder::is_icpc_package;
use crate::cli::files::submissions_in;
use crate::cli::options::{seconds, time_limit};
use crate::cli::terminal::{interrupt_flag, progress_line};
use crate::grading::{Stop, Terms};
use crate::judge::{Effort, Judge, Watcher};
use crate::model::Puzzle;
use crate::programs::{BuildError, BuildOptions, Program, is_source};
use anyhow::{bail, ensure};
use indicatif::ProgressBar;
use regex_lite::Regex;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The folders in a package's `submissions/`, each with whether the solutions in it should pass.
const FILINGS: [(&str, bool); 5] = [
    ("accepted", true),
    ("wrong_answer", false),
    ("time_limit_exceeded", false),
    ("run_time_error", false),
    ("rejected", false),
];

#[derive(clap::Args)]
pub struct Options {
    /// Source files of solutions to build and run on the tests, or folders of source files
    /// [default: the submissions in an ICPC package]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Do not run the submissions in an ICPC package
    #[arg(long, conflicts_with = "sources")]
    no_submissions: bool,
    /// How long to generate new cases for each solution that passes the tests, such as 90 (seconds) or 10m
    #[arg(long, value_name = "TIME", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// The CPU time limit for a solution [default: the package's time limit, or else the same as for `judge`]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// The memory limit for a solution, in MiB [default: the package's memory limit, or else the same as for `judge`]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
}

#[derive(serde::Serialize)]
pub struct Solution {
    pub file: String,
    #[serde(flatten)]
    pub finding: Finding,
    /// The path of the saved input that catches this solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
    #[serde(skip)]
    filing: Option<(&'static str, bool)>,
    /// Whether it went unjudged because of an error in its own code, rather than, say, a missing compiler.
    #[serde(skip)]
    has_compile_error: bool,
}

impl Solution {
    /// Returns a problem if the solution does not get the verdict that its folder, such as `accepted/`, promises.
    pub fn misfiled(&self) -> Option<FileProblem> {
        let message = match (self.filing?, &self.finding) {
            ((folder, _), _) if self.has_compile_error => format!("it is in {folder}/, but does not compile"),
            ((folder, true), Finding::Stopped { test, .. }) => {
                format!("it is in {folder}/, but {test} stops it")
            }
            ((folder, false), Finding::NoFailure { unchecked: 0 }) => {
                format!("it is in {folder}/, but passes, and no case was found that stops it")
            }
            _ => return None,
        };
        Some(FileProblem { file: self.file.clone(), message })
    }
}

struct ProgressLine<'a>(&'a ProgressBar, &'a str);

impl Watcher for ProgressLine<'_> {
    fn progress(&self, stage: &str, cases: u64) {
        self.0.set_message(format!("{}: {stage}: {cases} cases run", self.1));
    }
}

impl Options {
    pub fn are_named(&self) -> bool {
        !self.sources.is_empty()
    }

    pub fn sources(&self, dir: &Path) -> anyhow::Result<Vec<PathBuf>> {
        if !self.are_named() && !self.no_submissions && is_icpc_package(dir) {
            return submissions_in(&dir.join("submissions"));
        }
        let mut sources = Vec::new();
        for path in &self.sources {
            ensure!(path.exists(), "there is no file {}", shown(path));
            let found = submissions_in(path)?;
            ensure!(!found.is_empty(), "{} is no source file, and holds none", shown(path));
            sources.extend(found);
        }
        Ok(sources)
    }

    pub fn judge<P: Puzzle>(
        &self,
        sources: &[PathBuf],
        dir: &Path,
        tests: &[TestFile<P>],
        jobs: usize,
    ) -> anyhow::Result<Vec<Solution>> {
        if sources.is_empty() {
            return Ok(Vec::new());
        }
        let judge =
            Judge { effort: Effort::Time(self.seconds), terms: self.terms(dir), ..Judge::new().jobs(jobs) };
        // A contest judge runs only the plain build, so a test cannot catch a fault that only sanitizers show.
        let options = BuildOptions { flags: Vec::new(), sanitize: false };
        let (interrupted, line, mut solutions) = (interrupt_flag()?, progress_line(), Vec::new());
        for path in sources {
            let file = shown(path);
            line.set_message(format!("{file}: building"));
            let mut has_compile_error = false;
            let found = if is_one_of_several(path, sources) {
                Err("it is one of several source files of a submission".into())
            } else {
                match Program::build(path, &options, judge.terms.limits, &interrupted) {
                    Err(BuildError::Interrupted) => bail!(Stop::Interrupted),
                    Err(error) => {
                        has_compile_error = matches!(error, BuildError::Compile(_));
                        Err(error.to_string())
                    }
                    Ok(program) => match try_on(tests, &judge, &program, &ProgressLine(&line, &file)) {
                        Err(Stop::Interrupted) => bail!(Stop::Interrupted),
                        found => found.map_err(String::from),
                    },
                }
            };
            let finding = found.unwrap_or_else(|reason| Finding::NotJudged { reason });
            let filing = path.ancestors().skip(1).take(2).find_map(filing);
            solutions.push(Solution { file, finding, saved: None, filing, has_compile_error });
        }
        Ok(solutions)
    }

    fn terms(&self, dir: &Path) -> Terms {
        let stated = |file: &str, pattern: &str| {
            let text = std::fs::read(dir.join(file)).ok()?;
            let (text, pattern) =
                (encoding_rs::UTF_8.decode(&text).0, Regex::new(pattern).expect("it is valid"));
            Some(pattern.captures(&text)?[1].to_string())
        };
        let time = self.time_limit.or_else(|| {
            let text = stated("problem.yaml", r"(?m)^[^#\n]*\btime_limit:\s*([\d.]+)")
                .or_else(|| stated(".timelimit", r"([\d.]+)"))
                .or_else(|| stated("domjudge-problem.ini", r"(?m)^timelimit\W*([\d.]+)"))?;
            time_limit(&text).ok()
        });
        let memory = self
            .memory_limit
            .or_else(|| stated("problem.yaml", r"(?m)^[^#\n]*\bmemory:\s*([1-9]\d*)")?.parse().ok());
        Terms::stated(time, memory.map(u64::from), None)
    }
}

fn filing(folder: &Path) -> Option<(&'static str, bool)> {
    FILINGS.into_iter().find(|(name, _)| folder.ends_with(name))
}

/// Whether the file is one of several that make up a single submission, as in a package's `accepted/bfs/`.
fn is_one_of_several(path: &Path, sources: &[PathBuf]) -> bool {
    path.ancestors().nth(2).and_then(filing).is_some()
        && sources.iter().any(|other| other != path && is_source(other) && other.parent() == path.parent())
}
