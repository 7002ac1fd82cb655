//! The reports on several solvers: a table that leads to each, and a plot of their times.

use super::block::{Block, Entry, Series, Tone};
use super::report::{self, mebibytes};
use crate::grading::Limits;
use crate::judge::{Report, Verdict};

pub fn blocks(reports: &[Report]) -> Vec<Block> {
    let numbered = || (1..).map(|number| format!("solver-{number}")).zip(reports);
    let head = vec!["Solver", "Verdict", "Passed", "Time", "Memory", "What is wrong"];
    let mut blocks = vec![Block::Table { head, rows: numbered().map(|(id, it)| row(id, it)).collect() }];
    if let Some(largest) = reports.iter().find_map(|report| report.timings.last()) {
        let note = format!("Time and memory are for one search of {} positions.", largest.positions);
        blocks.push(Block::text(note, Tone::Plain));
    }
    blocks.extend(plot(reports));
    blocks.extend(numbered().map(|(id, it)| Block::Section {
        blocks: report::blocks(it, &format!("{id}-")),
        title: it.name().into(),
        id,
    }));
    blocks
}

fn row(id: String, it: &Report) -> Vec<Entry> {
    let (seconds, memory) = it.cost();
    let wrong = match it.failures.is_empty() {
        true => Entry::of(it.summary()),
        false => Entry {
            links: report::links(it, &format!("{id}-")),
            ..Entry::of(it.early_end().unwrap_or_default())
        },
    };
    vec![
        Entry { links: vec![(it.name().into(), id)], ..Entry::default() },
        Entry { tone: Some(Tone::of(it.is_accepted())), ..Entry::of(it.verdict) },
        Entry::share(it.passed, it.total.unwrap_or(it.cases)),
        Entry::of(seconds.map_or("-".into(), |seconds| format!("{seconds:.3} s"))),
        Entry::of(memory.map_or("-".into(), mebibytes)),
        wrong,
    ]
}

/// `None` unless some solver was timed.
pub fn plot(reports: &[Report]) -> Option<Block> {
    let series = Vec::from_iter(reports.iter().map(series).filter(|series| !series.points.is_empty()));
    (!series.is_empty()).then(|| Block::Section {
        id: "times".into(),
        title: "CPU time against the size of the search".into(),
        blocks: vec![Block::Plot { series, allowed: Limits::CONTEST_SECONDS }],
    })
}

/// The name says where the solver first failed, since its line may end or flatten there.
fn series(report: &Report) -> Series {
    let mut verdicts = report.timings.iter().filter_map(|rung| Some((rung.verdict?, rung.positions)));
    let name = match verdicts.find(|&(verdict, _)| verdict != Verdict::Accepted) {
        Some((verdict, positions)) => format!("{} ({verdict} at {positions})", report.name()),
        None => report.name().into(),
    };
    let points = report.timings.iter().filter_map(|rung| Some((rung.positions, rung.seconds?))).collect();
    Series { name, points }
}
