//! Moves init into namespaces of its own, on a root that holds only what a program needs.

use crate::execute::sandbox::During;
use crate::execute::sandbox::scratch::{MOST_FILES, Scratch};
use crate::execute::sandbox::view::View;
use crate::execute::sandbox::watch::MOST_THREADS;
use rustix::fs::{Mode, OFlags};
use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_bind_recursive, mount_change, mount_remount, unmount,
};
use rustix::process::{DumpableBehavior, Gid, Pid, Resource, Rlimit, Signal, Uid, WaitOptions};
use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

/// The user and group inside. Not 0, so that a program starts with no capabilities.
const INSIDE: u32 = 1000;
/// What the host's root maps to, since process limits do not bind root.
const NOBODY: u32 = 65534;
/// Any folder will do to build the new root on: only this mount namespace sees it covered.
const BUILDING_SITE: &str = "/sys";
const DEVICES: [&str; 3] = ["/dev/null", "/dev/random", "/dev/urandom"];
const PLAIN: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

/// Returns in a new process, the first of its namespaces. The caller's process waits for it and exits.
pub fn enter(view: &View, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    // If this is refused, mounting `/proc` below says so.
    let _ = uncover_proc();
    fork_into_namespaces()?;
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).during("making mounts private")?;
    // Opened while still the host's user, who can reach a toolchain in their own home.
    let open = |path: &Path| {
        Ok((
            path.to_owned(),
            rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).during(path.display())?,
        ))
    };
    let sources: Vec<(PathBuf, OwnedFd)> =
        view.paths.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new)).map(open).collect::<io::Result<_>>()?;
    // Refused where the host's user is unprivileged, and then there is nothing to gain.
    let _ = rustix::thread::set_thread_groups(&[]);
    let (user, group) = (Uid::from_raw(INSIDE), Gid::from_raw(INSIDE));
    rustix::thread::set_thread_res_gid(group, group, group).during("changing group")?;
    rustix::thread::set_thread_res_uid(user, user, user).during("changing user")?;
    rustix::process::umask(Mode::from_raw_mode(0o022));
    let site = if Path::new(BUILDING_SITE).is_dir() { BUILDING_SITE } else { "/tmp" };
    mount("tmpfs", site, "tmpfs", PLAIN, c"mode=755").during("mounting the root")?;
    std::env::set_current_dir(site)?;
    for (path, source) in &sources {
        bind_read_only(source, path).during(format_args!("binding {}", path.display()))?;
    }
    furnish(view)?;
    fill(Path::new(Scratch::PROGRAM))?;
    rustix::process::pivot_root(".", ".").during("changing the root")?;
    unmount(".", UnmountFlags::DETACH)?;
    mount_remount("/", MountFlags::BIND | MountFlags::RDONLY | PLAIN, "")?;
    rustix::system::sethostname(b"judge")?;
    // The watcher names the breach at `MOST_THREADS`; this stops a burst between its looks.
    let most =
        rustix::process::getrlimit(Resource::Nproc).maximum.map_or(2 * MOST_THREADS, |most| most.min(2 * MOST_THREADS));
    rustix::process::setrlimit(Resource::Nproc, Rlimit { current: Some(most), maximum: Some(most) })?;
    // Programs run as the same user, and must not see into init.
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    // Set last, since a change of user clears it.
    Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// A user namespace gets a `/proc` only if a whole one is in sight, and containers cover parts of
/// theirs. Their root may be able to mount a whole one, for this process alone.
fn uncover_proc() -> io::Result<()> {
    if !rustix::process::geteuid().is_root() || !fs::read_to_string("/proc/self/mounts")?.contains(" /proc/") {
        return Ok(());
    }
    // SAFETY: only the mounts are unshared, and not the table of descriptors.
    unsafe { rustix::thread::unshare_unsafe(rustix::thread::UnshareFlags::NEWNS) }?;
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    Ok(mount("proc", "/proc", "proc", PLAIN | MountFlags::NOEXEC, None)?)
}

fn fork_into_namespaces() -> io::Result<()> {
    let (mut is_mapped, mut say_mapped) = io::pipe()?;
    let flags = libc::CLONE_NEWUSER
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWUTS;
    // SAFETY: with no stack and no shared memory this is `fork`, and the process has one thread.
    let pid = unsafe {
        libc::syscall(libc::SYS_clone, libc::c_long::from(flags | libc::SIGCHLD), 0usize, 0usize, 0usize, 0usize)
    };
    if pid < 0 {
        return Err(io::Error::last_os_error()).during("creating namespaces");
    }
    let Some(child) = Pid::from_raw(pid as i32) else {
        drop(say_mapped);
        if is_mapped.read_exact(&mut [0]).is_err() {
            // The parent reports why.
            std::process::exit(1);
        }
        return Ok(());
    };
    map_users(child).during("mapping the user")?;
    say_mapped.write_all(&[1])?;
    rustix::process::waitpid(Some(child), WaitOptions::empty())?;
    std::process::exit(0)
}

fn map_users(child: Pid) -> io::Result<()> {
    let write = |file: &str, text: &str| fs::write(format!("/proc/{}/{file}", child.as_raw_pid()), text);
    let map = |file: &str, host: u32| write(file, &format!("{INSIDE} {host} 1"));
    let (user, group) = (rustix::process::geteuid(), rustix::process::getegid());
    // The root of a rootless container may have no other user to offer.
    if user.is_root() && map("uid_map", NOBODY).is_ok() {
        return map("gid_map", NOBODY);
    }
    write("setgroups", "deny")?;
    map("uid_map", user.as_raw())?;
    map("gid_map", group.as_raw())
}

/// Below the new root, which is the working folder.
fn inside(path: &Path) -> io::Result<&Path> {
    let relative = path.strip_prefix("/").map_err(io::Error::other)?;
    relative.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(relative)
}

fn bind_read_only(source: &OwnedFd, path: &Path) -> io::Result<()> {
    let target = inside(path)?;
    if rustix::fs::FileType::from_raw_mode(rustix::fs::fstat(source)?.st_mode).is_dir() {
        fs::create_dir(target)?;
    } else {
        File::create(target)?;
    }
    mount_bind_recursive(format!("/proc/self/fd/{}", source.as_raw_fd()), target)?;
    // Unlike a remount, `mount_setattr` reaches the mounts below too. It takes `struct mount_attr`.
    let attributes: [u64; 4] = [libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID, 0, 0, 0];
    let target = CString::new(target.as_os_str().as_encoded_bytes())?;
    // SAFETY: the path and the attributes are live for the call, and the size is the attributes'.
    let outcome = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            target.as_ptr(),
            libc::AT_RECURSIVE,
            attributes.as_ptr(),
            size_of_val(&attributes),
        )
    };
    if outcome < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn furnish(view: &View) -> io::Result<()> {
    for folder in ["proc", Scratch::PROGRAM, Scratch::WRITABLE] {
        fs::create_dir(folder)?;
    }
    mount("proc", "proc", "proc", PLAIN | MountFlags::NOEXEC | MountFlags::RDONLY, c"hidepid=2")
        .during("mounting /proc")?;
    let scratch = format!("/{}", Scratch::WRITABLE);
    let usual = [
        ("/dev/fd", "/proc/self/fd"),
        ("/dev/stdin", "/proc/self/fd/0"),
        ("/dev/stdout", "/proc/self/fd/1"),
        ("/dev/stderr", "/proc/self/fd/2"),
        ("/dev/shm", &scratch),
        ("/tmp", &scratch),
    ];
    let aliases = view.aliases.iter().map(|(name, real)| (name.as_path(), real.as_path()));
    for (name, real) in aliases.chain(usual.map(|(name, real)| (Path::new(name), Path::new(real)))) {
        // The name may be there already, through a bound folder or a toolchain under /tmp. No link
        // is followed on the way, as it would still lead to the host's root.
        let is_behind_link =
            name.ancestors().skip(1).any(|folder| folder.strip_prefix("/").is_ok_and(Path::is_symlink));
        if !is_behind_link {
            let _ = inside(name).and_then(|link| symlink(real, link));
        }
    }
    Ok(())
}

pub fn mount_scratch(folder: &Path, limit: u64) -> io::Result<()> {
    // Before the first run there is none.
    let _ = unmount(folder, UnmountFlags::DETACH);
    let options = CString::new(format!("size={limit},nr_inodes={MOST_FILES},mode=700"))?;
    Ok(mount("tmpfs", folder, "tmpfs", PLAIN | MountFlags::NOATIME, options.as_c_str())?)
}
