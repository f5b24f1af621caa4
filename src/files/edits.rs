//! Replaces a file that people go on to edit, without losing their edits.
//!
//! A hidden file beside it holds the digest of what the judge last wrote there.

use super::read::{REPORT, exists, read};
use super::write::{replace, write_new};
use crate::model::{Result, digest};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Returns where the old file is kept, if it may have been edited.
pub fn replace_keeping_edits(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
    let copy = keep_if_edited(path, bytes)?;
    replace(path, |file| file.write_all(bytes))?;
    // Without its record the file counts as edited next time, which costs a copy and loses nothing.
    let _ = replace(&record_of(path), |record| writeln!(record, "{}", digest(bytes)));
    Ok(copy)
}

/// Whether the judge has written a file there, for one whose contents cannot show that.
pub fn is_recorded(path: &Path) -> bool {
    record_of(path).is_file()
}

fn keep_if_edited(path: &Path, new_bytes: &[u8]) -> Result<Option<PathBuf>> {
    if !path.exists() {
        return Ok(None);
    }

    let old_bytes = read(path, REPORT)?;
    let is_as_written = fs::read_to_string(record_of(path)).is_ok_and(|record| record.trim() == digest(&old_bytes));
    if is_as_written || old_bytes.is_empty() || old_bytes == new_bytes {
        return Ok(None);
    }

    // The ending stays last, so that the copy opens as the file does.
    let ending = path.extension().unwrap_or_default();
    let copy = free_name(Path::new(""), |mark| path.with_extension(mark).with_added_extension(ending));
    write_new(&copy, &old_bytes)?;
    Ok(Some(copy))
}

fn record_of(path: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(".judge-sha256");
    path.with_file_name(name)
}

/// The first name, of those marked `edited-1`, `edited-2` and so on, that nothing in `folder` has.
pub fn free_name(folder: &Path, name_with_mark: impl Fn(String) -> PathBuf) -> PathBuf {
    let mut number = 1;
    loop {
        let name = name_with_mark(format!("edited-{number}"));
        if !exists(&folder.join(&name)) {
            return name;
        }
        number += 1;
    }
}
