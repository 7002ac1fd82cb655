//! Wraps the Windows system calls that the standard library lacks. They put a solver's processes into a *job object*,
//! so that they can be measured and killed together, and they handle Ctrl-C.
//!
//! Safety, for every call here: each handle is borrowed from an owner that outlives the call, or is owned from the
//! moment the system returns it; and each buffer is a local of the type that the call names, passed with its own size.
//! `.ci/windows` runs them all.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::Foundation::{FILETIME, WAIT_OBJECT_0};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, IsProcessInJob, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetProcessTimes, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SYNCHRONIZE,
    PROCESS_TERMINATE, PROCESS_VM_READ, TerminateProcess, WaitForSingleObject,
};

/// The most processes of a job that are listed at a time.
const MOST_LISTED: usize = 1024;

fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    unsafe { HandleOrNull::from_raw_handle(handle) }.try_into().map_err(|_| io::Error::last_os_error())
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Windows counts time in units of 100 ns.
fn duration(units: u64) -> Duration {
    Duration::from_nanos(units * 100)
}

/// A job that holds this process, and so all that it starts. They all end when this process does.
pub struct Job(std::mem::ManuallyDrop<OwnedHandle>);

impl Job {
    pub fn around_this_process() -> io::Result<Job> {
        // Closing the handle would end this process too, so that is left to its exit.
        let job = Job(std::mem::ManuallyDrop::new(owned(unsafe { CreateJobObjectW(null(), null()) })?));
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (handle, size) = (job.0.as_raw_handle(), size_of_val(&limits) as u32);
        succeeded(unsafe {
            SetInformationJobObject(
                handle,
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size,
            )
        })?;
        succeeded(unsafe { AssignProcessToJobObject(handle, GetCurrentProcess()) })?;
        // Children inherit this, so a crash opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(job)
    }

    /// The ids of the other processes in the job.
    pub fn members(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_LISTED],
        }
        let (mut list, job) =
            (List { assigned: 0, listed: 0, ids: [0; MOST_LISTED] }, self.0.as_raw_handle());
        let size = size_of_val(&list) as u32;
        unsafe {
            QueryInformationJobObject(
                job,
                JobObjectBasicProcessIdList,
                (&raw mut list).cast(),
                size,
                null_mut(),
            )
        };
        let ids = list.ids.iter().take(list.listed as usize).map(|&id| id as u32);
        ids.filter(|&id| id != std::process::id()).collect()
    }

    /// Opens a process of the job. Returns `None` if it has ended, even if an unrelated process has reused its id.
    pub fn open(&self, id: u32) -> Option<OwnedHandle> {
        let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_TERMINATE | PROCESS_SYNCHRONIZE;
        let (process, mut is_member) = (owned(unsafe { OpenProcess(rights, 0, id) }).ok()?, 0);
        unsafe { IsProcessInJob(process.as_raw_handle(), self.0.as_raw_handle(), &mut is_member) };
        (is_member != 0).then_some(process)
    }

    /// The total CPU time of all processes that this one has ever started, however briefly they lived.
    pub fn cpu_of_others(&self) -> Duration {
        let (mut totals, job) = (JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default(), self.0.as_raw_handle());
        let size = size_of_val(&totals) as u32;
        unsafe {
            QueryInformationJobObject(
                job,
                JobObjectBasicAccountingInformation,
                (&raw mut totals).cast(),
                size,
                null_mut(),
            )
        };
        let all = duration((totals.TotalUserTime + totals.TotalKernelTime).unsigned_abs());
        all.saturating_sub(own_cpu())
    }
}

fn own_cpu() -> Duration {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    unsafe { GetProcessTimes(GetCurrentProcess(), &mut created, &mut ended, &mut kernel, &mut user) };
    [kernel, user]
        .map(|it| duration(u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime)))
        .iter()
        .sum()
}

/// A process's peak resident memory in bytes. It can also be read after the process has ended.
pub fn peak_memory(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

pub fn ends_within(process: &impl AsRawHandle, time: Duration) -> bool {
    unsafe { WaitForSingleObject(process.as_raw_handle(), time.as_millis() as u32) == WAIT_OBJECT_0 }
}

pub fn kill(process: &OwnedHandle) {
    unsafe { TerminateProcess(process.as_raw_handle(), 1) };
}

/// Whether the other end of a pipe has been closed.
pub fn is_broken(pipe: &impl AsRawHandle) -> bool {
    let mut waiting = 0;
    unsafe { PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut waiting, null_mut()) == 0 }
}

/// Registers a handler for Ctrl-C. It is first removed, so that registering it twice does not get it called twice.
pub fn on_console_event(handler: extern "system" fn(u32) -> i32) -> io::Result<()> {
    unsafe { SetConsoleCtrlHandler(Some(handler), 0) };
    succeeded(unsafe { SetConsoleCtrlHandler(Some(handler), 1) })
}
