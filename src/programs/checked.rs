//! Runs the checked build, and keeps of what it says only what is the solver's fault.

use super::crash::FAILED_A_CHECK;
use super::program::Built;
use crate::grading::{Ending, Limits, Run, Solver, Stop};
use std::sync::Arc;
use std::time::Duration;

/// The time that a sanitizer may need to write its report.
const REPORTING: Duration = Duration::from_secs(2);

pub struct Checked<'a> {
    pub checked: Built<'a>,
    pub plain: Arc<Built<'a>>,
}

impl Solver for Checked<'_> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        let roomy = Limits {
            cpu: limits.cpu + REPORTING,
            wall: limits.wall + REPORTING,
            memory: limits.memory.saturating_mul(2).saturating_add(1 << 30),
            output: limits.output + (1 << 20),
        };
        let mut checked = self.checked.run(input, roomy)?;
        let Ending::Crashed(how) = &checked.ending else { return Ok(checked) };
        let headline = checked.cause.first().map_or("", String::as_str);
        if how == FAILED_A_CHECK && checked.place.is_some() && !headline.contains("stack-overflow") {
            return Ok(checked);
        }
        // The checks may have caused any other crash: they take more stack, can fail to start, and in Rust
        // end the run at an overflow. So the plain build decides.
        let mut plain = self.plain.run(input, limits)?;
        if let Some((_, overflow)) =
            headline.split_once(": attempt to ").filter(|(_, it)| it.ends_with("overflow"))
        {
            let place = checked.place.as_ref().map_or(String::new(), |place| format!("{place}: "));
            checked.warnings.push(format!("{place}attempt to {overflow}"));
        } else if matches!(plain.ending, Ending::Crashed(_) | Ending::OutOfMemory) && checked.place.is_some()
        {
            return Ok(checked);
        }
        plain.warnings = checked.warnings;
        Ok(plain)
    }
}
