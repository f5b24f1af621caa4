//! The one folder that a run may write to, and the program's files beside it.

use super::During;
use super::init::{Orders, Replies};
use super::protocol::{FileHeader, Reply, copy_exactly, send};
use std::fs::{self, OpenOptions, Permissions};
use std::io::{self, BufReader};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use tempfile::TempDir;
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt as _;

/// Each file counts as at least this share of the limit, which caps their number too.
pub const MOST_FILES: u64 = 4096;
const WALK_PERIOD: Duration = Duration::from_millis(20);

/// What changes in a folder's metadata when a run leaves anything in it.
type Stamp = (i64, i64, i64, i64, u32);

pub struct Scratch {
    /// `None` inside namespaces, where the folders are at the root and scratch is a tmpfs.
    on_host: Option<TempDir>,
    limit: u64,
    when_fresh: Option<Stamp>,
    last_walk: (Instant, u64),
}

impl Scratch {
    pub const PROGRAM: &str = "submission";
    pub const WRITABLE: &str = "scratch";

    pub fn new(on_host: Option<TempDir>) -> Self {
        Self { on_host, limit: 0, when_fresh: None, last_walk: (Instant::now(), 0) }
    }

    /// Folders under the host's `temporary_folder`, with the program's files written by `fill`.
    pub fn on_host(temporary_folder: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let make = |within| tempfile::Builder::new().prefix("judge-").permissions(private).tempdir_in(within);
        let scratch =
            Self::new(Some(temporary_folder.canonicalize().and_then(make).during(temporary_folder.display())?));
        fs::create_dir(scratch.program_folder())?;
        fill(&scratch.program_folder())?;
        Ok(scratch)
    }

    fn base(&self) -> &Path {
        self.on_host.as_ref().map_or(Path::new("/"), TempDir::path)
    }

    pub fn program_folder(&self) -> PathBuf {
        self.base().join(Self::PROGRAM)
    }

    pub fn folder(&self) -> PathBuf {
        self.base().join(Self::WRITABLE)
    }

    fn stamp(&self) -> Option<Stamp> {
        let seen = fs::symlink_metadata(self.folder()).ok()?;
        Some((seen.atime(), seen.mtime(), seen.ctime(), seen.ctime_nsec(), seen.mode()))
    }

    fn is_untouched(&self) -> bool {
        self.when_fresh.is_some() && self.stamp() == self.when_fresh
    }

    /// Makes it empty and init's working folder. Returns whether that took a new folder.
    pub fn renew(&mut self, limit: u64) -> io::Result<bool> {
        // Most runs write nothing, and a new tmpfs costs a large part of what starting them does.
        if limit == self.limit && self.is_untouched() {
            return Ok(false);
        }
        let folder = self.folder();
        std::env::set_current_dir("/")?;
        match self.on_host {
            Some(_) => remove(&folder).and_then(|()| fs::create_dir(&folder))?,
            None => super::system::mount_scratch(&folder, limit)?,
        }
        // From the epoch, any change shows, even one within the same tick of the clock.
        fs::File::open(&folder)?.set_modified(SystemTime::UNIX_EPOCH)?;
        std::env::set_current_dir(&folder)?;
        (self.limit, self.when_fresh, self.last_walk) = (limit, self.stamp(), (Instant::now(), 0));
        Ok(true)
    }

    /// Bytes in use, measured as often as is cheap.
    pub fn current_use(&mut self) -> io::Result<u64> {
        if self.on_host.is_none() {
            let seen = rustix::fs::statvfs(self.folder())?;
            return Ok(if seen.f_ffree == 0 { self.limit } else { (seen.f_blocks - seen.f_bfree) * seen.f_frsize });
        }
        if self.last_walk.0.elapsed() > WALK_PERIOD {
            self.last_walk = (Instant::now(), self.walk());
        }
        Ok(self.last_walk.1)
    }

    pub fn final_use(&mut self) -> io::Result<u64> {
        match self.on_host {
            None => self.current_use(),
            Some(_) => Ok(if self.is_untouched() { 0 } else { self.walk() }),
        }
    }

    /// The memory that so much scratch space takes: on a tmpfs, all of it.
    pub fn memory_for(&self, used: u64) -> u64 {
        if self.on_host.is_none() { used } else { 0 }
    }

    fn walk(&self) -> u64 {
        let size = |entry: walkdir::DirEntry| entry.metadata().map_or(0, |seen| seen.blocks() * 512);
        let sizes: Vec<u64> =
            WalkDir::new(self.folder()).into_iter().flatten().take(MOST_FILES as usize).map(size).collect();
        if sizes.len() as u64 == MOST_FILES { self.limit } else { sizes.iter().sum() }
    }

    /// Sends the plain files below `name`. Nothing runs any more, so what is no link stays none.
    pub fn send_files(&self, name: &str, mut allowance: u64, replies: &mut Replies<'_>) -> io::Result<()> {
        let folder = self.folder().join(name);
        if !fs::symlink_metadata(&folder).is_ok_and(|seen| seen.is_dir()) {
            return Ok(());
        }
        for entry in WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            let file = OpenOptions::new().read(true).custom_flags(libc::O_NOFOLLOW).open(entry.path())?;
            let length = file.metadata()?.len();
            allowance = allowance
                .checked_sub(length)
                .ok_or_else(|| io::Error::other("the files made are larger than the scratch space"))?;
            let name = entry.path().strip_prefix(&folder).map_err(io::Error::other)?.to_string_lossy().into_owned();
            send(replies, &Reply::File(FileHeader { name, length }))?;
            copy_exactly(&mut BufReader::new(file), length, replies)?;
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.on_host.is_some() {
            let _ = remove(&self.folder());
        }
    }
}

/// Removes a folder, even one in which a run took away its own permissions.
fn remove(folder: &Path) -> io::Result<()> {
    if fs::remove_dir_all(folder).is_ok() || !fs::exists(folder)? {
        return Ok(());
    }
    let mut locked = vec![folder.to_owned()];
    while let Some(path) = locked.pop() {
        if fs::symlink_metadata(&path)?.is_dir() {
            fs::set_permissions(&path, Permissions::from_mode(0o700))?;
            locked.extend(fs::read_dir(&path)?.flatten().map(|entry| entry.path()));
        }
    }
    fs::remove_dir_all(folder)
}

/// Stores the files whose bytes come next. A name that ends in `/` is a folder.
pub fn write_files(folder: &Path, files: &[FileHeader], orders: &mut Orders<'_>) -> io::Result<()> {
    for FileHeader { name, length } in files {
        let path = folder.join(name);
        let mut write = || {
            if let Some((parent, _)) = name.rsplit_once('/') {
                fs::create_dir_all(folder.join(parent))?;
            }
            if name.ends_with('/') {
                return Ok(());
            }
            copy_exactly(orders, *length, &mut OpenOptions::new().write(true).create_new(true).mode(0o755).open(&path)?)
        };
        write().during(format_args!("writing {}", path.display()))?;
    }
    Ok(())
}
