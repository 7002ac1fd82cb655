//! The reports on several solvers as a table: in the terminal, and as CSV.

use crate::judge::{Explanation, Report, Verdict};
use crate::render::style::{Palette, painted};
use std::fmt::{self, Formatter};
use std::path::Path;

impl Explanation {
    /// What is wrong, in one line.
    pub(crate) fn summary(&self) -> String {
        let (findings, cause) = (self.findings(), self.counterexample.cause.first());
        let finding = findings
            .first()
            .and_then(|(_, text)| text.split(". ").next())
            .map(|text| text.trim_end_matches('.'));
        match (self.verdict, finding, cause) {
            (Verdict::WrongAnswer, Some(finding), _) => finding.into(),
            (_, Some(finding), _) => format!("{}. {finding}", self.headline()),
            (_, None, Some(cause)) => format!("{}: {cause}", self.headline()),
            (_, None, None) => self.headline(),
        }
    }
}

impl Report {
    /// What is wrong, in one line.
    pub(crate) fn summary(&self) -> String {
        let Some(failure) = self.failures.first() else {
            let unchecked = (self.coverage.unchecked > 0)
                .then(|| format!("{} too slow to check", self.coverage.unchecked));
            let error = self.compile_error.as_ref().and_then(|error| error.lines().next()).map(String::from);
            let error = error.or(self.error.as_ref().map(ToString::to_string));
            return error
                .or(unchecked)
                .or(self.warnings.first().map(|it| format!("warning: {it}")))
                .unwrap_or_default();
        };
        let line = self.early_end().unwrap_or_default() + &failure.summary();
        match self.failures.len() - 1 {
            0 => line,
            more => format!("{line} (and {more} more)"),
        }
    }

    /// What a row says before its failures, so that a partial score does not pass for a mark.
    pub(crate) fn early_end(&self) -> Option<String> {
        let stopped = self.error.as_ref().map(|error| format!("stopped early ({error}): "));
        stopped.or(self.gave_up.then(|| "cut short: ".into()))
    }

    /// The CPU time and memory on the ladder's last rung, if the solver got that far.
    pub(crate) fn cost(&self) -> (Option<f64>, Option<u64>) {
        self.timings.last().map_or((None, None), |timing| (timing.seconds, timing.memory_bytes))
    }

    pub(crate) fn name(&self) -> &str {
        self.solver.as_deref().unwrap_or_default()
    }
}

pub fn write(f: &mut Formatter<'_>, reports: &[Report], palette: Palette) -> fmt::Result {
    let width =
        reports.iter().map(|report| report.name().chars().count()).max().unwrap_or(0).max("solver".len());
    let header = format!(
        "{:width$}  verdict  {:>14}  {:>8}  {:>8}  explanation",
        "solver", "passed", "time", "memory"
    );
    writeln!(f, "{}", painted(palette.heading, header))?;
    for report in reports {
        let style = if report.is_accepted() { palette.good } else { palette.bad };
        let (name, verdict) = (report.name(), painted(style, format!("{:7}", report.verdict.to_string())));
        let passed = format!("{} of {}", report.passed, report.total.unwrap_or(report.cases));
        let time = report.cost().0.map_or("-".into(), |seconds| format!("{seconds:.3} s"));
        let memory = report.cost().1.map_or("-".into(), |bytes| format!("{} MiB", bytes.div_ceil(1 << 20)));
        let row =
            format!("{name:width$}  {verdict}  {passed:>14}  {time:>8}  {memory:>8}  {}", report.summary());
        writeln!(f, "{}", row.trim_end())?;
    }
    let largest = reports.iter().find_map(|report| report.timings.last());
    if let Some(rung) = largest {
        writeln!(f, "time and memory are for one search of {} positions", rung.positions)?;
    }
    if let Some(out) = reports.iter().find_map(|report| Path::new(report.saved.as_ref()?).parent()) {
        writeln!(f, "failures are saved in {}; judge one solver alone to see its report", out.display())?;
    }
    Ok(())
}

/// A header, and a row for each solver.
pub fn csv(reports: &[Report]) -> csv::Result<Vec<u8>> {
    let header = ["solver", "verdict", "passed", "total", "seconds", "memory_bytes", "explanation", "saved"];
    let row = |report: &Report| {
        let total = report.total.unwrap_or(report.cases).to_string();
        let ((seconds, memory), saved) = (report.cost(), report.saved.clone().unwrap_or_default());
        [
            report.name().into(),
            report.verdict.to_string(),
            report.passed.to_string(),
            total,
            cell(seconds),
            cell(memory),
            report.summary(),
            saved,
        ]
    };
    sheet(header, reports.iter().map(row))
}

/// A header, and a row for each solver and rung of the ladder.
pub fn timings_csv(reports: &[Report]) -> csv::Result<Vec<u8>> {
    let rows = reports.iter().flat_map(|report| {
        report.timings.iter().map(|it| {
            [
                report.name().into(),
                it.positions.to_string(),
                cell(it.seconds),
                cell(it.memory_bytes),
                cell(it.verdict),
            ]
        })
    });
    sheet(["solver", "positions", "seconds", "memory_bytes", "verdict"], rows)
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Keeps a spreadsheet from running a cell, also where it takes `;` for the separator.
fn as_text(cell: String) -> String {
    const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
    let cell = if cell.trim_start().starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell };
    FORMULA_STARTS.iter().fold(cell, |cell, start| cell.replace(&format!(";{start}"), &format!(";'{start}")))
}

fn sheet<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row.map(as_text)))?;
    writer.into_inner().map_err(|error| error.into_error().into())
}
