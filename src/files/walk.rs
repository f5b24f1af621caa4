//! Lists the files below a folder.

use super::errors::{file_error, walk_failure};
use crate::model::{Error, Result, natural_order};
use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// Of a folder in which the shards of `--slurm` work. It lies in the current folder, and so may lie among submissions.
pub const WORK_FOLDER_PREFIX: &str = ".judge-slurm-";

const DEEPEST: usize = 64;

/// A path, or a path and why it cannot be used.
type Walked = Result<PathBuf, (PathBuf, Error)>;

/// Everything below `root` that is not a folder, in natural order, following links. A folder for
/// which `is_left_out` holds is listed in place of its contents.
pub fn walk(root: &Path, is_left_out: impl Fn(&Path) -> bool) -> Vec<Walked> {
    let mut entries = WalkDir::new(root).follow_links(true).into_iter();
    let mut linked_folders = HashSet::new();
    let mut found = Vec::new();

    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                found.push(Err((error.path().unwrap_or(root).to_owned(), walk_failure(root, &error))));
                continue;
            }
        };
        if !entry.file_type().is_dir() {
            found.push(Ok(entry.into_path()));
            continue;
        }

        let path = entry.path();
        // Links that fan out and join again would multiply the walk without forming a loop.
        let is_second_link = entry.path_is_symlink() && !linked_folders.insert(path.canonicalize().ok());
        if entry.depth() > 0 && is_left_out(path) {
            found.push(Ok(path.to_owned()));
        } else if entry.depth() >= DEEPEST {
            found.push(refusal(path, &format!("folders are nested too deeply: the limit is {DEEPEST}")));
        } else if is_second_link {
            found.push(refusal(path, "it is a second link to the same folder"));
        } else {
            continue;
        }
        entries.skip_current_dir();
    }

    found.sort_by(|a, b| natural_order(path_bytes(a), path_bytes(b)));
    found
}

/// As `walk`, where any place that cannot be used is an error.
pub fn walk_whole(root: &Path, is_left_out: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    walk(root, is_left_out).into_iter().map(|found| found.map_err(|(_, error)| error)).collect()
}

/// What `walk` can use, without detours, and with nothing that is hidden or has one of those names.
pub fn walk_visible(root: &Path, left_out: &[&str]) -> Vec<PathBuf> {
    let is_left_out = |path: &Path| is_hidden(path) || left_out.iter().any(|name| path.ends_with(name));
    let found = walk(root, is_left_out).into_iter().flatten();
    found.filter(|path| !is_left_out(path)).map(|path| without_detours(&path)).collect()
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn refusal(path: &Path, cause: &str) -> Walked {
    Err((path.to_owned(), file_error(path, cause)))
}

fn path_bytes(entry: &Walked) -> &[u8] {
    let (Ok(path) | Err((path, _))) = entry;
    path.as_os_str().as_encoded_bytes()
}

/// The files directly in a folder, in order and without detours. There are none if it cannot be read.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> =
        entries.map(|entry| without_detours(&entry.path())).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// From the root, and without detours.
pub fn whole_path(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    without_detours(&std::path::absolute(&path).unwrap_or(path))
}

/// With no `.`, and no `..` but at its start. Links are not followed.
pub fn without_detours(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
