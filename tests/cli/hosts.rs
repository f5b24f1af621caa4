//! The kinds of machine and user that the sandbox must work for, made here by filtering system calls.

use crate::place::{JUDGE, Place, Ran, skip};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// Belongs to nobody, and differs from the user that root's sandbox maps to.
const ORDINARY_USER: u32 = 65_533;

#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// The best that it offers.
    pub level: &'static str,
    pub drops_root: bool,
}

/// Each level that confines, as this user and, under root, as an ordinary one too.
pub fn confining() -> Vec<Host> {
    static AVAILABLE: LazyLock<Vec<(Host, bool)>> = LazyLock::new(|| {
        let users = [false, true].into_iter().take(if rustix::process::geteuid().is_root() { 2 } else { 1 });
        let hosts = users.flat_map(|drops_root| ["namespaces", "landlock"].map(|level| Host { level, drops_root }));
        let offers = |host: Host| {
            Ran::of(host.command(&Place::new(), "doctor").env("PATH", ""))
                .out
                .starts_with(&format!("Sandbox: {}", host.level))
        };
        hosts.map(|host| (host, offers(host))).collect()
    });
    AVAILABLE
        .iter()
        .filter(|(_, is_available)| !is_available)
        .for_each(|(host, _)| skip(&format!("this machine cannot offer {host:?}")));
    AVAILABLE.iter().filter(|(_, is_available)| *is_available).map(|&(host, _)| host).collect()
}

impl Host {
    pub fn command(self, place: &Place, arguments: &str) -> Command {
        let mut command = if self.drops_root { as_ordinary_user(place, arguments) } else { place.command(arguments) };
        if let Some(filter) = self.refusals() {
            // SAFETY: installing a compiled filter makes two system calls, and allocates nothing.
            unsafe {
                command
                    .pre_exec(move || seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error()))
            };
        }
        command
    }

    pub fn run(self, place: &Place, arguments: &str) -> Ran {
        Ran::of(&mut self.command(place, &format!("run --cases cases --json - --jobs 1 {arguments}")))
    }

    /// As a container runtime refuses them.
    fn refusals(self) -> Option<BpfProgram> {
        let flag = libc::CLONE_NEWUSER as u64;
        let new_user = SeccompRule::new(vec![
            SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag).unwrap(),
        ])
        .unwrap();
        let calls = [(libc::SYS_clone, vec![new_user]), (libc::SYS_landlock_create_ruleset, Vec::new())];
        let refused = ["namespaces", "landlock", "limits"]
            .iter()
            .position(|&level| level == self.level)
            .filter(|&count| count > 0)?;
        let (refusal, machine) = (SeccompAction::Errno(libc::EPERM as u32), std::env::consts::ARCH.try_into().unwrap());
        Some(
            SeccompFilter::new(calls.into_iter().take(refused).collect(), SeccompAction::Allow, refusal, machine)
                .unwrap()
                .try_into()
                .unwrap(),
        )
    }
}

/// The build folder may be closed to that user, so they get a copy of the binary.
fn as_ordinary_user(place: &Place, arguments: &str) -> Command {
    let copy: PathBuf = place.path("judge-copy");
    if !copy.exists() {
        Ran::of(&mut place.tool("cp", &format!("'{JUDGE}' judge-copy"))).exits(0);
    }
    Ran::of(&mut place.tool("chown", &format!("-R {ORDINARY_USER}:{ORDINARY_USER} ."))).exits(0);
    let mut command = place.tool(copy, arguments);
    command
        .uid(ORDINARY_USER)
        .gid(ORDINARY_USER)
        .env("HOME", place.path("home"))
        .env("JUDGE_CACHE_DIR", place.path("home/builds"));
    command
}
