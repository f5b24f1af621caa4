//! The Landlock rules that stand in for a private root where namespaces are forbidden.

use crate::execute::sandbox::child::last_errno;
use crate::execute::sandbox::folders::Folders;
use crate::execute::sandbox::view::View;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use std::error::Error;
use std::ffi::c_long;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::path::Path;

/// The newest version whose rights were considered here. An older kernel enforces those it knows.
const VERSION: ABI = ABI::V6;
const NOT_OFFERED: &str = "this kernel does not offer it";

/// All that runtimes ask of `/proc` but their own folder, and nothing about another process.
const PROC_OF_MACHINE: [&str; 9] = [
    "/proc/cgroups",
    "/proc/cpuinfo",
    "/proc/filesystems",
    "/proc/loadavg",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys",
    "/proc/uptime",
    "/proc/version",
];
// As in the kernel's `landlock.h`.
const RULE_PATH_BENEATH: c_long = 1;
const READ_FILES_AND_FOLDERS: u64 = 1 << 2 | 1 << 3;

#[repr(C, packed)]
struct PathBeneath {
    allowed_access: u64,
    parent: RawFd,
}

/// A rule names a folder that exists, so runs that start processes are given the whole of `/proc`.
pub fn build(view: &View, folders: &Folders, sees_all_processes: bool) -> Result<OwnedFd, Box<dyn Error>> {
    let read = AccessFs::from_read(VERSION);
    let all = AccessFs::from_all(VERSION);

    let forbidding_all = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))
        .map_err(|_| NOT_OFFERED)?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(VERSION))?
        .create()?;

    let ruleset = forbidding_all
        .add_rules(path_beneath_rules(&view.paths, read))?
        // Landlock itself keeps other processes' environments, memory and descriptors closed.
        .add_rules(path_beneath_rules(if sees_all_processes { &["/proc"][..] } else { &PROC_OF_MACHINE }, read))?
        .add_rules(path_beneath_rules(["/dev/random", "/dev/urandom"], read))?
        .add_rules(path_beneath_rules([folders.program()], read))?
        .add_rules(path_beneath_rules([folders.scratch(), Path::new("/dev/null")], all))?;
    Ok(Option::<OwnedFd>::from(ruleset).ok_or(NOT_OFFERED)?)
}

/// Adds the calling process's folder in `/proc`. It must not allocate, lock or log.
pub fn allow_own_process(ruleset: &OwnedFd) -> Result<(), Errno> {
    let folder = rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let rule = PathBeneath { allowed_access: READ_FILES_AND_FOLDERS, parent: folder.as_raw_fd() };
    // SAFETY: the rule is live for the call, and laid out as the kernel's is.
    let outcome = unsafe {
        libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), RULE_PATH_BENEATH, &raw const rule, 0)
    };
    if outcome < 0 { Err(last_errno()) } else { Ok(()) }
}

/// Restricts the calling process from now on. It must not allocate, lock or log.
pub fn enforce(ruleset: &OwnedFd) -> Result<(), Errno> {
    // SAFETY: the call takes a descriptor and flags, and touches no memory.
    let outcome = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if outcome < 0 { Err(last_errno()) } else { Ok(()) }
}
