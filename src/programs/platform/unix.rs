//! Running a program on Unix: a process group, resource limits and signals.

use super::{Ended, Usage, family, plain};
use crate::grading::EXITED;
use crate::programs::TICK;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit, waitid,
};
use signal_hook::consts::{SIGBUS, SIGCHLD, SIGINT, SIGSEGV, SIGTERM};
use signal_hook::low_level::{pipe, signal_name};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use wait4::Wait4;

/// Whether a bare name means a program in the working folder.
pub const STARTS_PROGRAMS_HERE: bool = false;
/// Whether the size of the stack has to be given to the linker.
pub const LINKS_STACK_SIZE: bool = false;
/// No shell minds these in a word.
const PLAIN_MARKS: &str = "_-./,:+";
/// SIGHUP is left alone, so that `nohup` works.
const STOP_SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

/// A flag that Ctrl-C sets, so that work can be wound up. A second Ctrl-C ends the program at once.
pub fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, flag.clone())?;
    for signal in STOP_SIGNALS {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag)
}

/// A word as it can be pasted into a shell.
///
/// Any shell reads single quotes. Only what a terminal must not be sent, such as a line end, needs bash's `$'...'`.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let is_visible = |letter: char| {
        // After another letter, an accent counts as printable too.
        let is_printable = format!("a{letter}").escape_debug().count() == 2 || "\\'\"".contains(letter);
        is_printable || matches!(letter, '\u{a0}' | '\u{202f}' | '\u{3000}')
    };
    match word.as_ref().to_str() {
        Some(text) if plain(word.as_ref(), PLAIN_MARKS).is_none() && text.chars().all(is_visible) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => quoted_for_storing(word),
    }
}

/// A word as stored campaigns spell it. Their files are found by this spelling, so it never changes.
pub fn quoted_for_storing(word: impl AsRef<OsStr>) -> String {
    let escaped = || crate::base::printable(shell_quote::Bash::quote_vec(word.as_ref()));
    plain(word.as_ref(), PLAIN_MARKS).map_or_else(escaped, String::from)
}

/// The file that would be started for this path.
pub fn executable(path: &Path) -> Option<PathBuf> {
    path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0).then(|| path.into())
}

/// A program's path after all links, beside which its fellow programs are.
pub fn installed_at(program: &Path) -> io::Result<PathBuf> {
    program.canonicalize()
}

pub fn is_no_program(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::NOEXEC)
}

/// This program again, in a group of its own, so that Ctrl-C does not reach it before it has cleaned up.
pub fn second_self() -> io::Result<Command> {
    // That link leads to the running program even after its file has been replaced.
    let (link, path) = (Path::new("/proc/self/exe"), std::env::current_exe()?);
    let mut command = Command::new(if link.exists() { link } else { &path });
    command.arg0(path).process_group(0);
    Ok(command)
}

/// How a program ended, unless it ended well.
pub fn crash(status: ExitStatus) -> Option<String> {
    match status.signal() {
        Some(signal) => Some(format!(
            "was killed by {}",
            signal_name(signal).map_or(format!("signal {signal}"), String::from)
        )),
        None => status.code().filter(|&code| code != 0).map(|code| format!("{EXITED} {code}")),
    }
}

/// A shell around the program reports its signal as 128 more.
pub fn is_bad_access(status: ExitStatus) -> bool {
    matches!(status.signal().or(status.code().map(|code| code - 128)), Some(SIGSEGV | SIGBUS))
}

/// A process that has been made ready to run programs, one at a time.
pub struct Host {
    /// Readable once a child has ended, and once we are told to stop.
    child_ended: UnixStream,
    stopped: UnixStream,
    usual_stack: Rlimit,
}

impl Host {
    pub fn new() -> io::Result<Host> {
        let ((child_ended, on_child), (stopped, on_stop)) = (UnixStream::pair()?, UnixStream::pair()?);
        child_ended.set_nonblocking(true)?;
        pipe::register(SIGCHLD, on_child)?;
        for signal in STOP_SIGNALS {
            pipe::register(signal, on_stop.try_clone()?)?;
        }
        family::adopt_orphans()?;
        // One byte holds no core file, and unlike 0 it also stops Linux from piping one to a crash reporter.
        let core = Some(getrlimit(Resource::Core).maximum.unwrap_or(1).min(1));
        setrlimit(Resource::Core, Rlimit { current: core, maximum: core })?;
        Ok(Host { child_ended, stopped, usual_stack: getrlimit(Resource::Stack) })
    }

    /// Sets the stack of the next program, and gives the bytes that it will get.
    pub fn grant_stack(&self, wanted: Option<u64>) -> Option<u64> {
        let Rlimit { current: usual, maximum } = self.usual_stack;
        // Each thread reserves as much as the main one may take, so limited address space has to be shared out.
        let space = [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min();
        let share = space.map(|space| (space / 32).max(usual.unwrap_or(0)));
        let current = wanted.map(|wanted| share.into_iter().chain(maximum).fold(wanted, u64::min)).or(usual);
        setrlimit(Resource::Stack, Rlimit { current, maximum }).map_or(usual, |()| current)
    }

    /// Each of the command's two piped outputs is kept until it is longer than `most_kept`.
    pub fn start(&self, mut command: Command, most_kept: u64) -> io::Result<Running<'_>> {
        let mut child = command.process_group(0).spawn()?;
        let streams = [Stream::new(child.stdout.take())?, Stream::new(child.stderr.take())?];
        Ok(Running { host: self, child, streams, most_kept })
    }
}

/// One of the program's output pipes.
struct Stream {
    /// `None` once it has ended.
    pipe: Option<File>,
    kept: Vec<u8>,
}

impl Stream {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Stream> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Stream { pipe, kept: Vec::new() })
    }

    /// Takes what is there now, up to a little more than any pipe holds.
    fn drain(&mut self, most_kept: u64) {
        let Some(pipe) = self.pipe.as_ref().filter(|_| self.kept.len() as u64 <= most_kept) else { return };
        let has_ended = pipe.take(2 << 20).read_to_end(&mut self.kept).is_ok_and(|read| read < 2 << 20);
        self.pipe.take_if(|_| has_ended);
    }
}

pub struct Running<'a> {
    host: &'a Host,
    child: Child,
    streams: [Stream; 2],
    most_kept: u64,
}

impl Running<'_> {
    /// Waits for at most a tick, and says whether the program has ended. It is an error if the campaign has.
    pub fn wait_a_little(&mut self) -> io::Result<bool> {
        let requests = io::stdin();
        let pipes = self.streams.iter().filter_map(|stream| Some(stream.pipe.as_ref()?.as_fd()));
        let sources = [requests.as_fd(), self.host.stopped.as_fd(), self.host.child_ended.as_fd()];
        let mut sources: Vec<_> =
            sources.into_iter().chain(pipes).map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)).collect();
        let tick = Timespec::try_from(TICK).ok();
        rustix::io::retry_on_intr(|| poll(&mut sources, tick.as_ref()))?;
        // No request comes during a run, so anything there means that the campaign has gone.
        if sources[..2].iter().any(|source| !source.revents().is_empty()) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let _ = (&self.host.child_ended).read(&mut [0; 256]);
        self.streams.iter_mut().for_each(|stream| stream.drain(self.most_kept));
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.child)), peek)?.is_some())
    }

    pub fn printed(&self) -> u64 {
        self.streams.iter().map(|stream| stream.kept.len() as u64).sum()
    }

    pub fn look(&mut self) -> Usage {
        family::usage()
    }

    /// If the campaign is suspended, so is the program, and this returns when both go on.
    pub fn pause_with_campaign(&self) {
        family::pause_with_parent();
    }

    /// Ends the program and all that it has started.
    pub fn end(mut self) -> io::Result<Ended> {
        // The leader has not been reaped yet, so its number cannot have passed to another group.
        let _ = (kill_process_group(Pid::from_child(&self.child), Signal::KILL), self.child.kill());
        let reaped = self.child.wait4();
        family::end_all();
        let [output, errors] = self.streams.map(|mut stream| {
            stream.drain(self.most_kept);
            stream.kept
        });
        let wait4::ResUse { status, rusage } = reaped?;
        let used = Usage { cpu: rusage.utime + rusage.stime, memory: rusage.maxrss, ..Usage::default() };
        Ok(Ended { status, used, output, errors })
    }
}
