//! What a campaign that found nothing has covered.

use crate::base::{counted, joined};
use crate::judge::{Report, Split};
use crate::run::Limits;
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
            Limits::CONTEST_SECONDS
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
    let is_slow = coverage.slowest_case_seconds > Some(Limits::CONTEST_SECONDS);
    if is_slow || coverage.peak_memory_bytes > Some(Limits::CONTEST_MIB << 20) {
        writeln!(f, "warning: that is more than the statement allows; --contest-limits makes it a failure")?;
    }
    if let Some(Split { verdict, cases }) = &coverage.split {
        writeln!(
            f,
            "warning: a file of {cases} cases gave {verdict}, as its parts gave reason to expect; smaller files were sent after it"
        )?;
    }
    if coverage.unchecked > 0 {
        writeln!(f, "too slow to check: {}", counted(coverage.unchecked, "case"))?;
    }
    for case in &coverage.too_slow {
        let how = if case.was_tried { "passed a limit" } else { "skipped" };
        writeln!(f, "    {} ({} positions): {how}", case.name, case.positions)?;
    }
    Ok(())
}
