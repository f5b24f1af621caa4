//! What a run did and used.

use super::caps::MOST_THREADS;
use crate::model::{Limits, format_size, format_time};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::io;
use std::time::Duration;

/// The limit that a run went over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breach {
    CpuTime,
    WallTime,
    Memory,
    Output,
    Scratch,
    Threads,
    /// It tried to start a process, or made a system call of another architecture.
    Process,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Breached(Breach),
    /// The error number with which the system refused to execute it.
    Unstartable(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub ending: Ending,
    pub cpu_time: Duration,
    pub wall_time: Duration,
    /// At its peak, in bytes.
    pub memory: u64,
}

impl Facts {
    pub(super) fn of_unstartable(errno: i32) -> Self {
        Self { ending: Ending::Unstartable(errno), cpu_time: Duration::ZERO, wall_time: Duration::ZERO, memory: 0 }
    }
}

/// Whether a kept process can take another task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readiness {
    Ready {
        resident_memory: u64,
    },
    /// It ended in the middle of the task, or was stopped there.
    Ended,
    /// The task left a file, a process, or something that the process found as it tidied up.
    LeftSomething,
}

/// What a run in a conversation is doing, which init reports again and again.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Activity {
    pub cpu_time: Duration,
    pub state: State,
}

/// Of a run's threads, the one whose state comes first here speaks for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum State {
    /// On a core, or waiting for one.
    #[default]
    Running,
    /// Waiting for bytes in a pipe.
    Reading,
    /// Waiting for room in a pipe, or for something that the system does not name.
    Blocked,
    /// Waiting for a timer or a lock.
    Resting,
}

/// Completes "it …".
impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(formatter, "exited with code {code}"),
            Self::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(formatter, "was killed by {name}"),
                None => write!(formatter, "was killed by signal {signal}"),
            },
            Self::Unstartable(errno) => {
                write!(formatter, "could not be started: {}", io::Error::from_raw_os_error(errno))
            }
            Self::Breached(Breach::CpuTime) => write!(formatter, "went over the time limit"),
            Self::Breached(Breach::WallTime) => write!(formatter, "was stopped by the wall clock"),
            Self::Breached(Breach::Memory) => write!(formatter, "went over the memory limit"),
            Self::Breached(Breach::Output) => write!(formatter, "went over the output limit"),
            Self::Breached(Breach::Scratch) => write!(formatter, "filled its scratch space"),
            Self::Breached(Breach::Threads) => {
                write!(formatter, "started more than {MOST_THREADS} threads or processes")
            }
            Self::Breached(Breach::Process) => write!(formatter, "tried to start another process"),
        }
    }
}

impl Ending {
    /// As it is displayed, with the amount of the limit that was passed.
    pub fn describe_with_limit(self, limits: &Limits) -> String {
        let amount = match self {
            Self::Breached(Breach::CpuTime) => format_time(limits.time),
            Self::Breached(Breach::WallTime) => format_time(limits.wall_time()),
            Self::Breached(Breach::Memory) => format_size(limits.memory),
            Self::Breached(Breach::Output) => format_size(limits.output),
            Self::Breached(Breach::Scratch) => format_size(limits.scratch),
            _ => return self.to_string(),
        };
        format!("{self} ({amount})")
    }
}
