//! What a campaign that found nothing has covered.

use crate::base::{counted, joined};
use crate::grading::Limits;
use crate::judge::{Report, Split, Verdict};
use std::fmt::{self, Formatter};

pub fn write(f: &mut Formatter<'_>, report: &Report) -> fmt::Result {
    let (coverage, missed) =
        (&report.coverage, Vec::from_iter(report.rules.iter().filter(|score| score.total == 0)));
    write!(f, "rules exercised: {} of {}", report.rules.len() - missed.len(), report.rules.len())?;
    if !missed.is_empty() {
        write!(f, " (not {})", joined(missed.iter().map(|score| score.rule), ", "))?;
    }
    writeln!(f, "\nlongest answer:  {}", counted(coverage.longest_answer, "move"))?;
    writeln!(f, "largest search:  {}", counted(coverage.largest_search, "position"))?;
    if let Some((name, seconds)) = coverage.slowest_case.as_ref().zip(coverage.slowest_case_seconds) {
        writeln!(
            f,
            "slowest case:    {seconds:.3} s on {name} (the statement allows {} s)",
            report.contest_limits.cpu.as_secs_f64()
        )?;
    }
    if let Some(bytes) = coverage.peak_memory_bytes {
        writeln!(
            f,
            "peak memory:     {} MiB (the statement allows {} MiB)",
            bytes.div_ceil(1 << 20),
            Limits::CONTEST_MIB
        )?;
    }
    report.coverage_warnings().try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
    if coverage.unchecked > 0 {
        writeln!(f, "too slow to check: {}", counted(coverage.unchecked, "case"))?;
    }
    for case in &coverage.too_slow {
        let how = if case.was_tried { "exceeded a limit" } else { "skipped" };
        writeln!(f, "    {} ({} positions): {how}", case.name, case.positions)?;
    }
    Ok(())
}

impl Report {
    pub(crate) fn coverage_warnings(&self) -> impl Iterator<Item = String> {
        let (coverage, allowed) = (&self.coverage, self.contest_limits);
        let is_slow = coverage.slowest_case_seconds > Some(allowed.cpu.as_secs_f64());
        let is_large = coverage.peak_memory_bytes > Some(allowed.memory);
        // A limit that the user has stated wins over the contest's.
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
