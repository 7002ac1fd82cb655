//! Starts, watches and kills a solver's process on Unix, using process groups, resource limits and signals. It also
//! handles Ctrl-C, and quotes words for a Unix shell.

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

/// Whether a name without a folder can start a program in the working folder.
pub const STARTS_PROGRAMS_HERE: bool = false;
/// Whether the size of the stack has to be given to the linker.
pub const LINKS_STACK_SIZE: bool = false;
/// The punctuation that needs no quoting in any shell.
const PLAIN_MARKS: &str = "_-./,:+";
/// The signals that ask gridjudge to stop. SIGHUP is left out, so that `nohup` works.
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

/// Quotes a word so that it can be pasted into a shell.
///
/// Single quotes work in any shell. Only characters that must not be sent to a terminal, such as a line end, need
/// bash's `$'...'`.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let is_visible = |letter: char| {
        // `escape_debug` escapes a combining accent only at the start of a text, so a letter is put before it.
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

/// Quotes a word for a campaign's stored state. State files are found by this spelling, so it must never change.
pub fn quoted_for_storing(word: impl AsRef<OsStr>) -> String {
    let escaped = || crate::base::printable(shell_quote::Bash::quote_vec(word.as_ref()));
    plain(word.as_ref(), PLAIN_MARKS).map_or_else(escaped, String::from)
}

/// The file that would be started for this path.
pub fn executable(path: &Path) -> Option<PathBuf> {
    path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0).then(|| path.into())
}

/// A program's real path, with links followed. The other programs of its package are in the same folder.
pub fn installed_at(program: &Path) -> io::Result<PathBuf> {
    program.canonicalize()
}

pub fn is_no_program(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::NOEXEC)
}

/// A command that starts gridjudge again. It gets its own process group, so that Ctrl-C cannot kill it before it has
/// cleaned up.
pub fn second_self() -> io::Result<Command> {
    // `/proc/self/exe` leads to the running program even after its file has been replaced.
    let (link, path) = (Path::new("/proc/self/exe"), std::env::current_exe()?);
    let mut command = Command::new(if link.exists() { link } else { &path });
    command.arg0(path).process_group(0);
    Ok(command)
}

/// Describes how a program ended, or returns `None` if it exited with status 0.
pub fn crash(status: ExitStatus) -> Option<String> {
    match status.signal() {
        Some(signal) => Some(format!(
            "was killed by {}",
            signal_name(signal).map_or(format!("signal {signal}"), String::from)
        )),
        None => status.code().filter(|&code| code != 0).map(|code| format!("{EXITED} {code}")),
    }
}

/// Whether a bad memory access killed the program. A shell around it reports the signal's number plus 128.
pub fn is_bad_access(status: ExitStatus) -> bool {
    matches!(status.signal().or(status.code().map(|code| code - 128)), Some(SIGSEGV | SIGBUS))
}

/// The state that lets this process, a supervisor, run programs one at a time.
pub struct Host {
    /// This becomes readable when a child has ended, and `stopped` does when we are told to stop.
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
        // A limit of one byte allows no core file, and unlike 0 it also stops Linux from piping one to a crash
        // reporter.
        let core = Some(getrlimit(Resource::Core).maximum.unwrap_or(1).min(1));
        setrlimit(Resource::Core, Rlimit { current: core, maximum: core })?;
        Ok(Host { child_ended, stopped, usual_stack: getrlimit(Resource::Stack) })
    }

    /// Sets the stack limit for the next program, and returns the number of bytes that it will really get.
    pub fn grant_stack(&self, wanted: Option<u64>) -> Option<u64> {
        let Rlimit { current: usual, maximum } = self.usual_stack;
        // Each thread reserves as much stack as the main one, so under a limit on address space it gets only a share.
        let space = [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min();
        let share = space.map(|space| (space / 32).max(usual.unwrap_or(0)));
        let current = wanted.map(|wanted| share.into_iter().chain(maximum).fold(wanted, u64::min)).or(usual);
        setrlimit(Resource::Stack, Rlimit { current, maximum }).map_or(usual, |()| current)
    }

    /// Starts the command. Each of its two piped outputs is collected until it is longer than `most_kept` bytes.
    pub fn start(&self, mut command: Command, most_kept: u64) -> io::Result<Running<'_>> {
        let mut child = command.process_group(0).spawn()?;
        let streams = [Stream::new(child.stdout.take())?, Stream::new(child.stderr.take())?];
        Ok(Running { host: self, child, streams, most_kept })
    }
}

/// One of the program's output pipes.
struct Stream {
    /// `None` once the pipe has been closed.
    pipe: Option<File>,
    kept: Vec<u8>,
}

impl Stream {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Stream> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Stream { pipe, kept: Vec::new() })
    }

    /// Reads what is in the pipe, up to a little more than any pipe holds, without waiting.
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
    /// Waits for at most a tick, and returns whether the program has ended. Fails if the main process has gone, or if
    /// we are told to stop.
    pub fn wait_a_little(&mut self) -> io::Result<bool> {
        let requests = io::stdin();
        let pipes = self.streams.iter().filter_map(|stream| Some(stream.pipe.as_ref()?.as_fd()));
        let sources = [requests.as_fd(), self.host.stopped.as_fd(), self.host.child_ended.as_fd()];
        let mut sources: Vec<_> =
            sources.into_iter().chain(pipes).map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)).collect();
        let tick = Timespec::try_from(TICK).ok();
        rustix::io::retry_on_intr(|| poll(&mut sources, tick.as_ref()))?;
        // No request comes during a run, so any event on standard input means that the main process has gone.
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

    /// If the main process is suspended, suspends the program too, and returns when both continue.
    pub fn pause_with_campaign(&self) {
        family::pause_with_parent();
    }

    /// Ends the program and all that it has started.
    pub fn end(mut self) -> io::Result<Ended> {
        // The group's leader has not been reaped yet, so its id cannot have been reused by another group.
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
