//! What a campaign that found nothing has covered.

use crate::base::{counted, joined};
use crate::judge::{Coverage, Report, Split};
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
    coverage.warnings().try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
    if coverage.unchecked > 0 {
        writeln!(f, "too slow to check: {}", counted(coverage.unchecked, "case"))?;
    }
    for case in &coverage.too_slow {
        let how = if case.was_tried { "passed a limit" } else { "skipped" };
        writeln!(f, "    {} ({} positions): {how}", case.name, case.positions)?;
    }
    Ok(())
}

impl Coverage {
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let is_slow = self.slowest_case_seconds > Some(Limits::CONTEST_SECONDS);
        let excess = (is_slow || self.peak_memory_bytes > Some(Limits::CONTEST_MIB << 20))
            .then(|| "that is more than the statement allows; --contest-limits makes it a failure".into());
        let split = self.split.as_ref().map(|Split { verdict, cases }| {
            format!(
                "a file of {cases} cases gave {verdict}, as its parts gave reason to expect; smaller files were sent after it"
            )
        });
        excess.into_iter().chain(split)
    }
}
