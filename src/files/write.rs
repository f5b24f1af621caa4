//! Writes files whole or not at all, and never over someone else's.

use super::{cause_of, file_error};
use crate::model::{Blame, Error, Result};
use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A path that cannot be written is the caller's mistake; a full or failing disk is not.
pub fn write_failure(path: &Path, error: &io::Error) -> Error {
    let is_machine = matches!(error.raw_os_error(), Some(libc::ENOSPC | libc::EDQUOT | libc::EIO | libc::EFBIG));
    let blame = if is_machine { Blame::Judge } else { Blame::Input };
    Error { blame, ..file_error(path, format_args!("cannot write it: {}", cause_of(error))) }
}

fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let open = |name: &Path| OpenOptions::new().write(true).create_new(true).open(name);
    tempfile::Builder::new().prefix(".judge-").make_in(folder, open)
}

fn staged(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<NamedTempFile> {
    let file = beside(path)?;
    let mut writer = BufWriter::new(file.as_file());
    fill(&mut writer).and_then(|()| writer.flush())?;
    drop(writer);
    Ok(file)
}

/// Puts new contents in place of a file's, or makes the file. A link to it stays a link.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || {
        let file = staged(&real, fill)?;
        if let Ok(old) = fs::metadata(&real) {
            file.as_file().set_permissions(Permissions::from_mode(old.permissions().mode()))?;
        }
        file.persist(&real).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| write_failure(path, &error))
}

/// Makes a file that must not exist yet.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = staged(path, |file| file.write_all(bytes))
        .and_then(|file| file.persist_noclobber(path).map_err(|failure| failure.error));
    written.map(drop).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => file_error(path, "it exists already, and is left as it is"),
        _ => write_failure(path, &error),
    })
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
    /// An existing file is replaced only if `is_ours` knows its first bytes.
    pub fn claim(path: &Path, is_ours: impl Fn(&str) -> bool) -> Result<Self> {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Self::StandardOutput);
        }
        let unwritable = |error: io::Error| write_failure(path, &error);
        match fs::metadata(path) {
            Ok(seen) if seen.is_dir() => return Err(file_error(path, "cannot write it: it is a folder")),
            Ok(seen) if !seen.is_file() => return Ok(Self::Stream(path.to_owned())),
            Ok(_) => {
                let mut start = Vec::new();
                let file = File::options().read(true).write(true).open(path).map_err(unwritable)?;
                file.take(1024).read_to_end(&mut start).map_err(unwritable)?;
                if !start.is_empty() && !is_ours(&String::from_utf8_lossy(&start)) {
                    return Err(file_error(
                        path,
                        "it exists and judge did not write it as this kind of file; remove it or choose another name",
                    ));
                }
            }
            Err(error)
                if error.kind() == ErrorKind::NotFound && !path.as_os_str().as_encoded_bytes().ends_with(b"/") => {}
            Err(error) => return Err(unwritable(error)),
        }
        beside(&path.canonicalize().unwrap_or_else(|_| path.to_owned())).map_err(unwritable)?;
        Ok(Self::File(std::path::absolute(path).map_err(unwritable)?))
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let (stream, name): (io::Result<Box<dyn Write>>, &Path) = match self {
            Self::File(path) => return replace(path, fill),
            Self::Stream(path) => {
                (File::options().write(true).open(path).map(|file| Box::new(file) as Box<dyn Write>), path)
            }
            Self::StandardOutput => (Ok(Box::new(io::stdout().lock())), Path::new("standard output")),
        };
        match stream.map(BufWriter::new).and_then(|mut writer| fill(&mut writer).and_then(|()| writer.flush())) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(write_failure(name, &error)),
            _ => Ok(()),
        }
    }
}
