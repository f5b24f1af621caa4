//! The list of what the judge wrote in a folder or an archive, in the form that `sha256sum --check` reads.

use super::encoding::decode;
use super::folder_survey::{NewFile, Owned, OwnedFiles};
use super::read::{MANIFEST, exists, read};
use crate::model::{Result, digest};
use std::path::Path;

/// Its name in a folder that is handed out, where it should be out of sight.
pub const FOLDER_RECORD: &str = ".judge-sha256";

pub fn record_of(files: &[NewFile]) -> String {
    files.iter().map(|file| format!("{}  {}\n", digest(&file.bytes), file.path.display())).collect()
}

/// Each path, and its digest.
pub fn recorded_digests(record: &str) -> impl Iterator<Item = (&str, &str)> {
    record.lines().filter_map(|line| line.split_once("  ")).map(|(digest, path)| (path, digest))
}

/// What the folder's file of the name `record` lists, and that file too.
pub fn recorded_files(folder: &Path, record: &str) -> Result<OwnedFiles> {
    let path = folder.join(record);
    if !exists(&path) {
        return Ok(OwnedFiles::new());
    }
    let text = decode(&read(&path, MANIFEST)?);
    let listed = recorded_digests(&text).map(|(path, digest)| (path.into(), Owned::UntilEdited(digest.to_owned())));
    Ok(listed.chain([(record.into(), Owned::Always)]).collect())
}
