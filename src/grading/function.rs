//! A solver that is a Rust function.

use super::{Ending, Limits, Run, Solver, Stop};
use crate::base::printable;
use std::cell::RefCell;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Instant;
use std::{fs, thread};

/// What a program gets, and then less for a system that refuses it. Unused stack costs no memory.
const STACKS: [usize; 2] = [1 << 30, 64 << 20];

thread_local! {
    /// `Some` on a thread that runs a solver, and there it holds the place of the last panic.
    static PANIC_PLACE: RefCell<Option<Option<String>>> = const { RefCell::new(None) };
}

pub struct Function<'a, F> {
    pub solve: F,
    /// Where each input lies while the function runs on it.
    pub running_inputs: Option<&'a Path>,
}

impl<F: Fn(&str) -> String + Sync> Solver for Function<'_, F> {
    fn run(&self, input: &str, _: Limits) -> Result<Run, Stop> {
        let cannot = |what: &str, error: io::Error| Stop::CannotRun(format!("cannot {what}: {error}"));
        let kept = self.running_inputs.map(|folder| keep(input, folder)).transpose();
        let kept = kept.map_err(|error| cannot("keep the running input", error))?;
        quieten_solver_panics();
        let run = thread::scope(|scope| {
            let spawn =
                |stack| thread::Builder::new().stack_size(stack).spawn_scoped(scope, || self.call(input));
            spawn(STACKS[0])
                .or_else(|_| spawn(STACKS[1]))
                .map(|thread| thread.join().expect("panics are caught"))
        });
        kept.into_iter().for_each(|path| _ = fs::remove_file(path));
        run.map_err(|error| cannot("start a thread for the solver", error))
    }

    fn can_be_stopped(&self) -> bool {
        false
    }
}

impl<F: Fn(&str) -> String> Function<'_, F> {
    fn call(&self, input: &str) -> Run {
        PANIC_PLACE.set(Some(None));
        let started = Instant::now();
        let result = panic::catch_unwind(AssertUnwindSafe(|| (self.solve)(input)));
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

/// Shrinking makes a solver panic again and again. The report tells of it once, so the hook only notes the place.
/// Any other thread's panic goes to the hook that was there before.
fn quieten_solver_panics() {
    static HOOKED: Once = Once::new();
    // The hook cannot be changed during a panic, which is when a destructor may call us.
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

/// Writes the input under the first free name, so that one which an earlier run left is not lost.
fn keep(input: &str, folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("running-{number}.in"));
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created?.write_all(input.as_bytes()).map(|()| path),
        }
    }
}
