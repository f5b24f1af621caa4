//! The Landlock rules that stand in for a private root where namespaces are forbidden.

use crate::execute::sandbox::launch::last_errno;
use crate::execute::sandbox::scratch::Scratch;
use crate::execute::sandbox::view::View;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::io::Errno;
use std::error::Error;
use std::os::fd::{AsRawFd, OwnedFd};

/// The newest version whose rights were considered here. An older kernel enforces those it knows.
const VERSION: ABI = ABI::V6;

pub fn build(view: &View, scratch: &Scratch) -> Result<OwnedFd, Box<dyn Error>> {
    let (read, all) = (AccessFs::from_read(VERSION), AccessFs::from_all(VERSION));
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))
        .map_err(|_| "this kernel does not offer it")?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(&view.paths, read))?
        // Landlock itself keeps other processes' environments, memory and descriptors closed.
        .add_rules(path_beneath_rules(["/proc", "/dev/random", "/dev/urandom"], read))?
        .add_rules(path_beneath_rules([scratch.program_folder()], read))?
        .add_rules(path_beneath_rules([scratch.folder(), "/dev/null".into()], all))?;
    Ok(Option::<OwnedFd>::from(ruleset).ok_or("this kernel does not offer it")?)
}

pub fn enforce(ruleset: &OwnedFd) -> Result<(), Errno> {
    // SAFETY: the call takes a descriptor and flags, and touches no memory.
    let outcome = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if outcome < 0 { Err(last_errno()) } else { Ok(()) }
}
