//! Renews and measures the one folder that a run may write to.

use super::caps::MOST_SCRATCH_FILES;
use super::child::BLOCK_BYTES;
use super::folders::{Folders, force_remove};
use super::system;
use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt as _;

const WALK_PERIOD: Duration = Duration::from_millis(20);

pub struct Scratch<'a> {
    folders: &'a Folders,
    limit: u64,
    stamp_when_fresh: Option<Stamp>,
    last_walk_at: Instant,
    use_at_last_walk: u64,
}

/// What changes in a folder's metadata when a run leaves anything in it.
#[derive(PartialEq, Eq)]
struct Stamp {
    accessed: i64,
    modified: i64,
    changed: i64,
    changed_nanoseconds: i64,
    mode: u32,
}

impl Stamp {
    fn of(folder: &Path) -> Option<Self> {
        let metadata = fs::symlink_metadata(folder).ok()?;
        Some(Self {
            accessed: metadata.atime(),
            modified: metadata.mtime(),
            changed: metadata.ctime(),
            changed_nanoseconds: metadata.ctime_nsec(),
            mode: metadata.mode(),
        })
    }
}

impl<'a> Scratch<'a> {
    pub fn new(folders: &'a Folders) -> Self {
        Self { folders, limit: 0, stamp_when_fresh: None, last_walk_at: Instant::now(), use_at_last_walk: 0 }
    }

    /// Whether renewing it would change nothing. Most runs write nothing, and a new tmpfs costs a large
    /// part of what starting them does.
    pub fn is_fresh(&self, limit: u64) -> bool {
        limit == self.limit && self.is_untouched()
    }

    pub fn folder(&self) -> &Path {
        self.folders.scratch()
    }

    pub fn is_untouched(&self) -> bool {
        self.stamp_when_fresh.is_some() && Stamp::of(self.folders.scratch()) == self.stamp_when_fresh
    }

    /// Replaces it with an empty folder, which becomes init's working folder.
    pub fn renew(&mut self, limit: u64) -> io::Result<()> {
        let folder = self.folders.scratch();
        std::env::set_current_dir("/")?;
        if self.folders.is_on_host() {
            force_remove(folder)?;
            fs::create_dir(folder)?;
        } else {
            system::mount_scratch(folder, limit)?;
        }

        std::env::set_current_dir(folder)?;
        self.limit = limit;
        self.mark_as_fresh()
    }

    /// For a kept process, whose working folder must stay the same one.
    pub fn empty(&mut self) -> io::Result<()> {
        for entry in fs::read_dir(self.folder())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                force_remove(&entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        self.mark_as_fresh()
    }

    fn mark_as_fresh(&mut self) -> io::Result<()> {
        // From the epoch, any change shows, even one within the same tick of the clock.
        fs::File::open(self.folder())?.set_modified(SystemTime::UNIX_EPOCH)?;
        self.stamp_when_fresh = Stamp::of(self.folder());
        Ok(())
    }

    /// A run that left the folder as it was may still have held files that had no name.
    pub fn begin_run(&mut self) {
        self.last_walk_at = Instant::now();
        self.use_at_last_walk = 0;
    }

    /// Bytes in use, measured as often as is cheap.
    pub fn current_use(&mut self) -> io::Result<u64> {
        if !self.folders.is_on_host() {
            return self.use_of_tmpfs();
        }

        if self.last_walk_at.elapsed() > WALK_PERIOD {
            self.last_walk_at = Instant::now();
            let device = fs::symlink_metadata(self.folders.scratch()).map_or(0, |folder| folder.dev());
            self.use_at_last_walk = self.final_use()? + system::size_of_deleted_files(device);
        }
        Ok(self.use_at_last_walk)
    }

    /// Bytes in use, measured now.
    pub fn final_use(&self) -> io::Result<u64> {
        if !self.folders.is_on_host() {
            self.use_of_tmpfs()
        } else if self.is_untouched() {
            // A walk would itself touch it.
            Ok(0)
        } else {
            Ok(self.use_by_walking())
        }
    }

    /// The memory that so much scratch space takes: on a tmpfs, all of it.
    pub fn memory_for(&self, used: u64) -> u64 {
        if self.folders.is_on_host() { 0 } else { used }
    }

    fn use_of_tmpfs(&self) -> io::Result<u64> {
        let tmpfs = rustix::fs::statvfs(self.folders.scratch())?;
        let has_most_files = tmpfs.f_ffree == 0;
        if has_most_files {
            return Ok(self.limit);
        }
        Ok((tmpfs.f_blocks - tmpfs.f_bfree) * tmpfs.f_frsize)
    }

    fn use_by_walking(&self) -> u64 {
        let mut files = 0;
        let mut bytes = 0;
        for entry in WalkDir::new(self.folders.scratch()).into_iter().flatten() {
            files += 1;
            if files == MOST_SCRATCH_FILES {
                return self.limit;
            }
            if let Ok(metadata) = entry.metadata() {
                bytes += metadata.blocks() * BLOCK_BYTES;
            }
        }
        bytes
    }
}
