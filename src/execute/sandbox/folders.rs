//! Where a jail keeps the program's files, and the scratch folder beside them.

use super::context::ErrorContext;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const OWNER_ONLY: u32 = 0o700;
const PREFIX: &str = "judge-";
/// Says that a folder is a jail's. It is made once init has locked the folder.
const MARK: &str = "made-by-judge";

pub struct Folders {
    program: PathBuf,
    scratch: PathBuf,
    /// `None` inside namespaces, where the folders are at the root and scratch is a tmpfs.
    parent_on_host: Option<Parent>,
}

struct Parent {
    folder: TempDir,
    /// Held for as long as init lives, so that other judges can tell when it has been killed.
    _lock: File,
}

impl Folders {
    pub const PROGRAM_NAME: &str = "submission";
    pub const SCRATCH_NAME: &str = "scratch";

    #[cfg(target_os = "linux")]
    pub fn in_namespaces() -> Self {
        let root = Path::new("/");
        Self { program: root.join(Self::PROGRAM_NAME), scratch: root.join(Self::SCRATCH_NAME), parent_on_host: None }
    }

    /// Under the host's `temporary_folder`. `write_program` fills the folder that it is given.
    pub fn on_host(temporary_folder: &Path, write_program: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<Self> {
        let parent = create_private_folder(temporary_folder).context(temporary_folder.display())?;
        let program = parent.folder.path().join(Self::PROGRAM_NAME);
        let scratch = parent.folder.path().join(Self::SCRATCH_NAME);

        fs::create_dir(&program)?;
        write_program(&program)?;
        Ok(Self { program, scratch, parent_on_host: Some(parent) })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn is_on_host(&self) -> bool {
        self.parent_on_host.is_some()
    }
}

impl Drop for Folders {
    fn drop(&mut self) {
        if self.is_on_host() {
            let _ = force_remove(&self.scratch);
        }
    }
}

fn create_private_folder(within: &Path) -> io::Result<Parent> {
    let permissions = Permissions::from_mode(OWNER_ONLY);
    let folder = tempfile::Builder::new().prefix(PREFIX).permissions(permissions).tempdir_in(within.canonicalize()?)?;

    // On a file system without locks it gets no mark, and is never taken for abandoned.
    let lock = File::open(folder.path())?;
    if lock.try_lock().is_ok() {
        File::create(folder.path().join(MARK))?;
    }
    Ok(Parent { folder, _lock: lock })
}

/// Removes the folders of this user's jails that were killed before they could.
pub fn remove_abandoned(temporary_folder: &Path) {
    let Ok(entries) = fs::read_dir(temporary_folder) else { return };
    for entry in entries.flatten() {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|found| found.is_dir() && found.uid() == rustix::process::geteuid().as_raw())
            && path.join(MARK).is_file()
            && File::open(&path).is_ok_and(|folder| folder.try_lock().is_ok())
        {
            let _ = force_remove(&path);
        }
    }
}

/// Removes a folder, even one in which a run took away its own permissions.
pub fn force_remove(folder: &Path) -> io::Result<()> {
    if fs::remove_dir_all(folder).is_ok() || !fs::exists(folder)? {
        return Ok(());
    }

    let mut to_unlock = vec![folder.to_owned()];
    while let Some(path) = to_unlock.pop() {
        if fs::symlink_metadata(&path)?.is_dir() {
            fs::set_permissions(&path, Permissions::from_mode(OWNER_ONLY))?;
            to_unlock.extend(fs::read_dir(&path)?.flatten().map(|entry| entry.path()));
        }
    }
    fs::remove_dir_all(folder)
}
