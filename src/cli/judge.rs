//! `judge`.

use super::data::own_cases;
use super::options::{Jobs, check_profile, class, seconds};
use super::terminal::{interrupt_flag, palette, progress_line, say, tell, warn};
use super::{Command, FINE, TROUBLE, WRONG};
use crate::cases::generator::MIXED;
use crate::judge;
use crate::judge::{Counterexample, Effort, Report, Verdict, Watcher};
use crate::model::Puzzle;
use crate::process::Program;
use crate::render::page::Page;
use crate::run::{Limits, Terms};
use crate::store::failures::SavedFailure;
use indicatif::ProgressBar;
use shell_quote::Bash;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Judge {
    /// The solver: a program that reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    /// Distinct seeds generate independent cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generate cases for so long
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds, group = "effort")]
    seconds: Duration,
    /// Generate so many cases, the same for every solver
    #[arg(long, value_name = "N", group = "effort")]
    count: Option<u64>,
    /// Generate only this kind of case, as `gen` does
    #[arg(long, value_name = "NAME", default_value = MIXED)]
    profile: String,
    /// Also send the files NAME.in in this folder
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Send nothing but those files
    #[arg(long, requires = "cases", group = "effort")]
    only_cases: bool,
    /// Also send cases beyond the statement's promises
    #[arg(long)]
    extended: bool,
    /// The solver prints the moves after each answer
    #[arg(long)]
    plan: bool,
    /// Go on after a failure, and count the cases passed, overall and by rule
    #[arg(long)]
    keep_going: bool,
    /// CPU time for a case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Resident memory [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    memory_limit: Option<u64>,
    /// Standard output and standard error together [default: 16]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1024))]
    output_limit: Option<u64>,
    /// Use the statements' limits of 1 second and 64 MiB
    #[arg(long)]
    contest_limits: bool,
    /// The time for shrinking a failure
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    shrink_seconds: Duration,
    /// Where failures are saved, each in a new folder
    #[arg(long, value_name = "DIR", default_value = "gridjudge-failures")]
    out: PathBuf,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the report as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

struct Console {
    line: ProgressBar,
    saved: SavedFailure,
}

impl Watcher for Console {
    fn progress(&self, stage: &str, cases: u64) {
        self.line.set_message(format!("{stage}: {cases} cases run"));
    }

    fn found(&self, failure: &Counterexample) {
        if let Err(error) = self.saved.save("found", failure) {
            self.line.suspend(|| warn(format!("{error:#}")));
        }
    }
}

/// The report, and what only the command line knows.
#[derive(serde::Serialize)]
struct Saved<'a> {
    #[serde(flatten)]
    report: &'a Report,
    saved: Option<String>,
    replay: Option<String>,
}

impl Command for Judge {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let settings = self.settings::<P>()?;
        if let Some(folder) =
            self.html.as_deref().and_then(Path::parent).filter(|&folder| folder != "" && !folder.is_dir())
        {
            anyhow::bail!("cannot write the page: there is no folder {}", crate::store::shown(folder));
        }
        let interrupted = interrupt_flag()?;
        let console = Console { line: progress_line(), saved: SavedFailure::new(&self.out, P::NAME) };
        let report = settings.run_watched(&Program::new(&self.command, &interrupted), &console);
        console.line.finish_and_clear();

        let folder = console.saved.folder();
        let saved = Saved {
            report: &report,
            saved: folder.map(crate::store::shown),
            replay: folder.map(|folder| self.replay::<P>(folder)),
        };
        let json = serde_json::to_string(&saved)? + "\n";
        if let Some(failure) = report.counterexample.as_ref().filter(|_| folder.is_some()) {
            console.saved.finish(failure, &json).unwrap_or_else(|error| warn(format!("{error:#}")));
        }
        if let (Verdict::JudgeError, Some(error)) = (report.verdict, &report.error) {
            tell(format!("error: {error}"));
        }
        if self.json {
            say(json)?;
        } else if report.verdict != Verdict::JudgeError || report.cases > 0 {
            let footer = saved
                .saved
                .as_ref()
                .zip(saved.replay.as_ref())
                .map(|(saved, replay)| format!("saved:  {saved}\nreplay: {replay}\n"));
            say(format!(
                "{}{}",
                std::fmt::from_fn(|f| report.write(f, palette())),
                footer.unwrap_or_default()
            ))?;
        }
        if let Some(path) = &self.html {
            match crate::store::write(path, Page::<P>::of_report(&report, saved.replay.as_deref()).html()?) {
                // The verdict matters more than the page.
                Err(error) if report.counterexample.is_some() => warn(error),
                written => written?,
            }
        }
        Ok(match report.verdict {
            Verdict::Accepted => FINE,
            Verdict::JudgeError => TROUBLE,
            _ => WRONG,
        })
    }
}

impl Judge {
    fn settings<P: Puzzle>(&self) -> anyhow::Result<judge::Judge<P>> {
        check_profile::<P>(&self.profile, class(self.extended))?;
        anyhow::ensure!(self.time_limit != Some(Duration::ZERO), "--time-limit must be more than 0");
        let time =
            self.time_limit.or(self.contest_limits.then(|| Duration::from_secs_f64(Limits::CONTEST_SECONDS)));
        let memory = self.memory_limit.or(self.contest_limits.then_some(Limits::CONTEST_MIB));
        let default = Limits::DEFAULT;
        let [memory_bytes, output] = [(memory, default.memory), (self.output_limit, default.output)]
            .map(|(mib, default)| mib.map_or(default, |mib| mib << 20));
        let own = self.cases.as_ref().map(|folder| own_cases(folder, class(self.extended))).transpose()?;
        anyhow::ensure!(
            !self.only_cases || own.as_ref().is_some_and(|own| !own.is_empty()),
            "no case is left to send"
        );
        Ok(judge::Judge {
            seed: self.seed,
            effort: if self.only_cases {
                Effort::Replay
            } else {
                self.count.map_or(Effort::Time(self.seconds), Effort::Count)
            },
            jobs: self.jobs.count(),
            keep_going: self.keep_going,
            profile: self.profile.clone(),
            own: own.unwrap_or_default(),
            terms: Terms {
                class: class(self.extended),
                plans: self.plan,
                limits: Limits {
                    memory: memory_bytes,
                    output,
                    ..default.with_time(time.unwrap_or(default.cpu))
                },
                soft_limits: [
                    (time.is_none(), Verdict::TimeLimit),
                    (memory.is_none(), Verdict::MemoryLimit),
                    (self.output_limit.is_none(), Verdict::OutputLimit),
                ]
                .into_iter()
                .filter_map(|(is_default, verdict)| is_default.then_some(verdict))
                .collect(),
            },
            shrink_time: self.shrink_seconds,
        })
    }

    /// A shell command that sends the saved failure again, under the same limits.
    fn replay<P: Puzzle>(&self, folder: &Path) -> String {
        // The crate also quotes some characters that no shell minds, which would only make the line harder to read.
        let quoted = |word: &OsStr| match word.to_str() {
            Some(plain)
                if !plain.is_empty()
                    && plain.chars().all(|c| c.is_ascii_alphanumeric() || "_-./,:+".contains(c)) =>
            {
                plain.into()
            }
            _ => crate::base::printable(Bash::quote_vec(word)),
        };
        let folder = if folder.as_os_str().as_encoded_bytes().starts_with(b"-") {
            &Path::new(".").join(folder)
        } else {
            folder
        };
        let mut words =
            vec![format!("gridjudge judge {} --only-cases --cases", P::NAME), quoted(folder.as_os_str())];
        let flags =
            [(self.extended, "--extended"), (self.plan, "--plan"), (self.contest_limits, "--contest-limits")];
        words.extend(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag.into()));
        words.extend(self.time_limit.map(|time| format!("--time-limit {}", time.as_secs_f64())));
        words.extend(self.memory_limit.map(|mib| format!("--memory-limit {mib}")));
        words.extend(self.output_limit.map(|mib| format!("--output-limit {mib}")));
        words.push("--".into());
        words.extend(self.command.iter().map(|word| quoted(word)));
        words.join(" ")
    }
}
