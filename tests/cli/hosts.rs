//! The kinds of machine and user that the sandbox must work for, made here by filtering system calls.

use crate::place::{JUDGE, Place, Ran, skip};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::LazyLock;

/// Belongs to nobody, and differs from the user that root's sandbox maps to.
const ORDINARY_USER: u32 = 65_533;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Namespaces,
    Landlock,
    Limits,
}

impl Level {
    /// As the judge prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Namespaces => "namespaces",
            Self::Landlock => "landlock",
            Self::Limits => "limits",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    /// Whoever runs the tests.
    Current,
    /// One without privileges, which only root can become.
    Ordinary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host {
    /// The best that it offers.
    pub level: Level,
    pub user: User,
}

/// Each level that confines, as this user and, under root, as an ordinary one too.
pub fn confining() -> Vec<Host> {
    static OFFERED: LazyLock<Vec<Host>> = LazyLock::new(|| wanted().into_iter().filter(Host::is_offered).collect());

    for host in wanted() {
        if !OFFERED.contains(&host) {
            skip(&format!("this machine cannot offer {host:?}"));
        }
    }
    OFFERED.clone()
}

/// Those that confine, and one that only limits.
pub fn at_every_level() -> Vec<Host> {
    let mut hosts = confining();
    hosts.push(Host { level: Level::Limits, user: User::Current });
    hosts
}

/// A user whom file permissions bind.
pub fn unprivileged_user() -> User {
    if is_root() { User::Ordinary } else { User::Current }
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn wanted() -> Vec<Host> {
    let mut hosts = Vec::new();
    for level in [Level::Namespaces, Level::Landlock] {
        hosts.push(Host { level, user: User::Current });
        if is_root() {
            hosts.push(Host { level, user: User::Ordinary });
        }
    }
    hosts
}

impl Host {
    pub fn command(self, place: &Place, arguments: &str) -> Command {
        let mut command = match self.user {
            User::Current => place.command(arguments),
            User::Ordinary => as_ordinary_user(place, arguments),
        };

        if let Some(filter) = self.filter_against_better_levels() {
            // SAFETY: installing a compiled filter makes two system calls, and allocates nothing.
            unsafe { command.pre_exec(move || install(&filter)) };
        }
        command
    }

    pub fn run(self, place: &Place, arguments: &str) -> Ran {
        Ran::of(&mut self.command(place, &format!("run --cases cases --json - --jobs 1 {arguments}")))
    }

    /// With an empty search path, so that no time goes on finding languages.
    pub fn doctor(self, place: &Place) -> Ran {
        Ran::of(self.command(place, "doctor").env("PATH", ""))
    }

    fn is_offered(&self) -> bool {
        self.doctor(&Place::new()).out.starts_with(&format!("Sandbox: {}", self.level.name()))
    }

    /// Refuses what they need, as a container runtime does.
    fn filter_against_better_levels(self) -> Option<BpfProgram> {
        if self.level == Level::Namespaces {
            return None;
        }

        let mut refused = BTreeMap::from([(libc::SYS_clone, vec![asks_for_user_namespace()])]);
        if self.level == Level::Limits {
            refused.insert(libc::SYS_landlock_create_ruleset, Vec::new());
        }

        let refusal = SeccompAction::Errno(libc::EPERM as u32);
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(refused, SeccompAction::Allow, refusal, architecture).unwrap();
        Some(filter.try_into().unwrap())
    }
}

fn asks_for_user_namespace() -> SeccompRule {
    let flag = libc::CLONE_NEWUSER as u64;
    let has_flag = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag).unwrap();
    SeccompRule::new(vec![has_flag]).unwrap()
}

fn install(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
}

/// The build folder may be closed to that user, so they get a copy of the binary.
fn as_ordinary_user(place: &Place, arguments: &str) -> Command {
    let copy = place.path("judge-copy");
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
