//! Errors that name a file.

use super::encoding::path_text;
use crate::model::{Blame, Error};
use std::fmt::Display;
use std::io;
use std::path::Path;

pub const LINK_LOOP: &str = "it is a loop of symbolic links";

pub fn file_error(path: &Path, cause: impl Display) -> Error {
    Error::input(format!("{}: {cause}", path_text(path)))
}

/// The system's own words, without its number.
pub fn cause_of(error: &io::Error) -> String {
    match error.raw_os_error() {
        Some(libc::ELOOP) => LINK_LOOP.to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}

pub fn read_failure(path: &Path, error: &io::Error) -> Error {
    file_error(path, format_args!("cannot read it: {}", cause_of(error)))
}

/// A path that cannot be written is the caller's mistake; a full or failing disk is not.
pub fn write_failure(path: &Path, error: &io::Error) -> Error {
    let blame = match error.raw_os_error() {
        Some(libc::ENOSPC | libc::EDQUOT | libc::EIO | libc::EFBIG) => Blame::Judge,
        _ => Blame::Input,
    };
    Error { blame, ..file_error(path, format_args!("cannot write it: {}", cause_of(error))) }
}

pub fn walk_failure(root: &Path, error: &walkdir::Error) -> Error {
    let path = error.path().unwrap_or(root);
    match error.io_error() {
        Some(error) => read_failure(path, error),
        None => file_error(path, LINK_LOOP),
    }
}
