//! Runs a Rust function as a solver, for users of the library. Each call gets its own thread with a large stack, and a
//! panic is caught and reported as a crash.

use super::{Ending, Limits, Run, Solver, Stop};
use crate::base::printable;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;
use std::time::Instant;

/// The stack sizes to try: what a solver program gets, and then a smaller one in case the system refuses. Unused stack
/// costs no memory.
const STACKS: [usize; 2] = [1 << 30, 64 << 20];

thread_local! {
    /// `Some` only on a thread that runs a solver, where it holds the source line of the last panic.
    static PANIC_PLACE: RefCell<Option<Option<String>>> = const { RefCell::new(None) };
}

/// A function that takes the text of an input file, and returns the text of the output.
pub struct Function<F>(pub F);

impl<F: Fn(&str) -> String + Sync> Solver for Function<F> {
    fn run(&self, input: &str, _: Limits) -> Result<Run, Stop> {
        quieten_solver_panics();
        let run = thread::scope(|scope| {
            let spawn =
                |stack| thread::Builder::new().stack_size(stack).spawn_scoped(scope, || self.call(input));
            spawn(STACKS[0])
                .or_else(|_| spawn(STACKS[1]))
                .map(|thread| thread.join().expect("panics are caught"))
        });
        run.map_err(|error| Stop::CannotRun(format!("cannot start a thread for the solver: {error}")))
    }

    fn can_be_stopped(&self) -> bool {
        false
    }
}

impl<F: Fn(&str) -> String> Function<F> {
    fn call(&self, input: &str) -> Run {
        PANIC_PLACE.set(Some(None));
        let started = Instant::now();
        let result = panic::catch_unwind(AssertUnwindSafe(|| self.0(input)));
        let run = Run { cpu: started.elapsed(), wall: started.elapsed(), ..Run::default() };
        let panic = match result {
            Ok(output) => return Run { output: output.into(), ..run },
            Err(panic) => panic,
        };
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let ending = Ending::Crashed(format!("panicked: {}", printable(message.unwrap_or("no message"))));
        Run { ending, place: PANIC_PLACE.take().flatten(), ..run }
    }
}

/// Installs a panic hook that prints nothing for a solver's panic, and only notes its source line. Shrinking makes a
/// solver panic many times, and the report tells of it once. Other threads' panics go to the previous hook.
fn quieten_solver_panics() {
    static HOOKED: Once = Once::new();
    // The hook cannot be changed during a panic, and a destructor may call this function during one.
    if thread::panicking() {
        return;
    }
    HOOKED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let place = info.location().map(|at| format!("{}:{}", printable(at.file()), at.line()));
            let noted = PANIC_PLACE.try_with(|slot| slot.borrow_mut().as_mut().map(|slot| *slot = place));
            if !matches!(noted, Ok(Some(()))) {
                earlier(info);
            }
        }));
    });
}
