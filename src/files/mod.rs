//! Reading within stated limits, writing atomically, and walking folders without hanging.

pub mod edits;
mod encoding;
mod folder;
mod walk;
mod write;

pub use folder::{NewFile, replace_folder};
pub use walk::walk;
pub use write::{Destination, replace, write_failure, write_new};

use crate::model::{Content, Error, MIB, Result, format_size};
use crate::wording::beginning;
pub use encoding::{decode, path_text};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;

/// A kind of file, and the largest that is read.
#[derive(Clone, Copy, Debug)]
pub struct Limit(pub &'static str, pub u64);

pub const CONFIGURATION: Limit = Limit("configuration", MIB);
pub const SOURCE: Limit = Limit("source file", MIB);
pub const EXECUTABLE: Limit = Limit("executable", 256 * MIB);
pub const TYPED_CASE: Limit = Limit("typed case", 64 << 10);
const CASE: Limit = Limit("case file", 256 * MIB);
pub const MANIFEST: Limit = Limit("manifest", 1024 * MIB);
pub const REPORT: Limit = Limit("report", 1024 * MIB);

pub fn file_error(path: &Path, cause: impl Display) -> Error {
    Error::input(format!("{}: {cause}", path_text(path)))
}

/// The system's own words, without its number.
pub fn cause_of(error: &io::Error) -> String {
    match error.raw_os_error() {
        Some(libc::ELOOP) => "it is a loop of symbolic links".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}

/// Reads a plain file. A FIFO or a device is refused, not waited for.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| file_error(path, format_args!("cannot read it: {}", cause_of(&error)));
    let file = OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(path).map_err(unreadable)?;
    let seen = file.metadata().map_err(unreadable)?;
    if !seen.is_file() {
        let kind = match seen.file_type() {
            kind if kind.is_dir() => "a folder",
            kind if kind.is_fifo() => "a FIFO",
            _ => "a device",
        };
        return Err(file_error(path, format_args!("it is {kind}, expected a plain file")));
    }
    read_within(file, seen.len(), path, limit)
}

/// An input or an answer as it would be had it been saved as UTF-8 with LF. Binary data stays as it is.
pub fn read_case(path: &Path) -> Result<Vec<u8>> {
    let bytes = read(path, CASE)?;
    let (text, _, is_binary) = encoding_rs::UTF_8.decode(&bytes);
    if is_binary || text.len() == bytes.len() && !text.contains('\r') {
        return Ok(bytes);
    }
    Ok(text.replace("\r\n", "\n").into_bytes())
}

pub fn content(content: &Content) -> Result<Cow<'_, [u8]>> {
    match content {
        Content::Held(bytes) => Ok(Cow::Borrowed(bytes)),
        Content::OnDisk(path) => read_case(path).map(Cow::Owned),
    }
}

/// Reads a file named on the command line, which may also be `-` or a shell's pipe.
pub fn read_argument(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        return read_within(io::stdin().lock(), 0, Path::new("standard input"), limit);
    }
    match ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|pipe| path.starts_with(pipe)) {
        true => read_within(File::open(path).map_err(|error| file_error(path, cause_of(&error)))?, 0, path, limit),
        false => read(path, limit),
    }
}

/// A JSON file of ours. `version` is the field that numbers its format, and the newest known number.
pub fn parse_json<T: DeserializeOwned>(
    path: &Path,
    bytes: &[u8],
    kind: &str,
    (field, newest): (&str, u32),
) -> Result<T> {
    #[derive(Deserialize)]
    struct Numbered {
        version: Option<u32>,
        schema: Option<u32>,
    }
    let bytes = encoding_rs::UTF_8.decode(bytes).0;
    let malformed = |error: serde_json::Error| {
        file_error(
            path,
            format_args!("it is not {kind} that judge wrote: {}", beginning(error.to_string().as_bytes(), 300)),
        )
    };
    let numbered: Numbered = serde_json::from_str(&bytes).map_err(malformed)?;
    match numbered.version.or(numbered.schema) {
        Some(number) if !(1..=newest).contains(&number) => Err(file_error(
            path,
            format_args!("its {field} is {number}, and the newest that this release reads is {newest}"),
        )),
        _ => serde_json::from_str(&bytes).map_err(malformed),
    }
}

pub fn argument_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path_text(path) }
}

fn read_within(reader: impl Read, expected: u64, path: &Path, Limit(kind, most): Limit) -> Result<Vec<u8>> {
    let too_large =
        || file_error(path, format_args!("it is too large: the limit for a {kind} is {}", format_size(most)));
    if expected > most {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    let outcome = reader.take(most + 1).read_to_end(&mut bytes);
    outcome.map_err(|error| file_error(path, format_args!("cannot read it: {}", cause_of(&error))))?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}
