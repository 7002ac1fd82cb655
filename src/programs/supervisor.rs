//! The main loop of a *supervisor*, the small helper process through which gridjudge runs a solver. For each request on
//! its standard input it starts the program, measures its time and memory, kills it if it exceeds a limit, and sends
//! back the result.

use super::clock::FairClock;
use super::command::cannot_start;
use super::platform::{self, Ended, Host, Running, Usage};
use super::wire::{Launch, Reply, Request, receive, send};
use crate::base::printable;
use crate::grading::{Ending, Limits, Run};
use std::fs::{self, File, FileTimes};
use std::io::{self, Read, Seek};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant, SystemTime};
use tempfile::TempDir;

/// The time between two measurements of the solver's CPU time and memory.
const LOOKS: Duration = Duration::from_millis(50);
/// A program that has written this many bytes to a pipe may be blocked until we read them.
const FULL_PIPE: u64 = 32 << 10;
/// The access time that the input file is given before a run. A change shows a read that did not move the offset.
const NEVER_READ: Duration = Duration::from_secs(1_000_000_000);

pub fn supervise() -> ExitCode {
    let Err(error) = Supervisor::new().and_then(|mut supervisor| supervisor.serve());
    let _ = send(&mut io::stdout(), &Reply::Err(format!("cannot run the solver: {error}")), &[]);
    ExitCode::SUCCESS
}

struct Supervisor {
    host: Host,
    /// The solver's standard input. It is a file and not a pipe, so that nothing blocks if the solver does not read it.
    input: File,
    /// The working folder of isolated runs. One that a run has written in is not used again.
    scratch: Option<TempDir>,
}

/// What was seen of a run while it lasted.
#[derive(Default)]
struct Watched {
    exceeded: Option<Ending>,
    peak: Usage,
    clock: FairClock,
}

impl Supervisor {
    fn new() -> io::Result<Self> {
        Ok(Supervisor { host: Host::new()?, input: tempfile::tempfile()?, scratch: None })
    }

    /// Answers requests until the main process has gone.
    fn serve(&mut self) -> io::Result<std::convert::Infallible> {
        loop {
            let request: Request = receive(&mut io::stdin())?;
            self.take_input(request.input_length)?;
            send(&mut io::stdout(), &self.run(&request.launch, request.limits)?, &[])?;
        }
    }

    fn take_input(&mut self, length: u64) -> io::Result<()> {
        self.input.rewind()?;
        if io::copy(&mut io::stdin().take(length), &mut self.input)? < length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.input.set_len(length)?;
        let _ = self.input.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH + NEVER_READ));
        self.input.rewind()
    }

    /// How many bytes of input were read. `None` if the solver mapped the file, or opened it anew as `/dev/stdin`.
    fn input_read(&mut self) -> Option<u64> {
        let offset = self.input.stream_position().ok()?;
        (offset > 0 || self.input.metadata().ok()?.accessed().ok()? == SystemTime::UNIX_EPOCH + NEVER_READ)
            .then_some(offset)
    }

    fn command(&mut self, launch: &Launch) -> io::Result<Command> {
        let (program, arguments) = launch.words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command.args(arguments).envs(launch.variables.iter().cloned());
        command.stdin(self.input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        if launch.is_isolated {
            let scratch = self.scratch.take().map_or_else(|| TempDir::with_prefix("gridjudge-run-"), Ok)?;
            command.current_dir(self.scratch.insert(scratch));
        }
        Ok(command)
    }

    fn run(&mut self, launch: &Launch, limits: Limits) -> io::Result<Reply> {
        let (command, stack) = (self.command(launch)?, self.host.grant_stack(launch.stack));
        let mut running = match self.host.start(command, limits.output) {
            Ok(running) => running,
            Err(error) => return Ok(Err(cannot_start(&launch.words[0], &error))),
        };
        let watched = watch(&mut running, limits);
        let (mut ended, watched) = (running.end()?, watched?);
        let used = watched.peak.most(ended.used);
        let printed = (ended.output.len() + ended.errors.len()) as u64;
        let ending = watched.exceeded.or(exceeded(limits, used, printed));
        let ending = ending.or(platform::crash(ended.status).map(Ending::Crashed)).unwrap_or_default();
        let mut cause = Vec::from_iter(match ending {
            Ending::TooMuchOutput => Some(flooded_stream(&ended, limits).into()),
            Ending::OutOfMemory | Ending::Crashed(_) => stack_trouble(&ended, used, stack, launch.stack),
            _ => None,
        });
        cause.extend(self.file_left().filter(|_| ended.output.is_empty() && ending == Ending::Finished));
        ended.errors.truncate(limits.output.try_into().unwrap_or(usize::MAX));
        Ok(Ok(Run {
            ending,
            output: ended.output,
            errors: ended.errors,
            cpu: used.cpu,
            wall: watched.clock.elapsed,
            memory: Some(used.memory),
            input_read: self.input_read(),
            cause,
            ..Run::default()
        }))
    }

    /// If an isolated run left a file in its folder, removes the folder and returns a sentence that names the file.
    fn file_left(&mut self) -> Option<String> {
        let scratch = self.scratch.take()?;
        let Some(file) = fs::read_dir(&scratch).ok()?.next() else {
            self.scratch = Some(scratch);
            return None;
        };
        let name = printable(file.ok()?.file_name().as_encoded_bytes());
        Some(format!("it made the file {name} and printed nothing: a judge reads only standard output"))
    }
}

/// Watches the program until it ends or exceeds a limit. It does not wait for the program's pipes to close, since a
/// child that is still running may hold them open.
fn watch(running: &mut Running, limits: Limits) -> io::Result<Watched> {
    let (mut watched, mut looked, mut printed) = (Watched::default(), Instant::now(), 0);
    while watched.exceeded.is_none() && !running.wait_a_little()? {
        if looked.elapsed() >= LOOKS {
            let mut now = running.look();
            // A program that has filled a pipe was waiting for us, and we for a core, so the delay is not its fault.
            now.wants_a_core |= running.printed() >= printed + FULL_PIPE;
            printed = running.printed();
            watched.peak = watched.peak.most(now);
            watched.clock.advance(looked.elapsed(), now);
            running.pause_with_campaign();
            looked = Instant::now();
        }
        let is_late = watched.clock.elapsed > limits.wall;
        watched.exceeded =
            exceeded(limits, watched.peak, running.printed()).or(is_late.then_some(Ending::OutOfWallTime));
    }
    watched.clock.advance(looked.elapsed(), Usage::default());
    Ok(watched)
}

fn exceeded(limits: Limits, used: Usage, printed: u64) -> Option<Ending> {
    let checks = [
        (printed > limits.output, Ending::TooMuchOutput),
        (used.memory > limits.memory, Ending::OutOfMemory),
        (used.cpu > limits.cpu, Ending::OutOfCpuTime),
    ];
    checks.into_iter().find_map(|(is_exceeded, ending)| is_exceeded.then_some(ending))
}

fn flooded_stream(ended: &Ended, limits: Limits) -> &'static str {
    match [&ended.output, &ended.errors].map(|stream| stream.len() as u64 > limits.output / 10) {
        [true, true] => "standard output and standard error together exceeded the output limit",
        [true, false] => "standard output exceeded the output limit",
        [false, _] => "standard error exceeded the output limit: debug text counts too",
    }
}

/// A sentence on how the stack caused a crash or too much memory use, if it did. Both stack sizes are in bytes.
fn stack_trouble(ended: &Ended, used: Usage, granted: Option<u64>, wanted: Option<u64>) -> Option<String> {
    let ((granted, wanted), is_bad_access) = (granted.zip(wanted)?, platform::is_bad_access(ended.status));
    let mib = granted >> 20;
    // A stack can fill up between two measurements. The peak memory is then just above the stack's size.
    let peaked_at_its_size = (granted..granted + (16 << 20)).contains(&used.memory);
    if is_bad_access && granted < wanted {
        Some(format!(
            "the stack could not be raised above {mib} MiB (see `ulimit -a`), so deep recursion may crash here and pass on a judge"
        ))
    } else if is_bad_access && (peaked_at_its_size || used.stack > granted / 2) {
        Some(format!("the stack overflowed its {mib} MiB: look for recursion that never ends"))
    } else {
        (used.stack > (used.memory / 2).max(8 << 20)).then(|| {
            format!("the stack had grown to {} MiB: look for recursion that never ends", used.stack >> 20)
        })
    }
}
