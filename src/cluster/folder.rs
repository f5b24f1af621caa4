//! The folder in which the shards leave their logs, exit codes and results.

use crate::files::{WORK_FOLDER_PREFIX, cause_of, file_error, path_text, write_failure};
use crate::model::{Error, Result};
use crate::wording::bytes_as_text;
use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const LOG_BYTES_SHOWN: u64 = 2000;
const LOG_LINES_SHOWN: usize = 15;

/// It lies in the current folder, which the nodes must share in any case, whereas each has a `/tmp` of its own.
/// It is removed when it is dropped, unless it is kept.
pub struct WorkFolder {
    folder: TempDir,
    current_folder: PathBuf,
    name: String,
}

impl WorkFolder {
    pub fn create() -> Result<Self> {
        let current_folder = std::env::current_dir()
            .map_err(|error| Error::input(format!("cannot find the current folder: {}", cause_of(&error))))?;
        // In a file's name, Slurm drops it and stops filling in the pattern.
        if current_folder.as_os_str().as_bytes().contains(&b'\\') {
            return Err(file_error(
                &current_folder,
                "Slurm cannot write logs below a folder with a backslash in its path",
            ));
        }
        // Results hold the hidden cases and the contestants' sources.
        let folder = tempfile::Builder::new()
            .prefix(WORK_FOLDER_PREFIX)
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(&current_folder)
            .map_err(|error| write_failure(&current_folder, &error).within("--slurm needs a folder for its shards"))?;
        let name = path_text(Path::new(folder.path().file_name().unwrap_or_default()));
        Ok(Self { folder, current_folder, name })
    }

    /// As a path from the current folder, which is the shards' too.
    pub fn file(&self, name: &str) -> PathBuf {
        Path::new(&self.name).join(name)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn current_folder(&self) -> &Path {
        &self.current_folder
    }

    pub(super) fn keep(&mut self) {
        self.folder.disable_cleanup(true);
    }

    /// NFS remembers that a file was missing until its folder is opened again.
    pub(super) fn refresh(&self) {
        let _ = fs::read_dir(self.folder.path());
    }

    /// For sbatch, which puts in the job's id and the shard's number. It would take a `%` in the current folder's
    /// path for a pattern too, even if this one were relative.
    pub(super) fn log_pattern(&self) -> OsString {
        let pieces: Vec<&[u8]> = self.folder.path().as_os_str().as_bytes().split(|&byte| byte == b'%').collect();
        let mut pattern = OsString::from_vec(pieces.join(b"%%".as_slice()));
        pattern.push("/%A_%a.log");
        pattern
    }

    /// For the shell, which does the same.
    pub(super) fn exit_file_pattern(&self) -> String {
        format!("{}/${{SLURM_ARRAY_JOB_ID}}_${{SLURM_ARRAY_TASK_ID}}.exit", self.name)
    }

    /// `None` until the shard's command has ended, and for ever if its script was killed.
    pub(super) fn exit_code(&self, job: u64, shard: usize) -> Option<u8> {
        fs::read_to_string(self.file(&format!("{job}_{shard}.exit"))).ok()?.strip_suffix('\n')?.parse().ok()
    }

    /// `None` if the shard has no log.
    pub(super) fn end_of_log(&self, job: u64, shard: usize) -> Option<String> {
        let text = bytes_as_text(&last_bytes(&self.file(&format!("{job}_{shard}.log"))).ok()?);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        Some(lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n"))
    }
}

fn last_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LOG_BYTES_SHOWN)))?;
    let mut bytes = Vec::new();
    file.take(LOG_BYTES_SHOWN).read_to_end(&mut bytes)?;
    Ok(bytes)
}
