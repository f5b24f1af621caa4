//! Writes files whole or not at all, and never over someone else's.

use super::errors::{file_error, write_failure};
use crate::model::Result;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

/// So much of an existing file is enough to tell whether the judge wrote it.
const RECOGNISED_WITHIN: u64 = 1024;
const TEMPORARY_PREFIX: &str = ".judge-";
const TEMPORARY_SUFFIX: &str = ".unfinished";
/// No judge that is still at work leaves its file alone for so long.
const LONGEST_WRITE: Duration = Duration::from_secs(3600);

/// Puts new contents in place of a file's, or makes the file. A link to it stays a link.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    rename_into_place(&followed(path), fill).map_err(|error| write_failure(path, &error))
}

/// Makes a file that must not exist yet.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let file = temporary_beside(path).map_err(|error| write_failure(path, &error))?;
    file.as_file().write_all(bytes).map_err(|error| write_failure(path, &error))?;
    match file.persist_noclobber(path) {
        Ok(_) => Ok(()),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
            Err(file_error(path, "it exists already, and is left as it is"))
        }
        Err(failure) => Err(write_failure(path, &failure.error)),
    }
}

fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Removes what a judge was writing there when it was killed.
pub fn remove_unfinished_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && let Ok(modified) = entry.metadata().and_then(|metadata| metadata.modified())
            && modified.elapsed().is_ok_and(|age| age > LONGEST_WRITE)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened by us, since the library would make it private to its owner.
    tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder_of(path), |name| OpenOptions::new().write(true).create_new(true).open(name))
}

fn rename_into_place(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let file = temporary_beside(path)?;
    fill_buffered(file.as_file(), fill)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}

fn fill_buffered(stream: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(stream);
    fill(&mut writer)?;
    writer.flush()
}

/// Where a report goes. It is checked before the work starts, and written when that ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    StandardOutput,
    /// A pipe or a device, which cannot be replaced.
    Stream(PathBuf),
    File(PathBuf),
}

impl Destination {
    pub fn is_standard_output(path: &Path) -> bool {
        path == Path::new("-") || path == Path::new("/dev/stdout")
    }

    /// An existing file is replaced only if `is_ours` knows its first bytes.
    pub fn claim(path: &Path, is_ours: impl Fn(&str) -> bool) -> Result<Self> {
        if Self::is_standard_output(path) {
            return Ok(Self::StandardOutput);
        }

        let names_a_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
        match fs::metadata(path) {
            Ok(existing) if existing.is_dir() => return Err(file_error(path, "cannot write it: it is a folder")),
            Ok(existing) if !existing.is_file() => return Ok(Self::Stream(path.to_owned())),
            Ok(_) => refuse_unless_ours(path, is_ours)?,
            Err(error) if error.kind() == ErrorKind::NotFound && !names_a_folder => {}
            Err(error) => return Err(write_failure(path, &error)),
        }

        remove_unfinished_files(folder_of(&followed(path)));
        // Making a file there, and dropping it, shows that the folder can be written.
        temporary_beside(&followed(path)).map_err(|error| write_failure(path, &error))?;
        std::path::absolute(path).map(Self::File).map_err(|error| write_failure(path, &error))
    }

    /// A reader that has gone, as `head` does, is no error.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let (name, outcome) = match self {
            Self::File(path) => return replace(path, fill),
            Self::Stream(path) => {
                let stream = File::options().write(true).open(path);
                (path.as_path(), stream.and_then(|stream| fill_buffered(stream, fill)))
            }
            Self::StandardOutput => (Path::new("standard output"), fill_buffered(io::stdout().lock(), fill)),
        };
        match outcome {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(write_failure(name, &error)),
            _ => Ok(()),
        }
    }
}

/// Refuses now a folder that could not be made or written later.
pub fn claim_folder(folder: &Path) -> Result<()> {
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(Path::new("."));
    if !nearest.is_dir() {
        return Err(file_error(nearest, "cannot write in it: it is a file, expected a folder"));
    }
    temporary_beside(&nearest.join("trial")).map(drop).map_err(|error| write_failure(folder, &error))
}

fn refuse_unless_ours(path: &Path, is_ours: impl Fn(&str) -> bool) -> Result<()> {
    let mut start = Vec::new();
    // Opened for writing too, so that a read-only file is refused now.
    File::options()
        .read(true)
        .write(true)
        .open(path)
        .and_then(|file| file.take(RECOGNISED_WITHIN).read_to_end(&mut start))
        .map_err(|error| write_failure(path, &error))?;

    if start.is_empty() || is_ours(&String::from_utf8_lossy(&start)) {
        return Ok(());
    }
    Err(file_error(path, "it exists and judge did not write it as this kind of file; remove it or choose another name"))
}
