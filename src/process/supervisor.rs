//! The supervisor's side: runs the solver once for each request, and measures it.

use super::family::{self, Usage};
use super::{Reply, Request, STOP_SIGNALS, TICK, receive, send};
use crate::base::printable;
use crate::run::{Ending, Limits, Run};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit, waitid,
};
use signal_hook::low_level::{pipe, signal_name};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use wait4::Wait4;

/// So much of the end of standard error is kept.
const ERROR_TAIL: usize = 2048;
/// The time between two looks at the solver's CPU time and memory.
const CHECKS: Duration = Duration::from_millis(50);

struct Supervisor<'a> {
    command: &'a [OsString],
    /// The solver's standard input. A file, so that nothing hangs on whether it is read.
    input: File,
    /// Readable once a child has ended, and once we are told to stop.
    child_ended: UnixStream,
    stopped: UnixStream,
}

pub fn supervise(command: &[OsString]) -> ExitCode {
    match Supervisor::new(command) {
        Ok(mut supervisor) => while supervisor.serve().is_ok() {},
        Err(error) => {
            _ = send(&mut io::stdout(), &Reply::Err(format!("cannot prepare to run the solver: {error}")))
        }
    }
    ExitCode::SUCCESS
}

/// One of the solver's output pipes.
struct Stream {
    /// `None` once it has ended.
    pipe: Option<File>,
    kept: Vec<u8>,
    total: u64,
}

impl Stream {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Stream> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Stream { pipe, kept: Vec::new(), total: 0 })
    }

    /// Takes what is there now, up to a little more than any pipe holds, and keeps the last `keep` bytes.
    fn drain(&mut self, keep: usize) {
        let (Some(pipe), before) = (&self.pipe, self.kept.len()) else { return };
        let has_ended = pipe.take(2 << 20).read_to_end(&mut self.kept).is_ok_and(|read| read < 2 << 20);
        self.total += (self.kept.len() - before) as u64;
        self.kept.drain(..self.kept.len().saturating_sub(keep));
        self.pipe.take_if(|_| has_ended);
    }
}

impl<'a> Supervisor<'a> {
    fn new(command: &'a [OsString]) -> io::Result<Self> {
        let ((child_ended, on_child), (stopped, on_stop)) = (UnixStream::pair()?, UnixStream::pair()?);
        child_ended.set_nonblocking(true)?;
        pipe::register(signal_hook::consts::SIGCHLD, on_child)?;
        for signal in STOP_SIGNALS {
            pipe::register(signal, on_stop.try_clone()?)?;
        }
        family::adopt_orphans()?;
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        Ok(Supervisor { command, input: tempfile::tempfile()?, child_ended, stopped })
    }

    fn serve(&mut self) -> io::Result<()> {
        let (input, limits): Request = receive(&mut io::stdin())?;
        let reply: Reply = match self.start(&input, limits) {
            Ok(child) => Ok(self.finish(child, limits)?),
            Err(error) => Err(self.cannot_start(&error)),
        };
        send(&mut io::stdout(), &reply)
    }

    fn cannot_start(&self, error: &io::Error) -> String {
        let program = self.command.first().map_or(&[][..], |program| program.as_encoded_bytes());
        let is_here = self.command.first().is_some_and(|program| std::path::Path::new(program).is_file());
        let hint = match error.kind() {
            io::ErrorKind::NotFound if is_here && !program.contains(&b'/') => {
                "; a program in this folder needs ./ before its name, and source code has to be compiled first"
            }
            io::ErrorKind::NotFound if is_here => {
                "; the file is there, so look at the interpreter on its first line"
            }
            io::ErrorKind::NotFound if program.contains(&b' ') => {
                "; give the command and its arguments as separate words"
            }
            io::ErrorKind::PermissionDenied => {
                "; it is not an executable file, so compile it, or name its interpreter first"
            }
            _ => "",
        };
        format!("cannot start `{}`: {error}{hint}", printable(program))
    }

    fn start(&mut self, input: &str, limits: Limits) -> io::Result<Child> {
        self.input.rewind()?;
        self.input.write_all(input.as_bytes())?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()?;
        // Judges let the stack take all of the memory. A system that refuses keeps its own limit.
        let maximum = getrlimit(Resource::Stack).maximum;
        let _ = setrlimit(
            Resource::Stack,
            Rlimit {
                current: Some(limits.memory.clamp(256 << 20, 2 << 30).min(maximum.unwrap_or(u64::MAX))),
                maximum,
            },
        );
        let (program, arguments) = self.command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(self.input.try_clone()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()
    }

    /// Waits for the solver, not for its pipes, which something that it left running may hold.
    fn finish(&mut self, mut child: Child, limits: Limits) -> io::Result<Run> {
        let (leader, started) = (Pid::from_child(&child), Instant::now());
        let watched = Stream::new(child.stdout.take()).and_then(|output| {
            let mut streams = [output, Stream::new(child.stderr.take())?];
            Ok((self.watch(leader, &mut streams, limits, started)?, streams))
        });
        let wall = started.elapsed();
        // The leader has not been reaped yet, so its number cannot have passed to another group.
        let _ = (kill_process_group(leader, Signal::KILL), child.kill());
        let reaped = child.wait4();
        family::end_all();
        let (((ending, seen), [mut output, mut errors]), reaped) = (watched?, reaped?);
        output.drain(usize::MAX);
        errors.drain(ERROR_TAIL);
        let used = Usage {
            cpu: seen.cpu.max(reaped.rusage.utime + reaped.rusage.stime),
            memory: seen.memory.max(reaped.rusage.maxrss),
        };
        let ending = ending.or(passed(limits, used, output.total + errors.total)).unwrap_or(
            match reaped.status.signal() {
                Some(signal) => Ending::Crashed(format!(
                    "was killed by {}",
                    signal_name(signal).map_or(format!("signal {signal}"), String::from)
                )),
                None if reaped.status.success() => Ending::Finished,
                None => Ending::Crashed(format!(
                    "exited with status {}",
                    reaped.status.code().unwrap_or_default()
                )),
            },
        );
        Ok(Run {
            ending,
            output: output.kept,
            errors: errors.kept,
            cpu: used.cpu,
            wall,
            memory: Some(used.memory),
            ..Run::default()
        })
    }

    /// Returns when the leader has ended, or with the limit that it has passed.
    fn watch(
        &mut self,
        leader: Pid,
        streams: &mut [Stream; 2],
        limits: Limits,
        started: Instant,
    ) -> io::Result<(Option<Ending>, Usage)> {
        let (mut seen, mut checked, requests) = (Usage::default(), started, io::stdin());
        loop {
            let pipes = streams.iter().filter_map(|stream| Some(stream.pipe.as_ref()?.as_fd()));
            let sources =
                [requests.as_fd(), self.stopped.as_fd(), self.child_ended.as_fd()].into_iter().chain(pipes);
            let mut sources: Vec<_> =
                sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
            rustix::io::retry_on_intr(|| poll(&mut sources, Some(&TICK)))?;
            // No request comes during a run, so anything there means that the campaign has gone.
            if sources[..2].iter().any(|source| !source.revents().is_empty()) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let _ = self.child_ended.read(&mut [0; 256]);
            if waitid(
                WaitId::Pid(leader),
                WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
            )?
            .is_some()
            {
                return Ok((None, seen));
            }
            streams[0].drain(usize::MAX);
            streams[1].drain(ERROR_TAIL);
            if checked.elapsed() >= CHECKS {
                let now = family::usage();
                (seen, checked) = (
                    Usage { cpu: seen.cpu.max(now.cpu), memory: seen.memory.max(now.memory) },
                    Instant::now(),
                );
            }
            let ending = passed(limits, seen, streams[0].total + streams[1].total);
            let ending = ending.or((started.elapsed() > limits.wall).then_some(Ending::OutOfWallTime));
            if ending.is_some() {
                return Ok((ending, seen));
            }
        }
    }
}

fn passed(limits: Limits, used: Usage, output: u64) -> Option<Ending> {
    let checks = [
        (output > limits.output, Ending::TooMuchOutput),
        (used.memory > limits.memory, Ending::OutOfMemory),
        (used.cpu > limits.cpu, Ending::OutOfCpuTime),
    ];
    checks.into_iter().find_map(|(is_passed, ending)| is_passed.then_some(ending))
}
