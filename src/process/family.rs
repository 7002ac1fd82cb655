//! Everything that the solver has started, even what has left its process group.
//!
//! Only Linux offers this. Elsewhere the group is killed, and CPU time and memory are judged after the run.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Of all processes together.
    pub cpu: Duration,
    /// Resident bytes of the largest process. A sum would count shared pages twice.
    pub memory: u64,
}

#[cfg(target_os = "linux")]
mod platform {
    use super::{Duration, Usage};
    use procfs::process::Stat;
    use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait};

    /// Orphans become our children, not those of process 1, so none can get away.
    pub fn adopt_orphans() -> std::io::Result<()> {
        Ok(set_child_subreaper(Some(getpid()))?)
    }

    fn descendants() -> Vec<Stat> {
        let processes = procfs::process::all_processes().into_iter().flatten();
        let mut others: Vec<Stat> = processes.filter_map(|process| process.ok()?.stat().ok()).collect();
        let (mut family, mut next, mut parent) = (Vec::new(), 0, Some(getpid().as_raw_pid()));
        while let Some(pid) = parent {
            family.extend(others.extract_if(.., |other| other.ppid == pid));
            (parent, next) = (family.get(next).map(|member| member.pid), next + 1);
        }
        family
    }

    pub fn usage() -> Usage {
        let family = descendants();
        let ticks: u64 =
            family.iter().map(|it| it.utime + it.stime + (it.cutime + it.cstime).unsigned_abs()).sum();
        let pages = family.iter().map(|it| it.rss).max().unwrap_or(0);
        Usage {
            cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
            memory: pages * procfs::page_size(),
        }
    }

    /// Kills and reaps until we have no child left. Killing a child makes its own children ours.
    pub fn end_all() {
        while let Ok(reaped) = wait(WaitOptions::NOHANG) {
            if reaped.is_none() {
                let children = descendants().into_iter().filter(|it| it.ppid == getpid().as_raw_pid());
                let killed = children.filter(|it| {
                    Pid::from_raw(it.pid).is_some_and(|pid| kill_process(pid, Signal::KILL).is_ok())
                });
                if killed.count() == 0 || wait(WaitOptions::empty()).is_err() {
                    return;
                }
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    pub fn adopt_orphans() -> std::io::Result<()> {
        Ok(())
    }

    pub fn usage() -> super::Usage {
        super::Usage::default()
    }

    pub fn end_all() {}
}

pub use platform::{adopt_orphans, end_all, usage};
