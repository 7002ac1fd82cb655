//! The command `gridjudge judge`, which tests one or more solvers and explains their failures. This file judges each
//! solver in turn, prints the report or the table, writes the requested files, and chooses the exit status.

mod arguments;
#[cfg(feature = "repair")]
mod repairing;
mod shares;
mod solvers;
mod turn;

pub use arguments::Arguments;

use super::terminal::{interrupt_flag, palette, progress_line, say, tell, warn};
use super::{Command, FINE, TROUBLE, WRONG};
use crate::judge::{Report, Stop, Verdict};
use crate::model::Puzzle;
use crate::programs::Alarm;
use crate::render::report::{sheets, table};
use crate::render::{junit, page};
use crate::store::{Inputs, Output, kinds};
use shares::Shares;
use solvers::{Entrant, source_files};
use std::fmt::from_fn;
use std::sync::OnceLock;
use std::time::Instant;
use turn::Turn;

/// The result files that the user asked for. They are claimed before any work, so that a bad path fails early.
struct Files {
    page: Option<Output>,
    table: Option<Output>,
    timings: Option<Output>,
    junit: Option<Output>,
}

impl Command for Arguments {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let started = Instant::now();
        let sources = source_files(&self.sources)?;
        let options = &self.build_options(&sources)?;
        let is_table = sources.len() > 1 || self.sources.iter().any(|path| path.is_dir());
        let mut outputs =
            Inputs::new().sources(&sources).paths(&self.cases).command(&self.command).outputs()?;
        let files = Files {
            page: outputs.result(&kinds::PAGE, self.html.as_deref())?,
            table: outputs.result(&kinds::TABLE, self.csv.as_deref())?,
            timings: outputs.result(&kinds::TIMINGS, self.timings.as_deref())?,
            junit: outputs.result(&kinds::JUNIT, self.junit.as_deref())?,
        };
        outputs.folder("--out", &self.out)?;
        let settings = self.settings::<P>(is_table)?;
        let command = sources.is_empty().then(|| Entrant::Command(self.command.clone()));
        let entrants: Vec<_> = sources.into_iter().map(Entrant::Source).chain(command).collect();

        let time = self.deadline.map(|time| time.saturating_sub(started.elapsed()));
        let (alarm, line, mut reports) =
            (Alarm::after(time, interrupt_flag()?)?, progress_line(), Vec::new());
        let shares = &Shares::new(&alarm, entrants.len());
        let total = &OnceLock::new();
        for (number, entrant) in (1..).zip(&entrants) {
            let label = if is_table {
                format!("{number} of {}, {}: ", entrants.len(), entrant.name())
            } else {
                String::new()
            };
            let report = Turn {
                arguments: &self,
                options,
                entrant,
                interrupted: alarm.flag(),
                shares,
                line: &line,
                total,
                label,
            }
            .report(&settings)?;
            if self.json {
                let json = serde_json::to_string(&report)? + "\n";
                line.suspend(|| say(json))?;
            }
            total.get_or_init(|| report.total);
            reports.push(report);
        }
        line.finish_and_clear();

        self.print(&reports, is_table)?;
        let has_failed =
            reports.iter().any(|report| !matches!(report.verdict, Verdict::Accepted | Verdict::JudgeError));
        match files.write::<P>(&reports, is_table) {
            // If a solver failed, the exit status must say so, even if a result file could not be written.
            Err(error) if has_failed => warn(format!("{error:#}")),
            written => written?,
        }
        let is_fine = reports.iter().all(Report::is_accepted);
        Ok(if has_failed {
            WRONG
        } else if is_fine {
            FINE
        } else {
            TROUBLE
        })
    }
}

impl Arguments {
    fn print(&self, reports: &[Report], is_table: bool) -> anyhow::Result<()> {
        let is_interrupted = |report: &Report| is_table && report.error == Some(Stop::Interrupted);
        if reports.iter().any(is_interrupted) {
            warn("interrupted, so the table is incomplete");
        }
        for report in reports.iter().filter(|it| it.verdict == Verdict::JudgeError && !is_interrupted(it)) {
            let name = report
                .solver
                .as_ref()
                .filter(|_| is_table)
                .map(|name| format!("{name}: "))
                .unwrap_or_default();
            report.error.iter().for_each(|error| tell(format!("error: {name}{error}")));
        }
        match &reports[0] {
            _ if self.json => Ok(()),
            _ if is_table => say(from_fn(|f| table::write(f, reports, palette()))),
            report if report.verdict == Verdict::JudgeError && report.cases == 0 => Ok(()),
            report => say(from_fn(|f| report.write(f, palette()))),
        }
    }
}

impl Files {
    fn write<P: Puzzle>(&self, reports: &[Report], is_table: bool) -> anyhow::Result<()> {
        if let Some(file) = &self.table {
            file.write(sheets::csv(reports)?)?;
        }
        if let Some(file) = &self.timings {
            file.write(sheets::timings_csv(reports)?)?;
        }
        if let Some(file) = &self.junit {
            file.write(junit::Suite::of_reports(P::NAME, reports).xml()?)?;
        }
        if let Some(file) = &self.page {
            let html =
                if is_table { page::of_table::<P>(reports) } else { page::of_report::<P>(&reports[0]) };
            file.write(html?)?;
        }
        Ok(())
    }
}
