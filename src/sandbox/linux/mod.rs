//! Confinement and measurement on Linux.

mod filter;
mod namespaces;
mod processes;
mod ruleset;

pub use namespaces::mount_scratch;
pub use processes::{kill_descendants, time_queued, usage};

use super::init::Orders;
use super::launch::{Child, Setback, last_errno};
use super::protocol::{Request, Setup, copy_exactly};
use super::scratch::Scratch;
use super::view::View;
use super::{During, Level};
use filter::Filter;
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::io::Errno;
use rustix::process::{Pid, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};
use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::{self, Seek};
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, OwnedFd};
use std::path::{Path, PathBuf};

pub struct Confinement {
    /// For a run that must stay one process, and for one that need not.
    filters: Option<[Filter; 2]>,
    landlock: Option<(View, Option<OwnedFd>)>,
}

/// Sets the jail up. `fill` writes the program's files into the folder that it is given.
pub fn confine(setup: &Setup, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<(Confinement, Scratch)> {
    let scratch = if setup.level == Level::Namespaces {
        namespaces::enter(&setup.view, fill)?;
        Scratch::new(None)
    } else {
        // Orphans then come to init, as they do to the first process of a namespace.
        rustix::process::set_child_subreaper(Some(Pid::INIT))?;
        Scratch::on_host(&setup.temporary_folder, fill)?
    };
    let shares_host = setup.level == Level::Landlock;
    let filters = match setup.level {
        Level::Namespaces | Level::Landlock => {
            Some([Filter::new(false, shares_host)?, Filter::new(true, shares_host)?])
        }
        Level::Limits | Level::Off => None,
    };
    Ok((Confinement { filters, landlock: shares_host.then(|| (setup.view.clone(), None)) }, scratch))
}

impl Confinement {
    /// Call whenever the scratch folder is a new one.
    pub fn admit_scratch(&mut self, scratch: &Scratch) -> io::Result<()> {
        if let Some((view, ruleset)) = &mut self.landlock {
            *ruleset = Some(ruleset::build(view, scratch).during("Landlock")?);
        }
        Ok(())
    }

    /// Confines the calling process, a child that shares init's memory. It allocates nothing.
    pub fn enter(&mut self, request: &Request) -> Result<(), Errno> {
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        let Some(filters) = &mut self.filters else { return Ok(()) };
        rustix::thread::set_no_new_privs(true)?;
        if let Some((_, ruleset)) = &self.landlock {
            // In namespaces the user is never root, so there `execve` drops the capabilities.
            let none = CapabilitySet::empty();
            rustix::thread::set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            ruleset::enforce(ruleset.as_ref().ok_or(Errno::BADF)?)?;
        }
        filters[usize::from(request.processes)].install()
    }
}

/// Runs `become_program` in a child that shares init's memory until it executes its program, which
/// saves copying the page tables. Init is suspended until then.
pub fn spawn(
    confinement: &mut Confinement,
    become_program: &mut dyn FnMut(&mut Confinement) -> Setback,
) -> io::Result<(Child, Option<Setback>)> {
    extern "C" fn start(work: *mut c_void) -> c_int {
        // SAFETY: `work` points to the closure below, whose frame is suspended while this runs.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut setback = None;
    let mut work: &mut dyn FnMut() = &mut || setback = Some(become_program(confinement));
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let mut exit_notice: c_int = -1;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
    // SAFETY: the stack is aligned and unused by init, which has one thread and no signal handlers,
    // and which does not run until the child has left this memory.
    let pid = unsafe {
        libc::clone(start, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut work).cast(), &raw mut exit_notice)
    };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(last_errno)?;
    // SAFETY: the kernel just opened this descriptor for us; one too old for that leaves -1.
    let exit_notice = (exit_notice >= 0).then(|| unsafe { OwnedFd::from_raw_fd(exit_notice) });
    Ok((Child { pid, exit_notice }, setback))
}

/// Still the running program, if its file has since been replaced.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok(PathBuf::from("/proc/self/exe"))
}

pub fn close_descriptors_from(first: i32) {
    let names = std::fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let open: Vec<i32> = names.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor >= first) {
        // SAFETY: init holds nothing open yet, so no value owns these.
        unsafe { libc::close(descriptor) };
    }
}

/// A file and not a pipe, so that a program may ignore it. Sealed, since any descriptor can be
/// opened again for writing through `/dev/stdin`.
pub fn sealed_input(orders: &mut Orders<'_>, length: u64) -> io::Result<File> {
    let mut file = File::from(rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    copy_exactly(orders, length, &mut file)?;
    rustix::fs::fcntl_add_seals(&file, SealFlags::SEAL | SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    file.rewind()?;
    Ok(file)
}
