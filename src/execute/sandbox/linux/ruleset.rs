//! The Landlock rules that stand in for a private root where namespaces are forbidden.

use crate::execute::sandbox::child::last_errno;
use crate::execute::sandbox::folders::Folders;
use crate::execute::sandbox::view::View;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::io::Errno;
use std::error::Error;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

/// The newest version whose rights were considered here. An older kernel enforces those it knows.
const VERSION: ABI = ABI::V6;
const NOT_OFFERED: &str = "this kernel does not offer it";

pub fn build(view: &View, folders: &Folders) -> Result<OwnedFd, Box<dyn Error>> {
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
        .add_rules(path_beneath_rules(["/proc", "/dev/random", "/dev/urandom"], read))?
        .add_rules(path_beneath_rules([folders.program()], read))?
        .add_rules(path_beneath_rules([folders.scratch(), Path::new("/dev/null")], all))?;
    Ok(Option::<OwnedFd>::from(ruleset).ok_or(NOT_OFFERED)?)
}

/// Restricts the calling process from now on. It must not allocate, lock or log.
pub fn enforce(ruleset: &OwnedFd) -> Result<(), Errno> {
    // SAFETY: the call takes a descriptor and flags, and touches no memory.
    let outcome = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if outcome < 0 { Err(last_errno()) } else { Ok(()) }
}
