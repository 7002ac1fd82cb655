//! Defines the command-line options of `gridjudge judge`, and turns them into the settings for testing a solver. It
//! also builds the command that a report prints for replaying a saved failure under the same options.

use super::solvers::Entrant;
use crate::base::shown;
use crate::cases::generator::MIXED;
use crate::cli::data::own_cases;
use crate::cli::options::{Jobs, check_profile, class, seconds, time_limit};
use crate::grading::{Limits, Terms};
use crate::judge::{Effort, Judge};
use crate::model::Puzzle;
use crate::programs::{BuildOptions, languages, quoted, split_flags};
use anyhow::{Context, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The number of generated cases for each solver in a table, unless `--count` is given.
const TABLE_COUNT: u64 = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The solver's source file, in C, C++, Go, Java, JavaScript, Python or Rust. Give several files, or a folder, to
    /// get a table of results
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    pub sources: Vec<PathBuf>,
    /// A command that runs the solver, instead of a source file. It must read standard input and write standard output
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// The seed for the generated cases. Different seeds give different cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to test the solver on generated cases, such as 90 (seconds), 10m or 8h [default: 10]
    #[arg(long, value_name = "TIME", value_parser = seconds, group = "effort")]
    seconds: Option<Duration>,
    /// Generate this number of cases, instead of generating for a set time. Every solver then gets the same cases
    #[arg(long, value_name = "N", group = "effort")]
    count: Option<u64>,
    /// Finish the whole command within this time, including building and explaining. The report says what was left out
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    pub deadline: Option<Duration>,
    /// Generate only this kind of case. Give an unknown name, such as `help`, to list all kinds
    #[arg(long, value_name = "NAME", default_value = MIXED)]
    profile: String,
    /// Also test the solver on your own tests: one file such as NAME.in or NAME.case, or a folder of these files
    #[arg(long, value_name = "PATH")]
    pub cases: Option<PathBuf>,
    /// Test the solver only on the tests given with --cases
    #[arg(long, requires = "cases", group = "effort")]
    pub only_cases: bool,
    /// Also test the solver on cases that break the limits in the problem statement
    #[arg(long)]
    extended: bool,
    /// Expect the solver to print its moves after each answer, and check the moves
    #[arg(long)]
    plan: bool,
    /// Do not stop at the first failure: count the cases that pass, and explain each different failure
    #[arg(long)]
    keep_going: bool,
    /// The CPU time limit for one case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// The memory limit for the solver, in MiB of resident memory [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    memory_limit: Option<u64>,
    /// The most that the solver may print, in MiB, on standard output and standard error together [default: 16]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1024))]
    output_limit: Option<u64>,
    /// Use the contest's time limit of 1 second and memory limit of 64 MiB. A Java solver for nut gets 2 seconds
    #[arg(long)]
    contest_limits: bool,
    /// Extra options for the compiler, such as "-std=c++11 -DLOCAL"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, conflicts_with = "command")]
    build_flags: Vec<String>,
    /// Do not make a second build of the solver with run-time checks (sanitizers), which finds errors such as an index
    /// outside an array
    #[arg(long)]
    no_sanitize: bool,
    /// How long to spend on making a failing input smaller. The experiments that explain the failure then get the same
    /// time, but at least 5 seconds [default: 3, and up to four times both for a slow solver]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    shrink_seconds: Option<Duration>,
    #[cfg(feature = "repair")]
    #[command(flatten)]
    pub repair: super::repairing::RepairOptions,
    /// Save the progress of this run in the --out folder, and continue from any progress that is already saved there
    #[arg(long, conflicts_with = "only_cases")]
    pub resume: bool,
    /// The folder in which failures are saved, each in a new subfolder
    #[arg(long, value_name = "DIR", default_value = "gridjudge-failures")]
    pub out: PathBuf,
    /// Print each solver's report as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Also write the report to this file, as a web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Also write the results to this file as CSV, with one row for each solver
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Also measure the solver's time and memory on boards that need larger and larger searches, and write them to this
    /// file as CSV
    #[arg(long, value_name = "FILE")]
    pub timings: Option<PathBuf>,
    /// Also write the results to this file as JUnit XML, with one test for each solver
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

impl Arguments {
    pub fn settings<P: Puzzle>(&self, is_table: bool) -> anyhow::Result<Judge<P>> {
        let class = class(self.extended);
        check_profile::<P>(&self.profile, class)?;
        ensure!(
            !is_table || self.seconds.is_none(),
            "several solvers must get the same cases, so give --count in the place of --seconds"
        );
        ensure!(!is_table || !self.resume, "--resume takes one solver");
        let own = self.cases.as_ref().map(|folder| own_cases(folder, class)).transpose()?.unwrap_or_default();
        ensure!(!self.only_cases || !own.is_empty(), "no case is left to send");
        let default = Judge::new();
        let effort = match (self.only_cases, self.count.or(is_table.then_some(TABLE_COUNT))) {
            (true, _) => Effort::Replay,
            (_, Some(count)) => Effort::Count(count),
            _ => self.seconds.map_or(default.effort, Effort::Time),
        };
        Ok(Judge {
            seed: self.seed,
            effort,
            jobs: self.jobs.count(),
            keep_going: self.keep_going || is_table,
            profile: self.profile.clone(),
            own,
            is_resumable: self.resume,
            terms: self.terms(1),
            times_the_ladder: self.timings.is_some() || !self.only_cases && (is_table || self.csv.is_some()),
            counts_situations: !is_table,
            shrink_time: self.shrink_seconds,
            #[cfg(feature = "repair")]
            leaves_time_for_repair: self.repair.is_wanted(),
            ..default
        })
    }

    pub fn build_options(&self, sources: &[PathBuf]) -> anyhow::Result<BuildOptions> {
        let flags: Option<Vec<_>> = self.build_flags.iter().map(|line| split_flags(line)).collect();
        let flags = flags.context("--build-flags has a quote that is never closed")?.concat();
        let mut families = sources.iter().filter_map(|path| Some((shown(path), languages::of(path)?.family)));
        if let Some((first, family)) = families.next().filter(|_| !flags.is_empty())
            && let Some((other, _)) = families.find(|(_, other)| *other != family)
        {
            bail!("--build-flags is for one language, but {first} and {other} take different flags");
        }
        Ok(BuildOptions { flags, sanitize: !self.no_sanitize })
    }

    /// What a solver is held to under these options. The contest multiplies its language's time limit by `time_factor`.
    pub fn terms(&self, time_factor: u32) -> Terms {
        let time = self.time_limit.or(self.contest_limits.then_some(Limits::contest(time_factor).cpu));
        let memory = self.memory_limit.or(self.contest_limits.then_some(Limits::CONTEST_MIB));
        Terms {
            class: class(self.extended),
            plans: self.plan,
            ..Terms::stated(time, memory, self.output_limit)
        }
    }

    /// The options that can change a verdict on given cases. `quote` quotes a value so that it is one shell word.
    pub fn deciding_options(&self, quote: fn(String) -> String) -> Vec<String> {
        let flags = [
            (self.extended, "--extended"),
            (self.plan, "--plan"),
            (self.contest_limits, "--contest-limits"),
            (self.no_sanitize, "--no-sanitize"),
        ];
        let mut words =
            Vec::from_iter(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag.into()));
        words.extend(self.time_limit.map(|time| format!("--time-limit {}", time.as_secs_f64())));
        words.extend(self.memory_limit.map(|mib| format!("--memory-limit {mib}")));
        words.extend(self.output_limit.map(|mib| format!("--output-limit {mib}")));
        words.extend(self.build_flags.iter().map(|flags| format!("--build-flags {}", quote(flags.clone()))));
        words
    }

    /// A shell command that sends a saved failure again, under the same conditions.
    pub fn replay<P: Puzzle>(&self, folder: &Path, entrant: &Entrant) -> String {
        let path = |path: &Path| match path.as_os_str().as_encoded_bytes() {
            [b'-', ..] => quoted(Path::new(".").join(path)),
            _ => quoted(path),
        };
        let mut words = vec![format!("gridjudge judge {} --only-cases --cases {}", P::NAME, path(folder))];
        words.extend(self.deciding_options(quoted));
        words.extend(self.jobs.given().map(|jobs| format!("--jobs {jobs}")));
        words.push(match entrant {
            Entrant::Source(source) => path(source),
            Entrant::Command(_) => format!("-- {}", entrant.name()),
        });
        words.join(" ")
    }
}
