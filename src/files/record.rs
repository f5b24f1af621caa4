//! The list of what an export wrote, in the form that `sha256sum --check` reads.

use super::folder_survey::NewFile;
use crate::model::digest;

pub fn record_of(files: &[NewFile]) -> String {
    files.iter().map(|file| format!("{}  {}\n", digest(&file.bytes), file.path.display())).collect()
}

/// Each path, and its digest.
pub fn recorded_digests(record: &str) -> impl Iterator<Item = (&str, &str)> {
    record.lines().filter_map(|line| line.split_once("  ")).map(|(digest, path)| (path, digest))
}
