//! What the host lacks, and whether that can explain a run's failure.
//!
//! A shortage alone proves nothing, or every wrong answer on a small machine would be the judge's. Neither
//! do a program's words, which are its author's. It takes both.

use super::caps::{MOST_OPEN_FILES, MOST_THREADS};
use super::facts::{Breach, Ending};
use super::run::Output;
use crate::model::{Limits, MIB, format_size};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::path::Path;
use std::sync::LazyLock;

/// A JVM or node reserves gigabytes that it never uses, and each thread as much as the memory limit.
const AMPLE_ADDRESS_SPACE: u64 = 64 << 30;
/// The user's other processes count against this limit too.
const AMPLE_PROCESSES: u64 = 16 * MOST_THREADS;
/// With less than this, a program that ignores a failed write may have met one.
const NEARLY_FULL: u64 = MIB;
/// A complaint is sought within so many bytes of the end of each stream.
const END_OF_STREAM: usize = 64 << 10;

// What compilers and runtimes say when they are refused something, in lower case.
const NO_MEMORY: &[&str] = &[
    "out of memory",
    "memoryerror",
    "memory exhausted",
    "insufficient memory",
    "memory allocation",
    "cannot allocate",
    "not allocate",
    "failed to allocate",
    "allocation failed",
    "bad_alloc",
    "not reserve",
    "failed to reserve",
    "failed to map",
    "initialization of vm",
];
const NO_THREAD: &[&str] =
    &["temporarily unavailable", "start new thread", "native thread", "thread_create", "eagain", "cannot fork"];
const NO_STACK: &[&str] = &["raise maximum limit", "stack overflow", "segmentation fault"];
const NO_DESCRIPTOR: &[&str] = &["too many open files", "emfile", "error 24"];
const NO_LARGER_FILE: &[&str] = &["file too large", "file size limit", "efbig"];
const NO_DISK: &[&str] = &["no space left", "quota exceeded", "enospc", "bus error"];
/// It would live in `/dev/shm`, which Landlock cannot make private.
const NO_SEMAPHORE: &[&str] = &["_multiprocessing.semlock("];
const NO_CPU_TIME: &[&str] = &["cpu time limit", "killed"];

/// A judge that is started under a low soft limit does not pass it on. Init sets the limits that runs do have.
pub fn lift_soft_limits() {
    for resource in [Resource::As, Resource::Cpu, Resource::Data, Resource::Fsize, Resource::Nofile, Resource::Nproc] {
        let maximum = getrlimit(resource).maximum;
        // macOS refuses some of its own maxima.
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
}

pub fn machine_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        // SAFETY: the call takes a number and touches no memory.
        let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
        u64::try_from(pages).map_or(u64::MAX, |pages| pages * rustix::param::page_size() as u64)
    });
    *BYTES
}

/// Each new thread reserves this much too, and Linux refuses more at once than the machine has.
pub fn stack_for(memory_limit: u64) -> u64 {
    memory_limit.min(machine_memory() / 2)
}

/// Something of which the host gives a run less than its limits promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shortage {
    AddressSpace,
    Data,
    Stack,
    CpuTime,
    FileSize,
    OpenFiles,
    Processes,
}

impl Shortage {
    fn under(limits: &Limits) -> Vec<Self> {
        let needs = [
            (Self::AddressSpace, Resource::As, AMPLE_ADDRESS_SPACE + limits.memory),
            (Self::Data, Resource::Data, AMPLE_ADDRESS_SPACE + limits.memory),
            // Elsewhere the stack's size is fixed when a program is linked.
            (Self::Stack, Resource::Stack, if cfg!(target_os = "linux") { stack_for(limits.memory) } else { 0 }),
            (Self::CpuTime, Resource::Cpu, limits.time.as_secs() + 1),
            (Self::FileSize, Resource::Fsize, limits.scratch),
            (Self::OpenFiles, Resource::Nofile, MOST_OPEN_FILES),
            (Self::Processes, Resource::Nproc, AMPLE_PROCESSES),
        ];
        let is_short = |resource, need| getrlimit(resource).maximum.is_some_and(|maximum| maximum < need);
        needs.into_iter().filter(|&(_, resource, need)| is_short(resource, need)).map(|(kind, ..)| kind).collect()
    }

    fn describe(self) -> String {
        let (what, flag) = match self {
            Self::AddressSpace => ("address space", 'v'),
            Self::Data => ("data", 'd'),
            Self::Stack => ("the stack", 's'),
            Self::CpuTime => ("CPU time", 't'),
            Self::FileSize => ("the size of a file", 'f'),
            Self::OpenFiles => ("open files", 'n'),
            Self::Processes => ("processes", 'u'),
        };
        format!("the judge was started under a low limit on {what} (`ulimit -H -{flag}`)")
    }

    fn explains(self, output: &Output, words: &EndsOfOutput) -> bool {
        let ending = output.facts.ending;
        // As a program does that checks for a refusal, and has nothing to say about it.
        let gave_up = matches!(ending, Ending::Exited(1..)) && output.stderr.is_empty() && output.stdout.is_empty();
        match self {
            Self::AddressSpace | Self::Data => {
                gave_up
                    || matches!(ending, Ending::Signalled(libc::SIGSEGV | libc::SIGBUS | libc::SIGTRAP))
                    || ending == Ending::Unstartable(libc::ENOMEM)
                    || words.mention(NO_MEMORY)
                    || words.mention(NO_THREAD)
            }
            Self::Stack => ending == Ending::Signalled(libc::SIGSEGV) || words.mention(NO_STACK),
            Self::CpuTime => {
                matches!(ending, Ending::Signalled(libc::SIGKILL | libc::SIGXCPU)) || words.mention(NO_CPU_TIME)
            }
            Self::FileSize => ending == Ending::Breached(Breach::Scratch) || words.mention(NO_LARGER_FILE),
            Self::OpenFiles => words.mention(NO_DESCRIPTOR),
            Self::Processes => gave_up || words.mention(NO_THREAD),
        }
    }
}

/// Both streams in lower case, since a JVM or a compiler may complain on either.
struct EndsOfOutput(String);

impl EndsOfOutput {
    fn of(output: &Output) -> Self {
        let ends = [&output.stdout, &output.stderr].map(|bytes| &bytes[bytes.len().saturating_sub(END_OF_STREAM)..]);
        Self(String::from_utf8_lossy(&ends.concat()).to_lowercase())
    }

    fn mention(&self, complaints: &[&str]) -> bool {
        complaints.iter().any(|complaint| self.0.contains(complaint))
    }
}

/// A sentence for each way in which this host cannot give a run its limits.
pub fn shortages(limits: &Limits) -> Vec<String> {
    Shortage::under(limits).into_iter().map(Shortage::describe).chain(lack_of_memory(limits)).collect()
}

pub fn lack_of_memory(limits: &Limits) -> Option<String> {
    let memory = machine_memory();
    (limits.memory > memory).then(|| format!("this machine has only {} of memory", format_size(memory)))
}

/// What the host may have done to a run that failed. `temporary_folder` holds its scratch folder, if the host does.
pub fn cause_of_failure(output: &Output, limits: &Limits, temporary_folder: Option<&Path>) -> Option<String> {
    let ending = output.facts.ending;
    if matches!(ending, Ending::Breached(breach) if breach != Breach::Scratch && breach != Breach::WallTime) {
        return None;
    }

    let words = EndsOfOutput::of(output);
    if let Some(shortage) = Shortage::under(limits).into_iter().find(|shortage| shortage.explains(output, &words)) {
        return Some(shortage.describe());
    }

    let folder = temporary_folder?;
    if limits.processes && words.mention(NO_SEMAPHORE) {
        return Some("without namespaces, Python's processes cannot share a lock".to_owned());
    }
    let disk = rustix::fs::statvfs(folder).ok()?;
    let free = disk.f_bavail * disk.f_frsize;
    let is_refused = ending == Ending::Signalled(libc::SIGBUS) || words.mention(NO_DISK);
    let cause = if ending == Ending::Unstartable(libc::EACCES) && super::system::forbids_programs(&disk) {
        "is mounted `noexec`".to_owned()
    } else if ending != Ending::Breached(Breach::Scratch) && (free < NEARLY_FULL || free < limits.scratch && is_refused)
    {
        format!("has only {} free", format_size(free))
    } else {
        return None;
    };
    Some(format!("the temporary folder {} {cause} (TMPDIR chooses another)", folder.display()))
}
