//! Creates the process for a run, as cheaply as Linux allows.

use super::filter::FilterKey;
use crate::execute::sandbox::child::{Child, FAILED_START_EXIT_CODE, Spawned, StartFailure, last_errno};
use rustix::io::Errno;
use rustix::process::Pid;
use std::ffi::{c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::sync::atomic::{AtomicI32, Ordering};

const CHILD_STACK_BYTES: usize = 64 << 10;
/// A child borrows init's memory until it executes its program, since a copy costs a fifth of a short
/// run. Its peak is then never less than init's few MiB, so under a limit this tight it gets a copy.
const TIGHT_MEMORY_LIMIT: u64 = 32 << 20;

#[derive(Clone, Copy)]
pub struct Spawner {
    /// Where a child leaves its encoded `StartFailure`. Even one with a copy of init's memory shares this.
    failure: &'static AtomicI32,
}

struct ChildTask<'a> {
    execute: &'a mut dyn FnMut() -> StartFailure,
    failure: &'static AtomicI32,
}

impl Spawner {
    pub fn new() -> io::Result<Self> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
        // SAFETY: the system chooses the address, so no memory in use is touched.
        let page = unsafe { libc::mmap(std::ptr::null_mut(), size_of::<i32>(), access, flags, -1, 0) };
        if page == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }

        // SAFETY: the page is aligned, zeroed and never unmapped, and is used through this atomic alone.
        Ok(Self { failure: unsafe { AtomicI32::from_ptr(page.cast()) } })
    }

    /// Runs `execute` in a child, and waits until that has executed its program or given up.
    /// `execute` must not allocate, lock or log.
    pub fn spawn(
        self,
        memory_limit: u64,
        key: FilterKey,
        execute: &mut dyn FnMut() -> StartFailure,
    ) -> io::Result<Spawned> {
        let mut flags = libc::CLONE_VFORK | libc::SIGCHLD;
        if memory_limit > TIGHT_MEMORY_LIMIT {
            flags |= libc::CLONE_VM;
        }

        match self.clone_with(flags | libc::CLONE_PIDFD, key, execute) {
            // gVisor refuses the flag, where an old Linux ignores it.
            Err(Errno::INVAL) => Ok(self.clone_with(flags, key, execute)?),
            spawned => Ok(spawned?),
        }
    }

    fn clone_with(
        self,
        flags: c_int,
        key: FilterKey,
        execute: &mut dyn FnMut() -> StartFailure,
    ) -> Result<Spawned, Errno> {
        let mut task = ChildTask { execute, failure: self.failure };
        let mut stack = [MaybeUninit::<u128>::uninit(); CHILD_STACK_BYTES / size_of::<u128>()];
        let stack_top = stack.as_mut_ptr_range().end.cast();
        let mut pidfd: RawFd = -1;
        // The key goes in twice, since architectures order the last two arguments differently.
        // SAFETY: init has one thread and no signal handlers, and waits until the child is done with its
        // memory. The child has an aligned stack of its own. These flags leave the last two arguments unused.
        let pid =
            unsafe { libc::clone(child_main, stack_top, flags, (&raw mut task).cast(), &raw mut pidfd, key.0, key.0) };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(last_errno)?;

        let mut child = Child { pid, exit_notice: None };
        if pidfd >= 0 {
            // SAFETY: the kernel just opened this descriptor for us; one too old for that leaves -1.
            child.exit_notice = Some(unsafe { OwnedFd::from_raw_fd(pidfd) });
        }
        Ok(Spawned { child, failure: StartFailure::decode(self.failure.swap(0, Ordering::SeqCst)) })
    }
}

extern "C" fn child_main(task: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its own `ChildTask`, and init is suspended while the child uses that.
    let task = unsafe { &mut *task.cast::<ChildTask<'_>>() };
    let failure = (task.execute)();
    task.failure.store(failure.encode(), Ordering::SeqCst);
    FAILED_START_EXIT_CODE
}
