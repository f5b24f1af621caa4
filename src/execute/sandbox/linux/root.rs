//! The root of a jail's file system, which holds only what a program needs.

use crate::execute::sandbox::caps::MOST_SCRATCH_FILES;
use crate::execute::sandbox::context::ErrorContext;
use crate::execute::sandbox::folders::Folders;
use crate::execute::sandbox::view::{Link, View};
use rustix::fs::{FileType, Mode, OFlags, StatVfs, StatVfsMountFlags};
use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_bind_recursive, mount_change, mount_remount, unmount,
};
use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

const DEVICES: [&str; 3] = ["/dev/null", "/dev/random", "/dev/urandom"];
const NO_SUID_OR_DEVICES: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

/// A path of the host's, held open so that it can be bound into the new root.
pub struct HostPath {
    path: PathBuf,
    descriptor: OwnedFd,
}

/// A user namespace gets a `/proc` only if a whole one is in sight, and containers cover parts of
/// theirs. Their root may be able to mount a whole one, for this process alone.
pub fn uncover_proc() -> io::Result<()> {
    if !rustix::process::geteuid().is_root() || !fs::read_to_string("/proc/self/mounts")?.contains(" /proc/") {
        return Ok(());
    }

    // SAFETY: only the mounts are unshared, and not the table of descriptors.
    unsafe { rustix::thread::unshare_unsafe(rustix::thread::UnshareFlags::NEWNS) }?;
    make_mounts_private()?;
    Ok(mount("proc", "/proc", "proc", NO_SUID_OR_DEVICES | MountFlags::NOEXEC, None)?)
}

/// Keeps what is mounted from now on out of the host's sight.
pub fn make_mounts_private() -> io::Result<()> {
    Ok(mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?)
}

pub fn open_host_paths(view: &View) -> io::Result<Vec<HostPath>> {
    let mut paths = view.paths.clone();
    paths.extend(DEVICES.map(PathBuf::from));

    let mut opened = Vec::new();
    for path in paths {
        let descriptor =
            rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).context(path.display())?;
        opened.push(HostPath { path, descriptor });
    }
    Ok(opened)
}

/// While it is built, the new root is the working folder.
pub fn build_and_enter(
    host_paths: &[HostPath],
    links: &[Link],
    write_program: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    // Any folder will do to build on: only this mount namespace sees it covered.
    let mount_point = if Path::new("/sys").is_dir() { "/sys" } else { "/tmp" };
    mount("tmpfs", mount_point, "tmpfs", NO_SUID_OR_DEVICES, c"mode=755").context("mounting the root")?;
    std::env::set_current_dir(mount_point)?;

    for host_path in host_paths {
        bind_read_only(host_path).context(format_args!("binding {}", host_path.path.display()))?;
    }
    for folder in ["proc", Folders::PROGRAM_NAME, Folders::SCRATCH_NAME] {
        fs::create_dir(folder)?;
    }
    let proc_flags = NO_SUID_OR_DEVICES | MountFlags::NOEXEC | MountFlags::RDONLY;
    mount("proc", "proc", "proc", proc_flags, c"hidepid=2").context("mounting /proc")?;
    create_links(links);
    write_program(Path::new(Folders::PROGRAM_NAME))?;

    rustix::process::pivot_root(".", ".").context("changing the root")?;
    unmount(".", UnmountFlags::DETACH)?;
    Ok(mount_remount("/", MountFlags::BIND | MountFlags::RDONLY | NO_SUID_OR_DEVICES, "")?)
}

/// Creates the folders above `path` in the new root, and returns its place there.
fn prepare_place_for(path: &Path) -> io::Result<&Path> {
    let place = path.strip_prefix("/").map_err(io::Error::other)?;
    if let Some(parent) = place.parent() {
        fs::create_dir_all(parent)?;
    }
    Ok(place)
}

fn bind_read_only(source: &HostPath) -> io::Result<()> {
    let place = prepare_place_for(&source.path)?;
    if FileType::from_raw_mode(rustix::fs::fstat(&source.descriptor)?.st_mode).is_dir() {
        fs::create_dir(place)?;
    } else {
        File::create(place)?;
    }

    mount_bind_recursive(format!("/proc/self/fd/{}", source.descriptor.as_raw_fd()), place)?;
    match make_read_only(place) {
        // Linux has had that call since 5.12.
        Err(error) if error.kind() == io::ErrorKind::Unsupported => remount_each_read_only(place),
        outcome => outcome,
    }
}

fn remount_each_read_only(top: &Path) -> io::Result<()> {
    let top = top.canonicalize()?;
    for mount_point in mount_points()?.iter().filter(|mount_point| mount_point.starts_with(&top)) {
        // A user namespace may add to a mount's restrictions, and must repeat those that it has.
        let kept = MountFlags::from_bits_retain(rustix::fs::statvfs(mount_point)?.f_flag.bits() as u32)
            & (MountFlags::NODEV | MountFlags::NOEXEC);
        mount_remount(mount_point, MountFlags::BIND | MountFlags::RDONLY | MountFlags::NOSUID | kept, "")?;
    }
    Ok(())
}

fn mount_points() -> io::Result<Vec<PathBuf>> {
    let table = fs::read("/proc/self/mounts")?;
    let fields = table.split(|&byte| byte == b'\n').filter_map(|line| line.split(|&byte| byte == b' ').nth(1));
    Ok(fields.map(without_octal_escapes).collect())
}

/// The kernel writes a space in a path as `\040`.
fn without_octal_escapes(field: &[u8]) -> PathBuf {
    let mut pieces = field.split(|&byte| byte == b'\\');
    let mut path = pieces.next().unwrap_or_default().to_vec();
    for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(3)) {
        path.extend(u8::from_str_radix(&String::from_utf8_lossy(digits), 8));
        path.extend(rest);
    }
    OsString::from_vec(path).into()
}

pub fn forbids_programs(disk: &StatVfs) -> bool {
    disk.f_flag.contains(StatVfsMountFlags::NOEXEC)
}

/// Unlike a remount, `mount_setattr` reaches the mounts below too.
fn make_read_only(mount_point: &Path) -> io::Result<()> {
    let path = CString::new(mount_point.as_os_str().as_encoded_bytes())?;
    let attributes = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };

    // SAFETY: the path and the attributes are live for the call, and the size is the attributes'.
    let outcome = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            &raw const attributes,
            size_of_val(&attributes),
        )
    };
    if outcome < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The view's links, and those that programs expect of any system.
fn create_links(links: &[Link]) {
    for link in links {
        try_to_link(&link.name, &link.target);
    }

    let scratch = Path::new("/").join(Folders::SCRATCH_NAME);
    try_to_link("/dev/fd", "/proc/self/fd");
    try_to_link("/dev/stdin", "/proc/self/fd/0");
    try_to_link("/dev/stdout", "/proc/self/fd/1");
    try_to_link("/dev/stderr", "/proc/self/fd/2");
    try_to_link("/dev/shm", &scratch);
    try_to_link("/tmp", &scratch);
}

fn try_to_link(name: impl AsRef<Path>, target: impl AsRef<Path>) {
    let name = name.as_ref();

    // No link is followed on the way, as it would still lead to the host's root.
    let is_behind_link = name.ancestors().skip(1).any(|folder| folder.strip_prefix("/").is_ok_and(Path::is_symlink));
    if is_behind_link {
        return;
    }

    if let Ok(place) = prepare_place_for(name) {
        // The name may be there already, through a bound folder or a toolchain under /tmp.
        let _ = symlink(target, place);
    }
}

/// Puts an empty tmpfs in place of the last one.
pub fn mount_scratch(folder: &Path, limit: u64) -> io::Result<()> {
    // Before the first run there is none.
    let _ = unmount(folder, UnmountFlags::DETACH);

    let options = CString::new(format!("size={limit},nr_inodes={MOST_SCRATCH_FILES},mode=700"))?;
    Ok(mount("tmpfs", folder, "tmpfs", NO_SUID_OR_DEVICES | MountFlags::NOATIME, options.as_c_str())?)
}
