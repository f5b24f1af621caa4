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

/// Each level that confines, as this user alone.
pub fn confining_levels() -> Vec<Host> {
    confining().into_iter().filter(|host| host.user == User::Current).collect()
}

/// Those of the levels that keep a run's files in the host's temporary folder.
pub fn without_namespaces() -> Vec<Host> {
    at_every_level().into_iter().filter(|host| host.user == User::Current && host.level != Level::Namespaces).collect()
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
        self.held_to_level(match self.user {
            User::Current => place.command(arguments),
            User::Ordinary => as_ordinary_user(place, arguments),
        })
    }

    /// For a command that starts the judge in some other way, as the current user.
    pub fn held_to_level(self, mut command: Command) -> Command {
        let mut refused = BTreeMap::new();
        if self.level != Level::Namespaces {
            // As a container runtime does.
            refused.insert(libc::SYS_clone, vec![has_flag(libc::CLONE_NEWUSER)]);
        }
        if self.level == Level::Limits {
            refused.insert(libc::SYS_landlock_create_ruleset, Vec::new());
        }
        if !refused.is_empty() {
            refuse(&mut command, refused, libc::EPERM);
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
}

/// Makes these calls fail, for the command and all that it starts. A call with no rules always does.
pub fn refuse(command: &mut Command, calls: BTreeMap<i64, Vec<SeccompRule>>, errno: i32) {
    let architecture = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(errno as u32), architecture);
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    // SAFETY: installing a compiled filter makes two system calls, and allocates nothing.
    unsafe { command.pre_exec(move || install(&filter)) };
}

/// In the first argument.
pub fn has_flag(flag: i32) -> SeccompRule {
    let flag = flag as u64;
    let is_set = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag).unwrap();
    SeccompRule::new(vec![is_set]).unwrap()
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
