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
use rustix::fs::SealFlags;
use rustix::io::Errno;
use rustix::process::{Pid, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};
use std::ffi::{c_int, c_long, c_void};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI32, Ordering};

const CHILD_STACK_BYTES: usize = 64 << 10;
/// A child borrows init's memory until it executes its program, since a copy costs a fifth of a short
/// run. Its peak is then never less than init's few MiB, so under a limit this tight it gets a copy.
const TIGHT_MEMORY_LIMIT: u64 = 32 << 20;

pub struct Confinement {
    level: Level,
    /// What each run enforces on itself where there are no namespaces.
    on_host: Option<HostRules>,
    /// Gets init's own calls through the filter that it shares with its runs.
    pass: u64,
    /// Shared with each child until it executes its program.
    setback: &'static AtomicI32,
}

struct HostRules {
    filter: Filter,
    view: View,
    ruleset: Option<OwnedFd>,
}

/// Sets the jail up. `fill` writes the program's files into the folder that it is given.
pub fn confine(setup: &Setup, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<(Confinement, Scratch)> {
    let mut confinement = Confinement { level: setup.level, on_host: None, pass: 0, setback: shared_number()? };
    if setup.level == Level::Namespaces {
        namespaces::enter(&setup.view, fill)?;
        let mut pass = [0; 8];
        File::open("/dev/urandom")?.read_exact(&mut pass)?;
        confinement.pass = u64::from_ne_bytes(pass);
        // Installing a filter costs half of what a run does, so runs inherit init's.
        rustix::thread::set_no_new_privs(true)?;
        Filter::for_namespaces(setup.allows_processes, confinement.pass)?
            .install()
            .during("installing the seccomp filter")?;
        return Ok((confinement, Scratch::new(None)));
    }
    // Orphans then come to init, as they do to the first process of a namespace.
    rustix::process::set_child_subreaper(Some(Pid::INIT))?;
    if setup.level == Level::Landlock {
        confinement.on_host = Some(HostRules {
            filter: Filter::for_host(setup.allows_processes)?,
            view: setup.view.clone(),
            ruleset: None,
        });
    }
    Ok((confinement, Scratch::on_host(&setup.temporary_folder, fill)?))
}

fn shared_number() -> io::Result<&'static AtomicI32> {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
    // SAFETY: the system chooses the address, so no memory in use is touched.
    let page = unsafe { libc::mmap(std::ptr::null_mut(), size_of::<i32>(), access, kind, -1, 0) };
    if page == libc::MAP_FAILED {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the page is aligned, zeroed and never unmapped, and is used through this atomic alone.
    Ok(unsafe { AtomicI32::from_ptr(page.cast()) })
}

impl Confinement {
    /// Call whenever the scratch folder is a new one.
    pub fn admit_scratch(&mut self, scratch: &Scratch) -> io::Result<()> {
        if let Some(rules) = &mut self.on_host {
            rules.ruleset = Some(ruleset::build(&rules.view, scratch).during("Landlock")?);
        }
        Ok(())
    }

    /// Confines the calling process, a child of init. In namespaces it is confined already: it dies
    /// with init, and since its user is not root, `execve` drops its capabilities.
    pub fn enter(&mut self, _request: &Request) -> Result<(), Errno> {
        if self.level != Level::Namespaces {
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        }
        let Some(rules) = &mut self.on_host else { return Ok(()) };
        let none = CapabilitySet::empty();
        rustix::thread::set_no_new_privs(true)?;
        rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        ruleset::enforce(rules.ruleset.as_ref().ok_or(Errno::BADF)?)?;
        rules.filter.install()
    }

    /// Runs `become_program` in a child, and waits until that has executed its program or given up.
    pub fn spawn(
        &mut self,
        request: &Request,
        become_program: impl Fn(&mut Self) -> Setback,
    ) -> io::Result<(Child, Option<Setback>)> {
        extern "C" fn start(work: *mut c_void) -> c_int {
            // SAFETY: it points to `work` below, and init is suspended while the child uses that.
            unsafe { (*work.cast::<&mut dyn FnMut()>())() };
            127
        }
        let (pass, setback) = (self.pass, self.setback);
        let mut work: &mut dyn FnMut() = &mut || setback.store(become_program(self).to_number(), Ordering::SeqCst);
        let mut stack = [MaybeUninit::<u128>::uninit(); CHILD_STACK_BYTES / size_of::<u128>()];
        let mut exit_notice: c_int = -1;
        let sharing = if request.memory > TIGHT_MEMORY_LIMIT { libc::CLONE_VM } else { 0 };
        let flags = sharing | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
        // SAFETY: init has one thread and no signal handlers, and waits until the child is done with its
        // memory. The child has an aligned stack of its own. These flags leave the last two arguments unused.
        let pid = unsafe {
            let top = stack.as_mut_ptr_range().end.cast();
            libc::clone(start, top, flags, (&raw mut work).cast(), &raw mut exit_notice, pass, pass)
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(last_errno)?;
        // SAFETY: the kernel just opened this descriptor for us; one too old for that leaves -1.
        let exit_notice = (exit_notice >= 0).then(|| unsafe { OwnedFd::from_raw_fd(exit_notice) });
        Ok((Child { pid, exit_notice }, Setback::from_number(self.setback.swap(0, Ordering::SeqCst))))
    }

    /// A file and not a pipe, so that a program may ignore it. Sealed, since any descriptor can be
    /// opened again for writing through `/dev/stdin`.
    pub fn sealed_input(&self, orders: &mut Orders<'_>, length: u64) -> io::Result<File> {
        let flags = c_long::from(libc::MFD_CLOEXEC | libc::MFD_ALLOW_SEALING);
        // SAFETY: the name ends in a zero, and the kernel reads no further arguments.
        let descriptor =
            unsafe { libc::syscall(libc::SYS_memfd_create, c"input".as_ptr(), flags, 0usize, 0usize, self.pass) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the kernel just opened this descriptor for us.
        let mut file = unsafe { File::from_raw_fd(descriptor as c_int) };
        copy_exactly(orders, length, &mut file)?;
        rustix::fs::fcntl_add_seals(&file, SealFlags::SEAL | SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
        file.rewind()?;
        Ok(file)
    }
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
