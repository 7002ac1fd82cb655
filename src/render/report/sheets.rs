//! Writes the results of `gridjudge judge` as CSV for a spreadsheet: a row for each solver (`--csv`), or each solver's
//! time and memory on searches of growing size (`--timings`).

use crate::judge::Report;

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
            report.explanation("").line(),
            saved,
        ]
    };
    if reports.iter().all(|report| report.advice.repair_search.is_none()) {
        return sheet(header, reports.iter().map(row));
    }
    let longer = |report: &Report| row(report).into_iter().chain([report.advice.summary()]);
    sheet(header.into_iter().chain(["repair"]), reports.iter().map(longer))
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

/// Keeps a spreadsheet from running a cell as a formula, even one that takes `;` for the separator.
fn as_text(cell: String) -> String {
    const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
    let cell = if cell.trim_start().starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell };
    FORMULA_STARTS.iter().fold(cell, |cell, start| cell.replace(&format!(";{start}"), &format!(";'{start}")))
}

fn sheet(
    header: impl IntoIterator<Item = &'static str>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row.into_iter().map(as_text)))?;
    writer.into_inner().map_err(|error| error.into_error().into())
}
