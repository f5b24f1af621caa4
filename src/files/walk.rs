//! Lists the files below a folder.

use super::{cause_of, file_error};
use crate::model::natural_order;
use crate::model::{Error, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const DEEPEST: usize = 64;

/// Everything below `root` that is not a folder, in natural order, following links. A folder for
/// which `is_left_out` holds is listed in place of its contents. An error comes with its path.
pub fn walk(root: &Path, is_left_out: impl Fn(&Path) -> bool) -> Vec<Result<PathBuf, (PathBuf, Error)>> {
    let mut entries = WalkDir::new(root).follow_links(true).into_iter();
    let mut linked_folders = HashSet::new();
    let mut found = Vec::new();
    let failure = |path: &Path, cause: &str| Err((path.to_owned(), file_error(path, cause)));
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() => found.push(Ok(entry.into_path())),
            Ok(entry) => {
                let path = entry.path();
                // Links that fan out and join again would multiply the walk without forming a loop.
                let is_repeat = entry.path_is_symlink() && !linked_folders.insert(path.canonicalize().ok());
                found.push(match entry.depth() {
                    1.. if is_left_out(path) => Ok(path.to_owned()),
                    DEEPEST.. => failure(path, &format!("folders are nested too deeply: the limit is {DEEPEST}")),
                    _ if is_repeat => failure(path, "it is a second link to the same folder"),
                    _ => continue,
                });
                entries.skip_current_dir();
            }
            Err(error) => {
                let cause = error.io_error().map_or("it is a loop of symbolic links".to_owned(), |error| {
                    format!("cannot read it: {}", cause_of(error))
                });
                found.push(failure(error.path().unwrap_or(root), &cause));
            }
        }
    }
    fn bytes(entry: &Result<PathBuf, (PathBuf, Error)>) -> &[u8] {
        let (Ok(path) | Err((path, _))) = entry;
        path.as_os_str().as_encoded_bytes()
    }
    found.sort_by(|a, b| natural_order(bytes(a), bytes(b)));
    found
}
