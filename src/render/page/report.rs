//! A campaign's report as blocks.

use super::block::{Block, Entry, Tone};
use super::failure;
use crate::base::counted;
use crate::grading::Limits;
use crate::judge::{Coverage, Explanation, Report};

/// `prefix` keeps the ids apart where a page has several reports.
pub fn blocks(report: &Report, prefix: &str) -> Vec<Block> {
    let verdict = format!("{}: {}", report.verdict, report.headline());
    let mut blocks = vec![Block::text(verdict, Tone::of(report.is_accepted()))];
    blocks.extend(report.compile_error.iter().map(|error| Block::listing("The compiler says", error)));
    if report.is_accepted() {
        blocks.extend(pass(report));
    }
    if report.failures.len() > 1 {
        let row = |(link, failure): ((String, String), &Explanation)| {
            vec![Entry::of(failure.verdict), Entry { links: vec![link], ..Entry::default() }]
        };
        let rows = links(report, prefix).into_iter().zip(&report.failures).map(row).collect();
        blocks.push(Block::Table { head: vec!["Verdict", "Failure"], rows });
    }
    for (index, it) in report.failures.iter().enumerate() {
        let id = failure_id(prefix, index);
        let title = match report.failures.len() {
            1 => "What is wrong".into(),
            all => format!("Failure {} of {all}, {}: {}", index + 1, it.verdict, it.headline()),
        };
        blocks.push(Block::Section { blocks: failure::blocks(it, &id), id, title });
    }
    if report.cases > 0 {
        blocks.push(cases(report, prefix));
    }
    blocks.extend(report.remarks().into_iter().map(|(label, text)| Block::Finding {
        label,
        text,
        leads: false,
    }));
    let terminal = Block::listing("", report.to_string());
    blocks.push(Block::Folded { title: "The report as text".into(), blocks: vec![terminal] });
    blocks
}

fn failure_id(prefix: &str, index: usize) -> String {
    format!("{prefix}failure-{}", index + 1)
}

/// Each failure in one line, with the id of its section.
pub fn links(report: &Report, prefix: &str) -> Vec<(String, String)> {
    let failures = report.failures.iter().enumerate();
    failures.map(|(index, failure)| (failure.summary(), failure_id(prefix, index))).collect()
}

fn cases(report: &Report, prefix: &str) -> Block {
    let total = counted(report.total.filter(|_| report.kept_going).unwrap_or(report.cases), "case");
    let passed = Block::text(format!("It passed {} of {total}.", report.passed), Tone::Plain);
    let blocks = [passed].into_iter().chain(failure::scores("Cases right", &report.rules)).collect();
    let title = "All the cases, by rule".into();
    // A campaign that stopped at its first failure says little by its totals.
    match (report.kept_going || report.is_accepted()) && prefix.is_empty() {
        true => Block::Section { id: "cases".into(), title, blocks },
        false => Block::Folded { title, blocks },
    }
}

/// What a campaign that found nothing has covered.
fn pass(report: &Report) -> Vec<Block> {
    let Report { coverage, rules, .. } = report;
    let exercised = rules.iter().filter(|score| score.total > 0).count();
    let mut figures = vec![
        ("Rules exercised", format!("{exercised} of {}", rules.len())),
        ("Longest answer", counted(coverage.longest_answer, "move")),
        ("Largest search", counted(coverage.largest_search, "position")),
    ];
    if let Some((name, seconds)) = coverage.slowest_case.as_ref().zip(coverage.slowest_case_seconds) {
        let allowed = report.contest_limits.cpu.as_secs_f64();
        figures
            .push(("Slowest case", format!("{seconds:.3} s\non {name}; the statement allows {allowed} s")));
    }
    if let Some(bytes) = coverage.peak_memory_bytes {
        let allowed = Limits::CONTEST_MIB;
        figures.push(("Peak memory", format!("{}\nthe statement allows {allowed} MiB", mebibytes(bytes))));
    }
    let warnings =
        report.coverage_warnings().map(|text| Block::Finding { label: "warning", text, leads: true });
    [Block::Figures { figures }].into_iter().chain(warnings).chain(unchecked(coverage)).collect()
}

fn unchecked(coverage: &Coverage) -> Option<Block> {
    let rows = Vec::from_iter(coverage.too_slow.iter().map(|case| {
        let how = if case.was_tried { "exceeded a limit" } else { "skipped" };
        vec![Entry::of(&case.name), Entry::of(case.positions), Entry::of(how)]
    }));
    (!rows.is_empty()).then(|| Block::Table { head: vec!["Too slow to check", "Positions", "Run"], rows })
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(1 << 20))
}
