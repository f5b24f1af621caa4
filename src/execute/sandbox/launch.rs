//! Starts one run, confined and limited before its first instruction.

use super::During;
use super::protocol::Request;
use super::system::Confinement;
use super::watch::Pipes;
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit};
use std::ffi::{CString, c_char};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

const MOST_OPEN_FILES: u64 = 1024;

pub struct Child {
    pub pid: Pid,
    /// Readable once the process has ended, where the system offers that.
    pub exit_notice: Option<OwnedFd>,
}

/// Why a child did not get as far as its program.
#[derive(Clone, Copy)]
pub enum Setback {
    Confining(Errno),
    Executing(Errno),
}

impl Setback {
    /// Never 0, which stands for none.
    pub fn to_number(self) -> i32 {
        match self {
            Self::Confining(errno) => -errno.raw_os_error(),
            Self::Executing(errno) => errno.raw_os_error(),
        }
    }

    pub fn from_number(number: i32) -> Option<Self> {
        let errno = || Errno::from_raw_os_error(number.abs());
        (number != 0).then(|| if number < 0 { Self::Confining(errno()) } else { Self::Executing(errno()) })
    }
}

/// The inner error is the number with which the system refused to execute the program.
pub fn launch(
    request: &Request,
    input: &File,
    pipes: &Pipes,
    confinement: &mut Confinement,
) -> io::Result<Result<Child, i32>> {
    let c_strings = |words: &[String]| words.iter().map(|word| CString::new(&word[..])).collect::<Result<Vec<_>, _>>();
    let (command, environment) = (c_strings(&request.command)?, c_strings(&request.environment)?);
    let pointers = |words: &[CString]| -> Vec<*const c_char> {
        words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect()
    };
    let (arguments, variables) = (pointers(&command), pointers(&environment));
    let limits = [
        (Resource::Stack, request.memory),
        (Resource::Fsize, request.scratch),
        (Resource::Nofile, MOST_OPEN_FILES),
        // With 1, Linux neither writes a core file nor pipes one to a crash reporter.
        (Resource::Core, 1),
    ];
    let prepare = |confinement: &mut Confinement| {
        rustix::process::setsid()?;
        for (descriptor, number) in [input.as_raw_fd()].into_iter().chain(pipes.writers()).zip(0..) {
            // SAFETY: the child has its own table of descriptors, and nothing in it uses those replaced.
            if unsafe { libc::dup2(descriptor, number) } < 0 {
                return Err(last_errno());
            }
        }
        for (resource, wanted) in limits {
            let allowed = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
            setrlimit(resource, Rlimit { current: allowed, maximum: allowed })?;
        }
        // SAFETY: restoring a default action installs no code of ours.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        confinement.enter(request)
    };
    let (child, setback) = confinement
        .spawn(request, |confinement| {
            if let Err(errno) = prepare(confinement) {
                return Setback::Confining(errno);
            }
            // SAFETY: both lists end in a null pointer, and their strings outlive the call.
            unsafe { libc::execve(arguments[0], arguments.as_ptr(), variables.as_ptr()) };
            Setback::Executing(last_errno())
        })
        .during("starting a process")?;
    let Some(setback) = setback else { return Ok(Ok(child)) };
    rustix::process::waitpid(Some(child.pid), WaitOptions::empty())?;
    match setback {
        Setback::Confining(errno) => Err(errno).during("confining a process"),
        Setback::Executing(errno) => Ok(Err(errno.raw_os_error())),
    }
}

pub fn last_errno() -> Errno {
    Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::INVAL)
}
