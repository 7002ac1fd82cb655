//! Lays out the report on a solver that passed. It says how much was tested (the rules, the range of answers and the
//! sizes of search), and warns if the solver was slower or larger than the contest allows.

use crate::base::{counted, joined};
use crate::grading::Limits;
use crate::judge::spread::{Band, Breadth, Situations};
use crate::judge::{Report, RuleScore, Split, TooSlow, Verdict};
use crate::render::document::{Block, Figure};

pub fn blocks(report: &Report) -> Vec<Block> {
    let (coverage, mut blocks) = (&report.coverage, vec![Block::Figures { figures: figures(report) }]);
    blocks.extend(spreads(&coverage.breadth, report.cases));
    blocks.extend(report.coverage_warnings().map(|warning| Block::remark("warning", warning)));
    if coverage.unchecked > 0 {
        let item = |TooSlow { name, positions, was_tried }: &TooSlow| {
            format!(
                "{name} ({positions} positions): {}",
                if *was_tried { "exceeded a limit" } else { "skipped" }
            )
        };
        let items = coverage.too_slow.iter().map(item).collect();
        blocks.push(Block::Remark {
            label: "too slow to check",
            text: counted(coverage.unchecked, "case"),
            items,
        });
    }
    blocks
}

fn spreads(Breadth { answers, searches, .. }: &Breadth, cases: u64) -> Vec<Block> {
    let name = |band: &Band| match band.to {
        Some(to) if to == band.from => to.to_string(),
        Some(to) => format!("{}-{to}", band.from),
        None => format!("{}+", band.from),
    };
    let spread = |measure, bands: &[Band]| Block::Spread {
        measure,
        bands: bands.iter().map(|band| (name(band), band.cases)).collect(),
    };
    let counted_cases: u64 = answers.iter().map(|band| band.cases).sum();
    let mut blocks = Vec::new();
    if counted_cases > 0 {
        blocks.push(Block::Row {
            blocks: vec![spread("answer", answers), spread("positions searched", searches)],
        });
    }
    if (1..cases).contains(&counted_cases) {
        let text = format!(
            "these counts leave out {} that an earlier release ran",
            counted(cases - counted_cases, "case")
        );
        blocks.push(Block::remark("note", text));
    }
    blocks
}

fn situations(Situations { seen, total, examined, last_new_at }: &Situations, cases: u64) -> Figure {
    let last = last_new_at.map(|number| format!("the last new one came at case {number}"));
    let sample = (*examined < cases).then(|| format!("looked for in {}", counted(examined, "case")));
    let aside = Some(joined(sample.into_iter().chain(last), "; ")).filter(|aside| !aside.is_empty());
    Figure { label: "situations", value: format!("{seen} of the {total} in `steps`"), aside }
}

fn figures(report @ Report { coverage, contest_limits, .. }: &Report) -> Vec<Figure> {
    let rules = report.possible_rules();
    let missed = Vec::from_iter(rules.iter().filter(|score| score.total == 0).map(|score| score.rule));
    let mut figures = vec![
        Figure {
            label: "rules exercised",
            value: format!("{} of {}", rules.len() - missed.len(), rules.len()),
            aside: (!missed.is_empty()).then(|| format!("not {}", joined(missed, ", "))),
        },
        Figure { label: "longest answer", value: counted(coverage.longest_answer, "move"), aside: None },
        Figure { label: "largest search", value: counted(coverage.largest_search, "position"), aside: None },
    ];
    figures.extend(coverage.breadth.situations.iter().map(|it| situations(it, report.cases)));
    if coverage.checked_build_cases > 0 {
        let value = counted(coverage.checked_build_cases, "case");
        figures.push(Figure { label: "checked build", value, aside: None });
    }
    if let Some((name, seconds)) = coverage.slowest_case.as_ref().zip(coverage.slowest_case_seconds) {
        let aside = Some(format!("the statement allows {} s", contest_limits.cpu.as_secs_f64()));
        figures.push(Figure { label: "slowest case", value: format!("{seconds:.3} s on {name}"), aside });
    }
    if let Some(bytes) = coverage.peak_memory_bytes {
        let aside = Some(format!("the statement allows {} MiB", Limits::CONTEST_MIB));
        figures.push(Figure { label: "peak memory", value: mebibytes(bytes), aside });
    }
    figures
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(1 << 20))
}

impl Report {
    /// The scores by rule, without the rules that no case of this campaign's class can fire.
    pub(super) fn possible_rules(&self) -> Vec<RuleScore> {
        let impossible = &self.coverage.breadth.impossible_rules;
        self.rules
            .iter()
            .filter(|score| score.total > 0 || !impossible.contains(&score.rule))
            .cloned()
            .collect()
    }

    fn coverage_warnings(&self) -> impl Iterator<Item = String> {
        let (coverage, allowed) = (&self.coverage, self.contest_limits);
        let is_slow = coverage.slowest_case_seconds > Some(allowed.cpu.as_secs_f64());
        let is_large = coverage.peak_memory_bytes > Some(allowed.memory);
        // `--contest-limits` does not override a limit that the user has stated, so it is suggested only for a default.
        let would_fail = is_slow && self.soft_limits.contains(&Verdict::TimeLimit)
            || is_large && self.soft_limits.contains(&Verdict::MemoryLimit);
        let advice = if would_fail { "; --contest-limits makes it a failure" } else { "" };
        let excess = (is_slow || is_large).then(|| format!("that is more than the statement allows{advice}"));
        let split = coverage.split.as_ref().map(|Split { verdict, cases }| {
            format!(
                "a file of {cases} cases gave {verdict}, as its parts gave reason to expect; smaller files were sent after it"
            )
        });
        excess.into_iter().chain(split)
    }
}
