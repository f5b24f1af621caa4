//! Writes a generated suite in place of the one in a folder.

use super::generate::GeneratedSuite;
use super::manifest::Manifest;
use crate::files::{NewFile, Owned, OwnedFiles, replace_folder};
use crate::model::{Cancelled, Error, OnProgress, Progress, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Returns where the edited files of the old suite are kept.
pub fn store(
    suite: &GeneratedSuite,
    folder: &Path,
    progress: OnProgress<'_>,
    cancelled: Cancelled<'_>,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::with_capacity(2 * suite.contents.len() + 1);
    for (record, contents) in suite.manifest.cases.iter().zip(&suite.contents) {
        files.push(NewFile { path: record.input_path(), bytes: Arc::clone(&contents.input.text).into() });
        files.push(NewFile::new(record.answer_path(), &contents.answer));
    }
    files.push(NewFile::new(Manifest::FILE_NAME, suite.manifest.text()));

    progress(Progress::began_counting("Writing", files.len(), "files"));
    replace_folder(folder, &files, || files_of_old_suite(folder), &|| {
        progress(Progress::advanced(1));
        if cancelled() { Err(Error::interrupted()) } else { Ok(()) }
    })
}

fn files_of_old_suite(folder: &Path) -> Result<OwnedFiles> {
    let mut owned = OwnedFiles::new();
    let Some(manifest) = Manifest::read(folder)? else { return Ok(owned) };

    for record in manifest.cases {
        owned.insert(record.input_path(), Owned::UntilEdited(record.input_sha256.clone()));
        owned.insert(record.answer_path(), Owned::UntilEdited(record.answer_sha256));
    }
    owned.insert(Manifest::FILE_NAME.into(), Owned::Always);
    Ok(owned)
}
