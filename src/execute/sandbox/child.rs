//! The processes that init starts: how a start can fail, what they use, and how they are reaped.

use rustix::io::Errno;
use rustix::process::Pid;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

/// With this a child exits when it could not execute its program, as a shell does.
pub const FAILED_START_EXIT_CODE: i32 = 127;
/// The unit of a file's `st_blocks`.
pub const BLOCK_BYTES: u64 = 512;
/// Bytes in one unit of `ru_maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

pub struct Child {
    pub pid: Pid,
    /// Readable once the process has ended, where the system offers that.
    pub exit_notice: Option<OwnedFd>,
}

/// A child that has executed its program, or has given up.
pub struct Spawned {
    pub child: Child,
    pub failure: Option<StartFailure>,
}

#[derive(Clone, Copy)]
pub enum StartFailure {
    Confining(Errno),
    Executing(Errno),
}

impl StartFailure {
    /// The form in which a child tells init. Never 0, which stands for no failure.
    pub fn encode(self) -> i32 {
        match self {
            Self::Confining(errno) => -errno.raw_os_error(),
            Self::Executing(errno) => errno.raw_os_error(),
        }
    }

    pub fn decode(number: i32) -> Option<Self> {
        match number {
            ..0 => Some(Self::Confining(Errno::from_raw_os_error(-number))),
            0 => None,
            1.. => Some(Self::Executing(Errno::from_raw_os_error(number))),
        }
    }
}

/// Allocates nothing, so a child may call it before it executes its program.
pub fn last_errno() -> Errno {
    Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::INVAL)
}

/// What live processes use.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu_time: Duration,
    pub memory: u64,
    pub threads: u64,
}

/// What a kept process and its live children use.
#[derive(Clone, Copy, Default)]
pub struct KeptUsage {
    pub cpu_time: Duration,
    /// Of the largest, since a forked child shares its parent's pages.
    pub memory: u64,
    pub peak_memory: u64,
    pub threads: u64,
    pub processes: u64,
}

pub enum Reaped {
    Process { pid: Pid, status: ExitStatus, cpu_time: Duration, peak_memory: u64 },
    AllStillRunning,
    NoneLeft,
}

/// Collects one child that has ended, without waiting.
pub fn reap_one() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the right types.
    let pid = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) };
    if pid < 0 {
        return Reaped::NoneLeft;
    }

    let Some(pid) = Pid::from_raw(pid) else { return Reaped::AllStillRunning };
    Reaped::Process {
        pid,
        status: ExitStatus::from_raw(status),
        cpu_time: duration_of(usage.ru_utime) + duration_of(usage.ru_stime),
        peak_memory: usage.ru_maxrss as u64 * MAXRSS_UNIT,
    }
}

fn duration_of(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
