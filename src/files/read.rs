//! Reads a file whole, up to the limit for its kind.

use super::encoding::path_text;
use super::errors::{file_error, read_failure};
use crate::model::{Error, MIB, Result, format_size};
use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;

/// The largest file of one kind that is read.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub kind: &'static str,
    pub bytes: u64,
}

pub const CONFIGURATION: Limit = Limit { kind: "configuration", bytes: MIB };
pub const XML: Limit = Limit { kind: "problem.xml", bytes: 16 * MIB };
pub const SOURCE: Limit = Limit { kind: "source file", bytes: MIB };
pub const NOTEBOOK: Limit = Limit { kind: "notebook", bytes: 64 * MIB };
pub const ROSTER: Limit = Limit { kind: "roster", bytes: 16 * MIB };
pub const EXECUTABLE: Limit = Limit { kind: "executable", bytes: 256 * MIB };
pub const CASE: Limit = Limit { kind: "case file", bytes: 256 * MIB };
pub const MANIFEST: Limit = Limit { kind: "manifest", bytes: 1024 * MIB };
pub const REPORT: Limit = Limit { kind: "report", bytes: 1024 * MIB };

const STANDARD_INPUT: &str = "standard input";
/// Where a shell puts the pipes that it passes as arguments.
const PIPE_PLACES: [&str; 3] = ["/dev/stdin", "/dev/fd", "/proc/self/fd"];

impl Limit {
    pub fn exceeded_by(self, path: &Path) -> Error {
        file_error(path, format_args!("it is too large: the limit for a {} is {}", self.kind, format_size(self.bytes)))
    }
}

/// Unlike `Path::exists`, this counts a link that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A plain file and its length. A FIFO or a device is refused, not waited for.
pub fn open_plain(path: &Path) -> Result<(File, u64)> {
    let opened = OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(path);
    let file = opened.map_err(|error| read_failure(path, &error))?;
    let metadata = file.metadata().map_err(|error| read_failure(path, &error))?;

    let kind = match metadata.file_type() {
        kind if kind.is_file() => return Ok((file, metadata.len())),
        kind if kind.is_dir() => "a folder",
        kind if kind.is_fifo() => "a FIFO",
        _ => "a device",
    };
    Err(file_error(path, format_args!("it is {kind}, expected a plain file")))
}

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let (file, length) = open_plain(path)?;
    if length > limit.bytes {
        return Err(limit.exceeded_by(path));
    }
    read_within(file, length, path, limit)
}

/// Reads a file named on the command line, which may also be `-` or a shell's pipe.
pub fn read_argument(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        return read_within(io::stdin().lock(), 0, Path::new(STANDARD_INPUT), limit);
    }
    if PIPE_PLACES.iter().any(|place| path.starts_with(place)) {
        let pipe = File::open(path).map_err(|error| read_failure(path, &error))?;
        return read_within(pipe, 0, path, limit);
    }
    read(path, limit)
}

/// What messages call a file that `read_argument` reads.
pub fn argument_name(path: &Path) -> String {
    if path == Path::new("-") { STANDARD_INPUT.to_owned() } else { path_text(path) }
}

fn read_within(reader: impl Read, expected_length: u64, path: &Path, limit: Limit) -> Result<Vec<u8>> {
    // The spare byte lets the end be found without growing the buffer.
    let mut bytes = Vec::with_capacity(expected_length as usize + 1);
    reader.take(limit.bytes + 1).read_to_end(&mut bytes).map_err(|error| read_failure(path, &error))?;
    if bytes.len() as u64 > limit.bytes {
        return Err(limit.exceeded_by(path));
    }
    Ok(bytes)
}
