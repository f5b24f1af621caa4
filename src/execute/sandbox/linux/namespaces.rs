//! Moves init into namespaces of its own, as a user without privileges.

use super::root;
use crate::execute::sandbox::caps::MOST_THREADS;
use crate::execute::sandbox::context::ErrorContext;
use crate::execute::sandbox::view::View;
use rustix::fs::Mode;
use rustix::process::{DumpableBehavior, Gid, Pid, Resource, Rlimit, Signal, Uid, WaitOptions, getrlimit, setrlimit};
use std::ffi::{c_int, c_long};
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

const NEW_NAMESPACES: c_int = libc::CLONE_NEWUSER
    | libc::CLONE_NEWNS
    | libc::CLONE_NEWPID
    | libc::CLONE_NEWNET
    | libc::CLONE_NEWIPC
    | libc::CLONE_NEWUTS;
/// The user and group inside. Not 0, so that a program starts with no capabilities.
const ID_INSIDE: u32 = 1000;
/// What the host's root maps to, since process limits do not bind root.
const NOBODY: u32 = 65534;
const UMASK: Mode = Mode::WGRP.union(Mode::WOTH);
/// The watcher names the breach at `MOST_THREADS`; this stops a burst between its samples.
const HARD_THREAD_LIMIT: u64 = 2 * MOST_THREADS;

/// Returns in a new process, the first of its namespaces. The caller's process waits for it and exits.
pub fn enter(view: &View, write_program: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    // If this is refused, mounting the new root's `/proc` says so.
    let _ = root::uncover_proc();
    fork_into_namespaces()?;
    root::make_mounts_private().context("making mounts private")?;

    // Opened while still the host's user, who can reach a toolchain in their own home.
    let host_paths = root::open_host_paths(view)?;
    become_inside_user()?;
    root::build_and_enter(&host_paths, &view.links, write_program)?;

    rustix::system::sethostname(b"judge")?;
    limit_threads()?;
    // Programs run as the same user, and must not see into init.
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    // Set last, since a change of user clears it.
    Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

fn fork_into_namespaces() -> io::Result<()> {
    // One byte through this pipe tells the child that its user is mapped.
    let (mut mapped_reader, mut mapped_writer) = io::pipe()?;

    let flags = c_long::from(NEW_NAMESPACES | libc::SIGCHLD);
    // SAFETY: with no stack and no shared memory this is `fork`, and the process has one thread.
    let pid = unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) };
    if pid < 0 {
        return Err(io::Error::last_os_error()).context("creating namespaces");
    }

    match Pid::from_raw(pid as i32) {
        Some(child) => {
            map_user_and_group(child).context("mapping the user")?;
            mapped_writer.write_all(&[1])?;
            rustix::process::waitpid(Some(child), WaitOptions::empty())?;
            std::process::exit(0)
        }
        None => {
            drop(mapped_writer);
            if mapped_reader.read_exact(&mut [0]).is_err() {
                // The parent reports why.
                std::process::exit(1);
            }
            Ok(())
        }
    }
}

fn map_user_and_group(child: Pid) -> io::Result<()> {
    let process = Path::new("/proc").join(child.as_raw_pid().to_string());
    let user = rustix::process::geteuid();
    let group = rustix::process::getegid();

    // The root of a rootless container may have no other user to offer.
    if user.is_root() && map_id(&process.join("uid_map"), NOBODY).is_ok() {
        return map_id(&process.join("gid_map"), NOBODY);
    }

    fs::write(process.join("setgroups"), "deny")?;
    map_id(&process.join("uid_map"), user.as_raw())?;
    map_id(&process.join("gid_map"), group.as_raw())
}

fn map_id(map_file: &Path, id_on_host: u32) -> io::Result<()> {
    fs::write(map_file, format!("{ID_INSIDE} {id_on_host} 1"))
}

fn become_inside_user() -> io::Result<()> {
    // Refused where the host's user is unprivileged, and then there is nothing to gain.
    let _ = rustix::thread::set_thread_groups(&[]);

    let group = Gid::from_raw(ID_INSIDE);
    rustix::thread::set_thread_res_gid(group, group, group).context("changing group")?;
    let user = Uid::from_raw(ID_INSIDE);
    rustix::thread::set_thread_res_uid(user, user, user).context("changing user")?;

    rustix::process::umask(UMASK);
    Ok(())
}

fn limit_threads() -> io::Result<()> {
    let allowed = match getrlimit(Resource::Nproc).maximum {
        Some(maximum) => HARD_THREAD_LIMIT.min(maximum),
        None => HARD_THREAD_LIMIT,
    };
    Ok(setrlimit(Resource::Nproc, Rlimit { current: Some(allowed), maximum: Some(allowed) })?)
}
