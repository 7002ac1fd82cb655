//! A report as text.

use super::style::{Palette, painted};
use super::trace::Trace;
use crate::base::{counted, joined, printable};
use crate::judge::{Counterexample, Report, RuleScore, Split, Verdict};
use crate::run::Limits;
use std::fmt::{self, Display, Formatter};

/// A report draws about so many rows of the optimal plan, and at least a few moves.
const DRAWN_ROWS: usize = 72;
/// A file is shown up to so many lines, each up to so many characters.
const SHOWN: (usize, usize) = (30, 240);

/// Writes a labelled file: beside the label if it is one line, and otherwise below it.
fn excerpt(f: &mut Formatter<'_>, label: &str, file: &str) -> fmt::Result {
    let clipped = |line: &str| match line.char_indices().nth(SHOWN.1) {
        Some((end, _)) => format!("{} ...", printable(&line[..end])),
        None => printable(line),
    };
    let lines: Vec<&str> = file.trim_matches(['\n', '\r']).lines().collect();
    match lines[..] {
        [] => writeln!(f, "{label} (nothing)"),
        [line] => writeln!(f, "{label} {}", clipped(line)),
        _ => {
            writeln!(f, "{}", label.trim_end())?;
            lines
                .iter()
                .take(SHOWN.0)
                .try_for_each(|line| writeln!(f, "{}", format!("    {}", clipped(line)).trim_end()))?;
            let hidden = lines.len().saturating_sub(SHOWN.0);
            if hidden > 0 { writeln!(f, "    ({})", counted(hidden, "more line")) } else { Ok(()) }
        }
    }
}

impl Counterexample {
    fn files(&self, f: &mut Formatter<'_>) -> fmt::Result {
        excerpt(f, "expected:", &self.expected)?;
        excerpt(f, "got:     ", &self.got)?;
        let errors: Vec<&str> = self.standard_error.lines().collect();
        match &errors[errors.len().saturating_sub(10)..] {
            [] => Ok(()),
            last => excerpt(f, "end of standard error:", &last.join("\n")),
        }
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} on this input:\n{}", self.reason, self.input)?;
        self.files(f)
    }
}

/// The same as `Display`, so that `unwrap` in a fuzz target prints an input ready to paste.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str((*self).into())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, Palette::PLAIN)
    }
}

impl Report {
    pub(crate) fn write(&self, f: &mut Formatter<'_>, palette: Palette) -> fmt::Result {
        let verdict = painted(if self.is_accepted() { palette.good } else { palette.bad }, self.verdict);
        let run = format!("{}, seed {}", counted(self.cases, "case"), self.seed);
        match (&self.counterexample, &self.error) {
            (Some(failure), _) => {
                let place = if failure.cases > 1 {
                    format!(", at case {} of {}", failure.case, failure.cases)
                } else {
                    String::new()
                };
                let place = if self.verdict == Verdict::WrongAnswer { place } else { String::new() };
                writeln!(f, "{verdict}: {}{place} ({run})", failure.reason)?;
                self.failure(f, failure, palette)?;
            }
            (None, Some(error)) => writeln!(f, "{verdict}: {error} ({run})")?,
            (None, None) => {
                writeln!(f, "{verdict}: no failure found ({run})")?;
                self.covered(f)?;
            }
        }
        if self.kept_going {
            writeln!(f, "passed {} of {}; by rule:", self.passed, self.cases)?;
            for RuleScore { rule, passed, total } in self.rules.iter().filter(|score| score.total > 0) {
                writeln!(f, "    {rule:24} {passed} of {total}")?;
            }
        }
        if self.extended {
            writeln!(
                f,
                "note: these cases go beyond the statement's promises, and take -1 as the answer where nothing wins"
            )?;
        }
        Ok(())
    }

    fn failure(&self, f: &mut Formatter<'_>, failure: &Counterexample, palette: Palette) -> fmt::Result {
        excerpt(f, "input:", &failure.input)?;
        failure.files(f)?;
        if self.flaky {
            writeln!(f, "flaky: this output was seen, but the same file does not always fail in this way")?;
            if self.ran_in_parallel {
                writeln!(
                    f,
                    "note: copies of the solver ran at once; if they share a file or other state, use --jobs 1"
                )?;
            }
        } else if failure.cases > 1 && self.error.is_none() {
            writeln!(
                f,
                "note: shrinking found no single case that fails; look at what one case leaves behind for the next"
            )?;
        }
        for diagnosis in &self.diagnosis {
            writeln!(f, "{} {}", painted(palette.heading, "diagnosis:"), diagnosis.text)?;
        }
        if self.diagnosis.is_empty() && !self.probes.is_empty() {
            writeln!(
                f,
                "{} no known misreading explains all of its answers",
                painted(palette.heading, "diagnosis:")
            )?;
            self.probed(f, failure)?;
        } else if self.diagnosis.is_empty() && self.verdict == Verdict::WrongAnswer && !self.flaky {
            writeln!(f, "diagnosis: none, since the probes could not be finished")?;
        }
        let which = if failure.cases > 1 { format!(" for case {}", failure.case) } else { String::new() };
        writeln!(f, "optimal play{which}:")?;
        let play = &failure.optimal_play;
        let trace = Trace::new(play, palette).brief((DRAWN_ROWS / play.size().rows).max(3));
        trace.to_string().lines().try_for_each(|line| writeln!(f, "    {line}"))?;
        self.error.iter().try_for_each(|error| writeln!(f, "stopped early: {error}"))
    }

    /// The rules whose probes failed, worst first, unless the rules are plainly not the cause.
    fn probed(&self, f: &mut Formatter<'_>, failure: &Counterexample) -> fmt::Result {
        let (passed, mut failed): (Vec<_>, Vec<_>) =
            self.probes.iter().partition(|score| score.passed == score.total);
        if self.probes.iter().all(|score| score.passed == 0) {
            return writeln!(f, "    it fails the probes for every rule, so look at how it reads and prints");
        }
        if failed.is_empty() {
            writeln!(
                f,
                "    it is right on every small probe, so look at sizes, limits and what is rare in this input"
            )?;
        } else if failure.cases > 1 {
            writeln!(f, "    the probes share files too, so what is left over may be what fails them")?;
        }
        failed.sort_by_key(|score| 1000 * score.passed / score.total);
        for RuleScore { rule, passed, total } in failed {
            writeln!(f, "    fails {rule}: {passed} of {total} probes right")?;
        }
        passed.chunks(5).try_for_each(|line| {
            writeln!(f, "    passes {}", joined(line.iter().map(|score| score.rule), ", "))
        })
    }

    fn covered(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (coverage, missed) =
            (&self.coverage, Vec::from_iter(self.rules.iter().filter(|score| score.total == 0)));
        write!(f, "rules exercised: {} of {}", self.rules.len() - missed.len(), self.rules.len())?;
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
            writeln!(
                f,
                "warning: that is more than the statement allows; --contest-limits makes it a failure"
            )?;
        }
        if let Some(Split { verdict, cases }) = &coverage.split {
            writeln!(
                f,
                "warning: a file of {cases} cases gave {verdict}, though no few of them did; smaller files were sent after it"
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
}
