//! Starts one run, confined and limited before its first instruction.

use super::caps::MOST_OPEN_FILES;
use super::child::{Child, Spawned, StartFailure, last_errno};
use super::context::ErrorContext;
use super::input::{Control, Streams};
use super::pipes::Pipes;
use super::protocol::Request;
use super::system::Confinement;
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, WaitOptions, getrlimit, setrlimit};
use std::ffi::{CString, c_char, c_int};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};

/// With this limit, Linux neither writes a core file nor pipes one to a crash reporter.
const NO_CORE_FILE: u64 = 1;

/// So that init lives to clean up when the judge has gone, and to say that a file is too large.
pub const IGNORED_BY_INIT: [c_int; 2] = [libc::SIGPIPE, libc::SIGXFSZ];

pub enum Launched {
    Running(Child),
    /// The system refused to execute the program.
    Unstartable(Errno),
}

pub fn launch(
    request: &Request,
    streams: &Streams,
    pipes: &Pipes,
    confinement: &mut Confinement,
) -> io::Result<Launched> {
    let plan = ChildPlan {
        request,
        streams,
        pipes,
        arguments: CStringArray::new(&request.command)?,
        environment: CStringArray::new(&request.environment)?,
    };
    let Spawned { child, failure } =
        confinement.spawn(request, |confinement| plan.execute(confinement)).context("starting a process")?;
    let Some(failure) = failure else { return Ok(Launched::Running(child)) };

    rustix::process::waitpid(Some(child.pid), WaitOptions::empty())?;
    match failure {
        StartFailure::Confining(errno) => Err(errno).context("confining a process"),
        StartFailure::Executing(errno) => Ok(Launched::Unstartable(errno)),
    }
}

/// All that the child needs, made ready beforehand. Its methods run between `clone` and `execve`,
/// perhaps in init's own memory, so they and all that they call must not allocate, lock or log.
struct ChildPlan<'a> {
    request: &'a Request,
    streams: &'a Streams,
    pipes: &'a Pipes,
    arguments: CStringArray,
    environment: CStringArray,
}

impl ChildPlan<'_> {
    /// Returns only if the program could not be started.
    fn execute(&self, confinement: &mut Confinement) -> StartFailure {
        if let Err(errno) = self.prepare(confinement) {
            return StartFailure::Confining(errno);
        }

        let arguments = &self.arguments.pointers;
        // SAFETY: both lists end in a null pointer, and their strings outlive the call.
        unsafe { libc::execve(arguments[0], arguments.as_ptr(), self.environment.pointers.as_ptr()) };
        StartFailure::Executing(last_errno())
    }

    fn prepare(&self, confinement: &mut Confinement) -> Result<(), Errno> {
        rustix::process::setsid()?;

        place_descriptor(self.streams.input.as_fd(), libc::STDIN_FILENO)?;
        for pipe in self.pipes.all() {
            place_descriptor(pipe.writer.as_fd(), pipe.number_in_run())?;
        }
        if let Some(output) = &self.streams.output {
            place_descriptor(output.as_fd(), libc::STDOUT_FILENO)?;
        }
        if let Some(control) = &self.streams.control {
            place_descriptor(control.signals.as_fd(), Control::SIGNALS_DESCRIPTOR)?;
            place_descriptor(control.lines.as_fd(), Control::LINES_DESCRIPTOR)?;
        }

        // The memory limit holds whatever the stack's is, so a program may raise that.
        let most_stack = getrlimit(Resource::Stack).maximum;
        let stack = as_allowed(Resource::Stack, self.request.stack);
        setrlimit(Resource::Stack, Rlimit { current: Some(stack), maximum: most_stack })?;
        set_limit(Resource::Fsize, self.request.scratch)?;
        set_limit(Resource::Nofile, MOST_OPEN_FILES)?;
        set_limit(Resource::Core, NO_CORE_FILE)?;

        for signal in IGNORED_BY_INIT {
            // SAFETY: restoring a default action installs no code of ours.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        confinement.enter(self.request)
    }
}

fn place_descriptor(descriptor: BorrowedFd<'_>, number: RawFd) -> Result<(), Errno> {
    // SAFETY: the child has its own table of descriptors, and nothing in it uses those replaced.
    let outcome = unsafe { libc::dup2(descriptor.as_raw_fd(), number) };
    if outcome < 0 { Err(last_errno()) } else { Ok(()) }
}

/// As near to `wanted` as the host's own limit allows.
fn as_allowed(resource: Resource, wanted: u64) -> u64 {
    getrlimit(resource).maximum.map_or(wanted, |maximum| wanted.min(maximum))
}

fn set_limit(resource: Resource, wanted: u64) -> Result<(), Errno> {
    let allowed = as_allowed(resource, wanted);
    setrlimit(resource, Rlimit { current: Some(allowed), maximum: Some(allowed) })
}

/// A list of strings in the form that `execve` takes.
struct CStringArray {
    /// Ends in a null pointer.
    pointers: Vec<*const c_char>,
    /// Owns what the pointers point to.
    _strings: Vec<CString>,
}

impl CStringArray {
    fn new(words: &[String]) -> io::Result<Self> {
        let mut strings = Vec::with_capacity(words.len());
        for word in words {
            strings.push(CString::new(word.as_str())?);
        }

        let mut pointers: Vec<*const c_char> = strings.iter().map(|string| string.as_ptr()).collect();
        pointers.push(std::ptr::null());
        Ok(Self { pointers, _strings: strings })
    }
}
