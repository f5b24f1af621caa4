//! Finds, measures and kills the processes below init.

use crate::execute::sandbox::watch::Usage;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

fn tasks(pid: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten().flatten().map(|task| task.path())
}

fn children(pid: Pid) -> Vec<Pid> {
    let lists: String = tasks(pid).filter_map(|task| fs::read_to_string(task.join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)).collect()
}

/// Parents come before their children, so a child's time is never counted in both.
fn descendants() -> Vec<Pid> {
    let mut found = children(rustix::process::getpid());
    let mut next = 0;
    while next < found.len() {
        found.extend(children(found[next]));
        next += 1;
    }
    found
}

pub fn usage() -> Usage {
    descendants().into_iter().filter_map(usage_of).fold(Usage::default(), |sum, one| Usage {
        cpu_time: sum.cpu_time + one.cpu_time,
        memory: sum.memory + one.memory,
        threads: sum.threads + one.threads,
    })
}

fn usage_of(pid: Pid) -> Option<Usage> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    // The program chooses its own name, which ends at the last bracket. Fields count from 3 after it.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let field = |number: usize| after_name.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
    let waited_for = Duration::from_millis((field(16)? + field(17)?) * 1000 / rustix::param::clock_ticks_per_second());
    // Once the main thread has exited, only the other threads' entries show the memory.
    let resident = |task: PathBuf| fs::read_to_string(task.join("statm")).ok()?.split(' ').nth(1)?.parse::<u64>().ok();
    let pages = Some(field(24)?).filter(|&pages| pages > 0).or_else(|| tasks(pid).filter_map(resident).max())?;
    Some(Usage {
        cpu_time: cpu_clock(pid)? + waited_for,
        memory: pages * rustix::param::page_size() as u64,
        threads: field(20)?,
    })
}

fn cpu_clock(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both calls only write to the locals that they are given.
    let is_read = unsafe {
        libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The longest that any thread of the run has been ready but without a core.
pub fn time_queued() -> Duration {
    let queued = |task: PathBuf| fs::read_to_string(task.join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok();
    Duration::from_nanos(descendants().into_iter().flat_map(tasks).filter_map(queued).max().unwrap_or(0))
}

/// Call until init has no children left.
pub fn kill_descendants(_group: Pid) {
    let has_children =
        rustix::process::waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)
            .is_ok();
    let init = rustix::process::getpid();
    if has_children && init == Pid::INIT {
        // SAFETY: from the first process of a namespace, -1 means the others in it and no more.
        unsafe { libc::kill(-1, libc::SIGKILL) };
    } else if has_children {
        // Only init's own children: until it reaps them, their numbers cannot pass to a stranger.
        for child in children(init) {
            let _ = rustix::process::kill_process_group(child, Signal::KILL);
            let _ = rustix::process::kill_process(child, Signal::KILL);
        }
    }
}
