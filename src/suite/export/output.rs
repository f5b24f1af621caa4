//! Writes an export as a folder or an archive, in place of the last one.

use super::contents::{Export, ExportFormat};
use super::dmoj::dmoj_files;
use super::kattis::package_files;
use super::names::{case_files, flat_names};
use crate::files::{self, Container, NewFile, file_error, replace_archive, replace_folder};
use crate::model::Result;
use std::path::{Path, PathBuf};

/// Lists what was written, so that the next export may replace it.
const RECORD: &str = "exported.sha256";

/// `out` is a folder or an archive. Returns where edited files of an earlier export are kept.
pub fn export(export: &Export, out: &Path) -> Result<Vec<PathBuf>> {
    export.refuse_cases_with_more_than_input()?;
    let cases = &export.suite.cases;
    let files = match export.format {
        ExportFormat::Oj => case_files("test/", cases, &flat_names(cases), "out")?,
        ExportFormat::Dmoj => dmoj_files(export)?,
        ExportFormat::Kattis | ExportFormat::Icpc => package_files(export)?,
    };
    // Both package formats ask for a folder that is named as the archive is.
    let inner_folder = if export.format.is_package() { out.file_stem() } else { None };
    write_export(files, Path::new(inner_folder.unwrap_or_default()), out)
}

/// In an archive, the files go in `inner_folder`.
pub fn write_export(mut files: Vec<NewFile>, inner_folder: &Path, out: &Path) -> Result<Vec<PathBuf>> {
    files.push(NewFile::new(RECORD, files::record_of(&files)));
    match Container::named_by(out) {
        Container::Folder => replace_folder(out, &files, || files::recorded_files(out, RECORD), &|| Ok(())),
        Container::Zip => replace_archive(out, inner_folder, &files, RECORD).map(|()| Vec::new()),
        Container::OtherArchive => Err(file_error(out, "only ZIP archives are written; name a folder or a .zip")),
    }
}
