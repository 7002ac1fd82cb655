//! Runs a solver or a compiler by handing it to a *supervisor*, a small helper process that enforces the limits and
//! measures the run. This file is the main process's side: it keeps a pool of supervisors, sends requests and waits for
//! replies.

use super::wire::{Launch, Reply, Request, receive, send};
use super::{SUPERVISE, TICK, platform};
use crate::grading::{Limits, Run, Stop};
use std::io;
use std::process::{Child, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};

/// A supervisor that has held more output than this is replaced. Its peak memory has grown, and solvers would inherit
/// it.
const MOST_HELD: usize = 1 << 20;

/// A running supervisor, and the channel of its replies.
struct Connection {
    process: Child,
    replies: Receiver<Reply>,
}

impl Connection {
    fn start() -> io::Result<Connection> {
        let mut command = platform::second_self()?;
        let mut process = command.arg(SUPERVISE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut pipe, (sender, replies)) = (process.stdout.take().expect("it is piped"), channel());
        let supervisor = Connection { process, replies };
        // A thread does the reading, so that waiting for a reply can be given up on any platform.
        std::thread::Builder::new()
            .spawn(move || while receive(&mut pipe).is_ok_and(|reply| sender.send(reply).is_ok()) {})?;
        Ok(supervisor)
    }
}

/// `wait` closes the supervisor's input, which makes it end the solver and then exit.
impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}

/// Runs programs under limits, from any number of threads.
pub struct Launcher<'a> {
    pub interrupted: &'a AtomicBool,
    idle: Mutex<Vec<Connection>>,
}

impl<'a> Launcher<'a> {
    pub fn new(interrupted: &'a AtomicBool) -> Self {
        Launcher { interrupted, idle: Mutex::default() }
    }

    pub fn run(&self, launch: Launch, input: &str, limits: Limits) -> Result<Run, Stop> {
        if self.interrupted.load(Relaxed) {
            return Err(Stop::Interrupted);
        }
        match self.exchange(&Request { launch, limits, input_length: input.len() as u64 }, input) {
            Ok(reply) => reply.map_err(Stop::CannotRun),
            Err(_) if self.interrupted.load(Relaxed) => Err(Stop::Interrupted),
            Err(error) => Err(Stop::CannotRun(format!("the process that runs the solver failed: {error}"))),
        }
    }

    fn exchange(&self, request: &Request, input: &str) -> io::Result<Reply> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut supervisor = idle.map_or_else(Connection::start, Ok)?;
        // A failure to send is ignored. If the supervisor has gone, its last reply says more than a broken pipe does.
        let _ = send(supervisor.process.stdin.as_mut().expect("it is piped"), request, input.as_bytes());
        let reply = loop {
            match supervisor.replies.recv_timeout(TICK) {
                Ok(reply) => break reply,
                Err(RecvTimeoutError::Timeout) if !self.interrupted.load(Relaxed) => {}
                Err(_) => return Err(io::Error::other("it ended without a reply")),
            }
        };
        if reply.as_ref().is_ok_and(|run| run.output.len() + run.errors.len() <= MOST_HELD) {
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(supervisor);
        }
        Ok(reply)
    }
}
