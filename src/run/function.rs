//! A solver that is a Rust function.

use super::{Ending, Limits, Run, Solver, Stop};
use crate::base::printable;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

pub struct Function<F>(pub F);

impl<F: Fn(&str) -> String + Sync> Solver for Function<F> {
    fn can_be_stopped(&self) -> bool {
        false
    }

    fn run(&self, input: &str, _: Limits) -> Result<Run, Stop> {
        let started = Instant::now();
        let (ending, output) = match catch_unwind(AssertUnwindSafe(|| self.0(input))) {
            Ok(output) => (Ending::Finished, output.into()),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                (
                    Ending::Crashed(format!("panicked: {}", printable(message.unwrap_or("no message")))),
                    Vec::new(),
                )
            }
        };
        Ok(Run { ending, output, cpu: started.elapsed(), wall: started.elapsed(), ..Run::default() })
    }
}
