//! Finds, measures and kills the processes below init.

use crate::execute::sandbox::child::{BLOCK_BYTES, KeptUsage, Usage};
use crate::execute::sandbox::facts::State;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

/// The sum over the run's live processes.
pub fn usage() -> Usage {
    let mut total = Usage::default();
    for process in descendants().into_iter().filter_map(usage_of) {
        total.cpu_time += process.cpu_time;
        total.memory += process.memory;
        total.threads += process.threads;
    }
    total
}

pub fn usage_of_kept() -> KeptUsage {
    let mut total = KeptUsage::default();
    for process in descendants() {
        let status = fs::read(format!("/proc/{}/status", process.as_raw_pid())).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        let number_after = |name: &str| {
            let rest = status.lines().find_map(|line| line.strip_prefix(name))?;
            rest.split_whitespace().next()?.parse::<u64>().ok()
        };
        total.cpu_time += cpu_clock(process).unwrap_or_default();
        total.memory = total.memory.max(number_after("VmRSS:").unwrap_or(0) * 1024);
        total.peak_memory = total.peak_memory.max(number_after("VmHWM:").unwrap_or(0) * 1024);
        total.threads += number_after("Threads:").unwrap_or(0);
        total.processes += 1;
    }
    total
}

/// The longest that any thread of the run has been ready but without a core. Their sum would let a program earn
/// time by making its own threads wait for each other.
pub fn time_queued() -> Duration {
    let threads = descendants().into_iter().flat_map(thread_folders);
    let nanoseconds = threads.filter_map(|thread| second_number_in(&thread.join("schedstat"))).max();
    Duration::from_nanos(nanoseconds.unwrap_or(0))
}

/// What the run's threads are waiting for, by the kernel function in which each sleeps.
pub fn state() -> State {
    let mut states = Vec::new();
    for process in descendants() {
        let main_thread = process.as_raw_pid().to_string();
        states.extend(thread_folders(process).iter().map(|thread| state_of(thread, thread.ends_with(&main_thread))));
    }
    states.into_iter().min().unwrap_or(State::Running)
}

fn state_of(thread: &Path, is_main: bool) -> State {
    let stat = fs::read(thread.join("stat")).unwrap_or_default();
    let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    if after_name.starts_with(b" R") || after_name.starts_with(b" D") {
        return State::Running;
    }

    let sleeps_in = fs::read_to_string(thread.join("wchan")).unwrap_or_default();
    let is_in = |functions: &[&str]| functions.iter().any(|function| sleeps_in.contains(function));
    // Node waits for its input in `epoll`, as its other threads do for anything.
    if is_in(&["pipe_read", "pipe_wait"]) || (is_main && is_in(&["ep_poll", "epoll"]) && watches_input(thread)) {
        State::Reading
    } else if is_in(&["nanosleep", "futex", "do_wait", "ep_poll", "epoll"]) {
        State::Resting
    } else {
        State::Blocked
    }
}

/// Whether standard input is in any of its `epoll` sets.
fn watches_input(thread: &Path) -> bool {
    let descriptors = fs::read_dir(thread.join("fdinfo")).into_iter().flatten().flatten();
    let mut descriptions = descriptors.filter_map(|descriptor| fs::read_to_string(descriptor.path()).ok());
    descriptions.any(|text| text.lines().any(|line| line.split_whitespace().take(2).eq(["tfd:", "0"])))
}

/// The bytes in files that the run has deleted, or never named, and still holds open on this device.
pub fn size_of_deleted_files(device: u64) -> u64 {
    let mut sizes = HashMap::new();
    // Threads share their descriptors, but the main one shows none once it has exited.
    for thread in descendants().into_iter().filter_map(|process| thread_folders(process).pop()) {
        let Ok(descriptors) = fs::read_dir(thread.join("fd")) else { continue };
        for descriptor in descriptors.flatten() {
            if let Ok(file) = fs::metadata(descriptor.path())
                && file.dev() == device
                && file.nlink() == 0
            {
                sizes.insert(file.ino(), file.blocks() * BLOCK_BYTES);
            }
        }
    }
    sizes.values().sum()
}

/// How many processes the kernel has killed for want of memory, on the whole machine.
pub fn kills_for_memory() -> u64 {
    let counters = fs::read_to_string("/proc/vmstat").unwrap_or_default();
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()).unwrap_or(0)
}

/// Call until init has no children left.
pub fn kill_descendants(_group: Pid) {
    if !has_children() {
        return;
    }

    let init = rustix::process::getpid();
    if init == Pid::INIT {
        // SAFETY: from the first process of a namespace, -1 means the others in it and no more.
        unsafe { libc::kill(-1, libc::SIGKILL) };
        return;
    }

    // Only init's own children: until it reaps them, their numbers cannot pass to a stranger.
    for child in children(init) {
        let _ = rustix::process::kill_process_group(child, Signal::KILL);
        let _ = rustix::process::kill_process(child, Signal::KILL);
    }
}

fn has_children() -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    rustix::process::waitid(WaitId::All, only_look).is_ok()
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

fn children(pid: Pid) -> Vec<Pid> {
    static KERNEL_LISTS_THEM: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *KERNEL_LISTS_THEM { listed_children(pid) } else { children_by_search(pid) }
}

/// For a kernel built without `CONFIG_PROC_CHILDREN`. It asks every process for its parent.
fn children_by_search(parent: Pid) -> Vec<Pid> {
    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    let processes = entries.flatten().filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    processes.filter(|&pid| Stat::read(pid).is_some_and(|stat| stat.parent == parent.as_raw_pid() as u64)).collect()
}

fn listed_children(pid: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    for thread in thread_folders(pid) {
        if let Ok(list) = fs::read_to_string(thread.join("children")) {
            children.extend(list.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)));
        }
    }
    // gVisor lists a child's threads too, and each would count all of its memory again.
    children.retain(|&child| is_main_thread(child));
    children
}

fn is_main_thread(id: Pid) -> bool {
    let status = fs::read(format!("/proc/{}/status", id.as_raw_pid())).unwrap_or_default();
    let own_group = format!("Tgid:\t{}", id.as_raw_pid());
    status.split(|&byte| byte == b'\n').any(|line| line == own_group.as_bytes())
}

/// Empty if the process has gone.
fn thread_folders(pid: Pid) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

fn usage_of(pid: Pid) -> Option<Usage> {
    let stat = Stat::read(pid)?;

    let mut pages = stat.resident_pages;
    if pages == 0 {
        // Once the main thread has exited, only the other threads' entries show the memory.
        pages = thread_folders(pid).iter().filter_map(|thread| second_number_in(&thread.join("statm"))).max()?;
    }

    let reaped_children_time =
        Duration::from_millis(stat.reaped_children_ticks * 1000 / rustix::param::clock_ticks_per_second());
    Some(Usage {
        cpu_time: cpu_clock(pid)? + reaped_children_time,
        memory: pages * rustix::param::page_size() as u64,
        threads: stat.threads,
    })
}

/// What is needed of `/proc/PID/stat`.
struct Stat {
    parent: u64,
    reaped_children_ticks: u64,
    threads: u64,
    resident_pages: u64,
}

impl Stat {
    // The fields' numbers, as in proc_pid_stat(5).
    const FIRST_AFTER_NAME: usize = 3;
    const PARENT: usize = 4;
    const CHILDREN_USER_TICKS: usize = 16;
    const CHILDREN_SYSTEM_TICKS: usize = 17;
    const THREADS: usize = 20;
    const RESIDENT_PAGES: usize = 24;

    fn read(pid: Pid) -> Option<Self> {
        let line = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
        // The program chooses its own name, which ends at the last bracket.
        let after_name = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;

        Some(Self {
            parent: Self::field(after_name, Self::PARENT)?,
            reaped_children_ticks: Self::field(after_name, Self::CHILDREN_USER_TICKS)?
                + Self::field(after_name, Self::CHILDREN_SYSTEM_TICKS)?,
            threads: Self::field(after_name, Self::THREADS)?,
            resident_pages: Self::field(after_name, Self::RESIDENT_PAGES)?,
        })
    }

    fn field(after_name: &str, number: usize) -> Option<u64> {
        after_name.split_whitespace().nth(number - Self::FIRST_AFTER_NAME)?.parse().ok()
    }
}

/// In `statm` that is the resident pages, and in `schedstat` the nanoseconds spent waiting for a core.
fn second_number_in(file: &Path) -> Option<u64> {
    fs::read_to_string(file).ok()?.split(' ').nth(1)?.parse().ok()
}

fn cpu_clock(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    // SAFETY: the call only writes to the local that it is given.
    if unsafe { libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) } != 0 {
        return None;
    }

    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to the local that it is given.
    if unsafe { libc::clock_gettime(clock, &mut time) } != 0 {
        return None;
    }
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    #[test]
    fn a_search_finds_the_children_where_the_kernel_lists_none() {
        let script = "exec 3<&0; cat <&3 & echo $!; cat <&3 & echo $!; wait";
        let mut shell =
            Command::new("sh").args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(shell.stdout.take().unwrap()).lines().take(2);
        let mut started: Vec<i32> = lines.map(|line| line.unwrap().parse().unwrap()).collect();

        let mut found: Vec<i32> =
            children_by_search(Pid::from_child(&shell)).iter().map(|pid| pid.as_raw_pid()).collect();
        // Waiting closes their input.
        shell.wait().unwrap();
        started.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, started);
    }
}
