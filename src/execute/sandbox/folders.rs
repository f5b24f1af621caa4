//! Where a jail keeps the program's files, and the scratch folder beside them.

use super::context::ErrorContext;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const OWNER_ONLY: u32 = 0o700;

pub struct Folders {
    program: PathBuf,
    scratch: PathBuf,
    /// `None` inside namespaces, where the folders are at the root and scratch is a tmpfs.
    parent_on_host: Option<TempDir>,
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
        let program = parent.path().join(Self::PROGRAM_NAME);
        let scratch = parent.path().join(Self::SCRATCH_NAME);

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

fn create_private_folder(within: &Path) -> io::Result<TempDir> {
    let permissions = Permissions::from_mode(OWNER_ONLY);
    tempfile::Builder::new().prefix("judge-").permissions(permissions).tempdir_in(within.canonicalize()?)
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
