//! Starts, watches and kills a solver's process on Windows, using a job object, and puts the exception codes of crashes
//! into words. It also handles Ctrl-C, and quotes words for `cmd`.

use super::job::{self, Job};
use super::{Ended, Usage, plain};
use crate::grading::EXITED;
use crate::programs::TICK;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::os::windows::io::OwnedHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// Whether a name without a folder can start a program in the working folder.
pub const STARTS_PROGRAMS_HERE: bool = true;
/// Whether the size of the stack has to be given to the linker.
pub const LINKS_STACK_SIZE: bool = true;
/// A program that gets no CPU time for longer than this is taken to be asleep.
const LONGEST_WAIT_FOR_A_CORE: Duration = Duration::from_millis(500);

/// The exit codes of a process that Windows has ended.
const EXCEPTIONS: [(u32, &str); 11] = [
    (0x8000_0003, "a breakpoint"),
    (0xC000_0005, "an access violation"),
    (0xC000_0017, "a lack of memory"),
    (0xC000_001D, "an illegal instruction"),
    (0xC000_0094, "a division by zero"),
    (0xC000_0095, "an integer overflow"),
    (0xC000_00FD, "a stack overflow"),
    (0xC000_0135, "a missing DLL"),
    (0xC000_0374, "a damaged heap"),
    (0xC000_0409, "an abort, or an overrun of a buffer on the stack"),
    (0xE06D_7363, "a C++ exception that nothing caught"),
];

/// A flag that Ctrl-C sets, so that work can be wound up. A second Ctrl-C ends the program at once.
pub fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    /// An event that is not handled ends the program.
    extern "system" fn handle(event: u32) -> i32 {
        i32::from(matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) && !FLAG.swap(true, Relaxed))
    }
    job::on_console_event(handle).map(|()| FLAG.clone())
}

/// Quotes a word so that it can be pasted into `cmd`. That also works in PowerShell, unless the word has a dollar sign,
/// a backtick, a double quote, or two of `%`.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    if let Some(plain) = plain(word.as_ref(), "_-./\\:+") {
        return plain.into();
    }
    let (mut text, mut backslashes) = (String::from('"'), 0);
    let word = crate::base::printable(word.as_ref().as_encoded_bytes());
    let may_name_a_variable = word.matches('%').count() > 1;
    for letter in word.chars() {
        match letter {
            // Backslashes count double before a quote, and `%` can be escaped only outside quotes.
            '"' => text += &format!("{}\"\"", "\\".repeat(backslashes)),
            '%' if may_name_a_variable => text += &format!("{}\"^%\"", "\\".repeat(backslashes)),
            _ => text.push(letter),
        }
        backslashes = if letter == '\\' { backslashes + 1 } else { 0 };
    }
    text + &"\\".repeat(backslashes) + "\""
}

/// On Windows, a campaign's stored state uses the same quoting.
pub use quoted as quoted_for_storing;

/// The file that would be started for this path.
pub fn executable(path: &Path) -> Option<PathBuf> {
    let is_program =
        |it: &OsStr| ["exe", "com", "bat", "cmd"].iter().any(|known| it.eq_ignore_ascii_case(known));
    let path =
        if path.extension().is_some_and(is_program) { path.into() } else { path.with_added_extension("exe") };
    path.is_file().then_some(path)
}

/// A program's absolute path. The other programs of its package are in the same folder.
pub fn installed_at(program: &Path) -> io::Result<PathBuf> {
    std::path::absolute(program)
}

pub fn is_no_program(error: &io::Error) -> bool {
    matches!(
        error.raw_os_error().map(i32::cast_unsigned),
        Some(ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH)
    )
}

/// A command that starts gridjudge again. It gets its own process group, so that Ctrl-C cannot kill it before it has
/// cleaned up.
pub fn second_self() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    Ok(command)
}

/// Describes how a program ended, or returns `None` if it exited with status 0.
pub fn crash(status: ExitStatus) -> Option<String> {
    let code = status.code().filter(|&code| code != 0)?;
    Some(match EXCEPTIONS.iter().find(|(known, _)| *known == code.cast_unsigned()) {
        Some((_, words)) => format!("was ended by {words} (exception {code:#X})"),
        None if code < -0xFFFF => format!("was ended by exception {code:#X}"),
        None => format!("{EXITED} {code}"),
    })
}

pub fn is_bad_access(status: ExitStatus) -> bool {
    matches!(status.code().map(i32::cast_unsigned), Some(0xC000_0005 | 0xC000_00FD))
}

/// The state that lets this process, a supervisor, run programs one at a time.
pub struct Host(Job);

impl Host {
    pub fn new() -> io::Result<Host> {
        Job::around_this_process().map(Host)
    }

    /// Does nothing, since on Windows a program's stack size is fixed when it is linked.
    pub fn grant_stack(&self, _wanted: Option<u64>) -> Option<u64> {
        None
    }

    /// Starts the command. Each of its two piped outputs is collected until it is longer than `most_kept` bytes.
    pub fn start(&self, mut command: Command, most_kept: u64) -> io::Result<Running<'_>> {
        let (job, printed) = (&self.0, Arc::default());
        let (cpu_before, mut child) = (job.cpu_of_others(), command.spawn()?);
        let readers = [
            keep(child.stdout.take(), most_kept, &printed)?,
            keep(child.stderr.take(), most_kept, &printed)?,
        ];
        Ok(Running {
            job,
            child,
            readers,
            printed,
            members: HashMap::new(),
            cpu_before,
            cpu_seen: (Duration::ZERO, Instant::now()),
        })
    }
}

/// Reads a pipe on a thread, since Windows cannot wait for several at once.
fn keep(
    pipe: Option<impl Read + Send + 'static>,
    most_kept: u64,
    printed: &Arc<AtomicU64>,
) -> io::Result<JoinHandle<Vec<u8>>> {
    let (mut pipe, printed) = (pipe.ok_or(io::ErrorKind::NotConnected)?, printed.clone());
    std::thread::Builder::new().spawn(move || {
        let (mut kept, mut piece) = (Vec::new(), vec![0; 1 << 16]);
        while let Ok(length @ 1..) = pipe.read(&mut piece) {
            if kept.len() as u64 <= most_kept {
                kept.extend_from_slice(&piece[..length]);
                printed.fetch_add(length as u64, Relaxed);
            }
        }
        kept
    })
}

pub struct Running<'a> {
    job: &'a Job,
    child: Child,
    readers: [JoinHandle<Vec<u8>>; 2],
    printed: Arc<AtomicU64>,
    /// Every process of this run that has been seen. Behind a launcher such as `py`, the solver is one of them.
    members: HashMap<u32, OwnedHandle>,
    cpu_before: Duration,
    /// The most CPU time that has been seen, and when it last grew.
    cpu_seen: (Duration, Instant),
}

impl Running<'_> {
    /// Waits for at most a tick, and returns whether the program has ended. Fails if the main process has gone.
    pub fn wait_a_little(&mut self) -> io::Result<bool> {
        if job::is_broken(&io::stdin()) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.meet_members();
        Ok(job::ends_within(&self.child, TICK))
    }

    fn meet_members(&mut self) {
        for id in self.job.members() {
            if !self.members.contains_key(&id) {
                self.members.extend(self.job.open(id).map(|process| (id, process)));
            }
        }
    }

    pub fn printed(&self) -> u64 {
        self.printed.load(Relaxed)
    }

    pub fn look(&mut self) -> Usage {
        // Wine reports 0 here, and for a child it reports the caller's own time. So under Wine, only wall time counts.
        let cpu = self.job.cpu_of_others().saturating_sub(self.cpu_before);
        let memory = self.members.values().map(job::peak_memory).fold(job::peak_memory(&self.child), u64::max);
        // Windows does not say who waits for a core, so a program that recently got CPU time is taken to want more.
        if cpu > self.cpu_seen.0 {
            self.cpu_seen = (cpu, Instant::now());
        }
        let wants_a_core = self.cpu_seen.1.elapsed() < LONGEST_WAIT_FOR_A_CORE;
        Usage { cpu, memory, wants_a_core, ..Usage::default() }
    }

    /// Windows has no Ctrl-Z.
    pub fn pause_with_campaign(&self) {}

    /// Ends the program and all that it has started.
    pub fn end(mut self) -> io::Result<Ended> {
        let used = self.look();
        loop {
            let members = self.job.members().into_iter().filter_map(|id| self.job.open(id));
            let living: Vec<_> = members.filter(|it| !job::ends_within(it, Duration::ZERO)).collect();
            if living.is_empty() {
                break;
            }
            living.iter().for_each(job::kill);
            job::ends_within(&living[0], TICK);
        }
        let status = self.child.wait()?;
        let [output, errors] = self.readers.map(|reader| reader.join().unwrap_or_default());
        Ok(Ended { status, used, output, errors })
    }
}
