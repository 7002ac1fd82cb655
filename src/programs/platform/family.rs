//! Finds, measures, pauses and kills all processes that a solver has started, even those that have left its process
//! group.
//!
//! This works only on Linux. On other Unix systems only the process group is killed, and CPU time and memory are judged
//! after the run.

use super::Usage;

#[cfg(target_os = "linux")]
mod platform {
    use super::Usage;
    use procfs::process::{Process, Stat};
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, getppid, kill_process, set_child_subreaper, wait,
    };
    use std::time::Duration;

    /// Makes orphaned descendants our own children, and not those of process 1, so that none can escape.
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
        let (mut usage, mut ticks) = (Usage::default(), 0);
        for member in descendants() {
            ticks += member.utime + member.stime + (member.cutime + member.cstime).unsigned_abs();
            let Ok(process) = Process::new(member.pid) else { continue };
            // Once the main thread has ended, only the others show the process's memory.
            for thread in process.tasks().into_iter().flatten().filter_map(|task| task.ok()?.stat().ok()) {
                usage.memory = usage.memory.max(thread.rss * procfs::page_size());
                usage.wants_a_core |= thread.state == 'R';
            }
            let stack_kib = process.status().ok().and_then(|status| status.vmstk);
            usage.stack = usage.stack.max(stack_kib.unwrap_or(0) << 10);
        }
        Usage { cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()), ..usage }
    }

    /// If our parent is stopped, as by Ctrl-Z, stops all our descendants until it continues.
    pub fn pause_with_parent() {
        let parent_state = || Some(Process::new(getppid()?.as_raw_pid()).ok()?.stat().ok()?.state);
        let signal_all = |signal| {
            for pid in descendants().iter().filter_map(|member| Pid::from_raw(member.pid)) {
                let _ = kill_process(pid, signal);
            }
        };
        if parent_state() == Some('T') {
            // The second round reaches what was forked during the first.
            signal_all(Signal::STOP);
            signal_all(Signal::STOP);
            while parent_state() == Some('T') {
                std::thread::sleep(Duration::from_millis(50));
            }
            signal_all(Signal::CONT);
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

    pub fn pause_with_parent() {}

    pub fn end_all() {}
}

pub use platform::{adopt_orphans, end_all, pause_with_parent, usage};
