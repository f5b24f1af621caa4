//! Unix systems other than Linux, where there are limits and no confinement. Time and memory are
//! known only once a run has ended, so the system's own CPU limit is what stops a loop.

use super::Level;
use super::init::Orders;
use super::launch::{Child, Setback, last_errno};
use super::protocol::{Request, Setup, copy_exactly};
use super::scratch::Scratch;
use super::watch::Usage;
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, setrlimit};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Confinement;

pub fn confine(setup: &Setup, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<(Confinement, Scratch)> {
    match setup.level {
        Level::Namespaces | Level::Landlock => Err(io::Error::other("it needs Linux")),
        Level::Limits | Level::Off => Ok((Confinement, Scratch::on_host(&setup.temporary_folder, fill)?)),
    }
}

impl Confinement {
    pub fn admit_scratch(&mut self, _scratch: &Scratch) -> io::Result<()> {
        Ok(())
    }

    pub fn enter(&mut self, request: &Request) -> Result<(), Errno> {
        let seconds = request.cpu_time.as_secs() + 1;
        setrlimit(Resource::Cpu, Rlimit { current: Some(seconds), maximum: Some(seconds + 1) })
    }

    pub fn spawn(
        &mut self,
        _request: &Request,
        become_program: impl FnOnce(&mut Self) -> Setback,
    ) -> io::Result<(Child, Option<Setback>)> {
        let (mut reader, mut writer) = io::pipe()?;
        // SAFETY: init has one thread, so the child may go on using the copy of its memory.
        let pid = unsafe { libc::fork() };
        if pid == 0 {
            let _ = writer.write_all(&become_program(self).to_number().to_ne_bytes());
            // SAFETY: ends the child without running init's destructors.
            unsafe { libc::_exit(127) }
        }
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(last_errno)?;
        drop(writer);
        let mut report = [0; 4];
        let setback =
            reader.read_exact(&mut report).ok().and_then(|()| Setback::from_number(i32::from_ne_bytes(report)));
        Ok((Child { pid, exit_notice: None }, setback))
    }

    pub fn sealed_input(&self, orders: &mut Orders<'_>, length: u64) -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        copy_exactly(orders, length, &mut file)?;
        file.rewind()?;
        Ok(file)
    }
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn close_descriptors_from(first: i32) {
    for descriptor in first..1024 {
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

pub fn time_queued() -> Duration {
    Duration::ZERO
}

pub fn kill_descendants(group: Pid) {
    let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
}
