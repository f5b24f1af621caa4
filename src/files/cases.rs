//! Reads inputs and answers so that the way they were saved makes no difference.

use super::encoding::decode_unicode;
use super::read::{CASE, open_plain, read};
use crate::model::{Content, Result};
use std::borrow::Cow;
use std::fs::File;
use std::path::Path;

pub struct CleanedFile {
    /// As they would be had the file been saved as UTF-8 with LF. Binary data stays as it is.
    pub bytes: Vec<u8>,
    /// Whether those are the file's own bytes.
    pub was_clean: bool,
}

pub fn read_case(path: &Path) -> Result<CleanedFile> {
    let bytes = read(path, CASE)?;
    if let Some(text) = decode_unicode(&bytes)
        && (text.as_bytes() != bytes || text.contains("\r\n"))
    {
        return Ok(CleanedFile { bytes: text.replace("\r\n", "\n").into_bytes(), was_clean: false });
    }
    Ok(CleanedFile { bytes, was_clean: true })
}

pub fn content(content: &Content) -> Result<Cow<'_, [u8]>> {
    match content {
        Content::Held(bytes) => Ok(Cow::Borrowed(bytes)),
        Content::OnDisk(file) => Ok(Cow::Owned(read_case(&file.path)?.bytes)),
    }
}

/// The file that holds exactly this content, if there is one. It can be passed on without being read.
pub fn open_if_clean(content: &Content) -> Result<Option<File>> {
    match content {
        Content::OnDisk(file) if file.is_clean => Ok(Some(open_plain(&file.path)?.0)),
        _ => Ok(None),
    }
}
