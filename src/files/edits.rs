//! Notices that someone has edited a file since the judge wrote it, by a digest that is kept as an
//! extended attribute. Where the file system has none, no edit is noticed.

use super::write_new;
use crate::model::Result;
use crate::model::digest;
use std::fs;
use std::path::{Path, PathBuf};

/// Records the file as it is now.
pub fn stamp(path: &Path) {
    if let Ok(bytes) = fs::read(path) {
        attribute::set(path, &digest(&bytes));
    }
}

/// Copies the file to a free name beside it, unless it is as it was stamped. Returns that name.
pub fn keep_if_edited(path: &Path) -> Result<Option<PathBuf>> {
    let is_edited = |bytes: &Vec<u8>| !bytes.is_empty() && attribute::get(path).is_some_and(|old| old != digest(bytes));
    let Some(bytes) = fs::read(path).ok().filter(is_edited) else { return Ok(None) };
    // The ending stays last, so that the copy opens as the file does.
    let named = |mark: String| path.with_extension(mark).with_added_extension(path.extension().unwrap_or_default());
    let copy = free_name(Path::new(""), named);
    write_new(&copy, &bytes).map(|()| Some(copy))
}

/// The first name, of those marked `edited-1`, `edited-2` and so on, that nothing in `folder` has.
pub(super) fn free_name(folder: &Path, named: impl Fn(String) -> PathBuf) -> PathBuf {
    let mut names = (1u64..).map(|number| named(format!("edited-{number}")));
    names.find(|name| fs::symlink_metadata(folder.join(name)).is_err()).expect("the numbers do not run out")
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
mod attribute {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    use std::path::Path;

    const NAME: &str = "user.card-judge.sha256";

    pub fn set(path: &Path, value: &str) {
        let _ = setxattr(path, NAME, value.as_bytes(), XattrFlags::empty());
    }

    /// Empty if the file has lost it, as it does when an editor saves a new one in its place.
    pub fn get(path: &Path) -> Option<String> {
        let mut value = [0; 64];
        match getxattr(path, NAME, &mut value) {
            Err(rustix::io::Errno::NOTSUP) => None,
            length => Some(String::from_utf8_lossy(&value[..length.unwrap_or(0)]).into_owned()),
        }
    }
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
mod attribute {
    use std::path::Path;

    pub fn set(_path: &Path, _value: &str) {}

    pub fn get(_path: &Path) -> Option<String> {
        None
    }
}
