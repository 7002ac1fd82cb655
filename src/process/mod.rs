//! A solver that is a program.
//!
//! Each job runs the solver through a *supervisor*: a second, small gridjudge process. A child inherits its
//! parent's peak memory, so measuring from the campaign's process would blame the solver for ours. And the
//! supervisor outlives the campaign, however that ends, for long enough to end the solver.

mod family;
mod supervisor;

use crate::run::{Limits, Run, Solver, Stop};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

/// The first argument that makes gridjudge a supervisor.
const SUPERVISE: &str = "__supervise";
/// SIGHUP is left alone, so that `nohup` works.
pub const STOP_SIGNALS: [i32; 2] = [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM];
/// How often a waiting process looks around.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 25_000_000 };
/// A supervisor that has held more bytes than this is replaced, since its peak memory has grown.
const MOST_HELD: usize = 1 << 20;

/// Acts as a supervisor, if this process was started as one.
pub fn intercept(arguments: &[OsString]) -> Option<std::process::ExitCode> {
    let [_, first, command @ ..] = arguments else { return None };
    (first == SUPERVISE).then(|| supervisor::supervise(command))
}

type Request = (String, Limits);
/// The run, or why the solver could not be started.
type Reply = Result<Run, String>;

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&[&(bytes.len() as u64).to_le_bytes()[..], &bytes].concat())?;
    pipe.flush()
}

fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    pipe.read_exact(&mut length)?;
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

struct Supervisor(Child);

/// Waiting closes its input, on which it ends the solver and then itself.
impl Drop for Supervisor {
    fn drop(&mut self) {
        drop(self.0.stdout.take());
        let _ = self.0.wait();
    }
}

pub struct Program<'a> {
    command: &'a [OsString],
    interrupted: &'a AtomicBool,
    idle: Mutex<Vec<Supervisor>>,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], interrupted: &'a AtomicBool) -> Self {
        Program { command, interrupted, idle: Mutex::default() }
    }

    fn supervisor(&self) -> io::Result<Supervisor> {
        if let Some(idle) = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(idle);
        }
        // In a group of its own, the terminal's Ctrl-C does not reach it before it has cleaned up.
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(SUPERVISE)
            .args(self.command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .process_group(0);
        command.spawn().map(Supervisor)
    }

    /// `None` if interrupted.
    fn exchange(&self, input: &str, limits: Limits) -> io::Result<Option<Reply>> {
        let mut supervisor = self.supervisor()?;
        let (requests, replies) =
            supervisor.0.stdin.as_mut().zip(supervisor.0.stdout.as_mut()).expect("both are piped");
        send(requests, &(input, limits))?;
        while !matches!(poll(&mut [PollFd::new(replies, PollFlags::IN)], Some(&TICK)), Ok(1)) {
            if self.interrupted.load(Relaxed) {
                return Ok(None);
            }
        }
        let reply: Reply = receive(replies)?;
        if reply.as_ref().is_ok_and(|run| input.len() + run.output.len() <= MOST_HELD) {
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(supervisor);
        }
        Ok(Some(reply))
    }
}

impl Solver for Program<'_> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        if self.interrupted.load(Relaxed) {
            return Err(Stop::Interrupted);
        }
        match self.exchange(input, limits) {
            Ok(Some(reply)) => reply.map_err(Stop::CannotRun),
            Err(error) if !self.interrupted.load(Relaxed) => {
                Err(Stop::CannotRun(format!("the process that runs the solver failed: {error}")))
            }
            _ => Err(Stop::Interrupted),
        }
    }
}
