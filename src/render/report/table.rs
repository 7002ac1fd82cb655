//! Lays out the results of judging several solvers: a table with a row for each, a plot of their times, and, on the web
//! page, each solver's full report.

use super::pass::mebibytes;
use crate::base::counted;
use crate::grading::Limits;
use crate::judge::{Report, Verdict};
use crate::render::document::{Block, Chart, Column, Entry, Series, Tone};
use crate::render::style::Palette;
use crate::render::text;
use std::fmt::{self, Formatter};
use std::path::Path;

impl Report {
    /// What is wrong, as a cell of the table.
    pub(super) fn explanation(&self, prefix: &str) -> Entry {
        if !self.failures.is_empty() {
            return Entry { links: self.links(prefix), ..Entry::of(self.early_end().unwrap_or_default()) };
        }
        let unchecked =
            (self.coverage.unchecked > 0).then(|| format!("{} too slow to check", self.coverage.unchecked));
        let error = self.compile_error.as_ref().and_then(|error| error.lines().next()).map(String::from);
        let error = error.or(self.error.as_ref().map(ToString::to_string));
        let warning = self.warnings.first().map(|it| format!("warning: {it}"));
        Entry::of(error.or(self.left_out_text()).or(unchecked).or(warning).unwrap_or_default())
    }

    /// The words that start a row's explanation if the campaign ended early, so that a partial score is not taken as
    /// final.
    fn early_end(&self) -> Option<String> {
        let stopped = self.error.as_ref().map(|error| format!("stopped early ({error}): "));
        let has_gaps = !self.left_out.is_empty() && self.total.is_some_and(|total| self.cases < total);
        let late = has_gaps.then(|| "cut short by the deadline: ".into());
        stopped.or(self.gave_up.then(|| "cut short: ".into())).or(late)
    }

    /// The CPU time and memory on the ladder's last rung, if the solver got that far.
    pub(crate) fn cost(&self) -> (Option<f64>, Option<u64>) {
        self.timings.last().map_or((None, None), |timing| (timing.seconds, timing.memory_bytes))
    }

    pub(crate) fn name(&self) -> &str {
        self.solver.as_deref().unwrap_or_default()
    }

    /// The document, and then the terminal's text of it, for a reader who wants to paste that somewhere.
    pub(in crate::render) fn document_with_text(&self, prefix: &str) -> Vec<Block> {
        let mut blocks = self.document(prefix);
        let text = Block::Quote { title: "", text: self.to_string() };
        blocks.push(Block::Folded { title: "The report as text".into(), blocks: vec![text] });
        blocks
    }
}

pub fn write(f: &mut Formatter<'_>, reports: &[Report], palette: Palette) -> fmt::Result {
    text::write(f, &document(reports), palette)
}

pub(in crate::render) fn document(reports: &[Report]) -> Vec<Block> {
    let numbered = || (1..).map(|number| format!("solver-{number}")).zip(reports);
    let numbers = |title, width| Column { title, number_width: Some(width) };
    let mut columns = vec![
        Column::of_words("solver"),
        Column::of_words("verdict"),
        numbers("passed", 14),
        numbers("time", 8),
        numbers("memory", 8),
        Column::of_words("explanation"),
    ];
    let mut rows = Vec::from_iter(numbered().map(|(id, it)| row(id, it)));
    if reports.iter().any(|report| report.advice.repair_search.is_some()) {
        // The explanation stays last, since it is the widest.
        let place = columns.len() - 1;
        columns.insert(place, Column::of_words("repair"));
        rows.iter_mut().zip(reports).for_each(|(row, it)| row.insert(place, Entry::of(it.advice.summary())));
    }
    let mut blocks = vec![Block::Table { columns, rows }];
    if let Some(largest) = reports.iter().find_map(|report| report.timings.last()) {
        blocks.push(Block::text(format!(
            "time and memory are for one search of {} positions",
            largest.positions
        )));
    }
    if let Some(out) = reports.iter().find_map(|report| Path::new(report.saved.as_ref()?).parent()) {
        let out = out.display();
        blocks.push(Block::text(format!(
            "failures are saved in {out}; judge one solver alone to see its report"
        )));
    }
    blocks.extend(plot(reports));
    blocks.extend(numbered().map(|(id, report)| Block::Solver {
        blocks: report.document_with_text(&format!("{id}-")),
        name: report.name().into(),
        verdict: report.verdict,
        tone: Tone::of(report.verdict),
        id,
    }));
    blocks
}

fn row(id: String, report: &Report) -> Vec<Entry> {
    let ((seconds, memory), explanation) = (report.cost(), report.explanation(&format!("{id}-")));
    vec![
        Entry { links: vec![(report.name().into(), id)], ..Entry::default() },
        Entry { tone: Some(Tone::of(report.verdict)), ..Entry::of(report.verdict) },
        score(report),
        Entry::of(seconds.map_or("-".into(), |seconds| format!("{seconds:.3} s"))),
        Entry::of(memory.map_or("-".into(), mebibytes)),
        explanation,
    ]
}

/// A case that was never run, as after Ctrl-C, is neither passed nor failed.
fn score(report: &Report) -> Entry {
    let (passed, total) = (report.passed, report.total.unwrap_or(report.cases));
    // Cases that were too slow to check may have been begun, so "not run" would be untrue of them.
    let how = if report.coverage.unchecked > 0 { "not checked" } else { "not run" };
    Entry {
        share: (total > 0).then_some([passed, report.cases - passed, total]),
        aside: (total > report.cases).then(|| format!("{} {how}", total - report.cases)),
        ..Entry::of(format!("{passed} of {total}"))
    }
}

/// The plot of time against the size of the search. `None` unless some solver was timed.
pub(in crate::render) fn plot(reports: &[Report]) -> Option<Block> {
    let series = Vec::from_iter(reports.iter().map(series).filter(|series| !series.points.is_empty()));
    (!series.is_empty()).then(|| Block::Section {
        id: "times".into(),
        title: "CPU time against the size of the search".into(),
        blocks: vec![Block::Chart { chart: Chart::Plot { series, allowed: Limits::CONTEST_SECONDS } }],
    })
}

/// One solver's line in the plot. Its note says where the solver first failed, since the line may end or flatten there.
fn series(report: &Report) -> Series {
    let mut verdicts = report.timings.iter().filter_map(|rung| Some((rung.verdict?, rung.positions)));
    let note = verdicts.find(|&(verdict, _)| verdict != Verdict::Accepted).map(|(verdict, positions)| {
        let why_not = match report.verdict {
            own if own == verdict => String::new(),
            Verdict::Accepted | Verdict::JudgeError => ", which was not counted as a failure".into(),
            own => format!("; its verdict is {own}, which it got first, on another case"),
        };
        format!("{verdict} on a search of {}{why_not}", counted(positions, "position"))
    });
    let points = report.timings.iter().filter_map(|rung| Some((rung.positions, rung.seconds?))).collect();
    Series { name: report.name().into(), note, points }
}
