//! Unix systems other than Linux, where there are limits and no confinement. Time and memory are
//! known only once a run has ended, so the system's own CPU limit is what stops a loop.

use super::child::{Child, FAILED_START_EXIT_CODE, KeptUsage, Spawned, StartFailure, Usage, last_errno};
use super::facts::State;
use super::folders::Folders;
use super::level::Level;
use super::protocol::{Request, Setup};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, setrlimit};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::RawFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// There is no portable list of open descriptors, so all below this number are closed.
const DESCRIPTORS_TO_CLOSE: RawFd = 1024;

pub struct Confinement;

/// Sets the jail up. `write_program` fills the folder that it is given.
pub fn confine(
    setup: &Setup,
    write_program: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<(Confinement, Folders)> {
    match setup.level {
        Level::Namespaces | Level::Landlock => Err(io::Error::other("it needs Linux")),
        Level::Limits | Level::Off => Ok((Confinement, Folders::on_host(&setup.temporary_folder, write_program)?)),
    }
}

impl Confinement {
    pub fn forget_scratch(&mut self) {}

    pub fn prepare_run(&mut self, _folders: &Folders) -> io::Result<()> {
        Ok(())
    }

    /// Limits the calling process, a child of init. It must not allocate, lock or log.
    pub fn enter(&mut self, request: &Request) -> Result<(), Errno> {
        // Past the run's own limit, which is then seen to be passed.
        let seconds = request.cpu_time.as_secs() + 1;
        setrlimit(Resource::Cpu, Rlimit { current: Some(seconds), maximum: Some(seconds + 1) })
    }

    /// Runs `execute` in a child, and waits until that has executed its program or given up.
    pub fn spawn(&mut self, _request: &Request, execute: impl Fn(&mut Self) -> StartFailure) -> io::Result<Spawned> {
        let (mut failure_reader, mut failure_writer) = io::pipe()?;
        // SAFETY: init has one thread, so the child may go on using the copy of its memory.
        let pid = unsafe { libc::fork() };
        if pid < 0 {
            return Err(last_errno().into());
        }
        let Some(pid) = Pid::from_raw(pid) else {
            let _ = failure_writer.write_all(&execute(self).encode().to_ne_bytes());
            // SAFETY: ends the child without running init's destructors.
            unsafe { libc::_exit(FAILED_START_EXIT_CODE) }
        };

        // Executing a program closes the child's end of the pipe, with nothing written.
        drop(failure_writer);
        let mut encoded = [0; size_of::<i32>()];
        let failure = match failure_reader.read_exact(&mut encoded) {
            Ok(()) => StartFailure::decode(i32::from_ne_bytes(encoded)),
            Err(_) => None,
        };
        Ok(Spawned { child: Child { pid, exit_notice: None }, failure })
    }

    pub fn create_input_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }
}

/// There are no seals here, so a run can write to its own copy of the input.
pub fn seal_input_file(_file: &File) -> io::Result<()> {
    Ok(())
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn close_descriptors_from(first: RawFd) {
    for descriptor in first..DESCRIPTORS_TO_CLOSE {
        // SAFETY: init has opened nothing yet, so no value owns these.
        unsafe { libc::close(descriptor) };
    }
}

pub fn mount_scratch(_folder: &Path, _limit: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn usage() -> Usage {
    Usage::default()
}

pub fn usage_of_kept() -> KeptUsage {
    KeptUsage::default()
}

pub fn filter_for_forks() -> crate::model::Result<Vec<u8>> {
    Ok(Vec::new())
}

pub fn state() -> State {
    State::Blocked
}

pub fn time_queued() -> Duration {
    Duration::ZERO
}

pub fn size_of_deleted_files(_device: u64) -> u64 {
    0
}

pub fn kills_for_memory() -> u64 {
    0
}

/// Only Linux says so in this structure.
pub fn forbids_programs(_disk: &rustix::fs::StatVfs) -> bool {
    false
}

pub fn kill_descendants(group: Pid) {
    let _ = rustix::process::kill_process_group(group, Signal::KILL);
}
