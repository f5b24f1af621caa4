//! The files that were not judged, each with the reason.

use crate::model::{NotJudged, RunReport};
use crate::report::listing::sentence_html;
use crate::report::standing::Row;
use crate::wording::printable_line;
use std::collections::HashSet;

pub struct UnjudgedFile {
    /// Its student's place in the grid.
    pub row: Option<usize>,
    pub path: String,
    pub reason_html: String,
    pub may_be_work: bool,
}

impl UnjudgedFile {
    pub fn new(file: &NotJudged, row: Option<usize>) -> Self {
        Self {
            row,
            path: printable_line(&file.path),
            reason_html: sentence_html(&printable_line(&file.reason)),
            may_be_work: file.may_be_work,
        }
    }
}

/// Those that may hold work come first.
pub fn unjudged_files(report: &RunReport, rows: &[Row<'_>]) -> Vec<UnjudgedFile> {
    let of_no_student = report.class.iter().flat_map(|class| &class.not_judged);
    let mut files: Vec<UnjudgedFile> = of_no_student.map(|file| UnjudgedFile::new(file, None)).collect();
    for (place, row) in rows.iter().enumerate() {
        let own = row.student.iter().flat_map(|student| &student.not_judged);
        files.extend(own.map(|file| UnjudgedFile::new(file, Some(place))));
    }

    let listed: HashSet<String> = files.iter().map(|file| file.path.clone()).collect();
    for path in report.passed_over.iter().map(|path| printable_line(path)).filter(|path| !listed.contains(path)) {
        files.push(UnjudgedFile { row: None, path, reason_html: "passed over".to_owned(), may_be_work: false });
    }
    files.sort_by_key(|file| !file.may_be_work);
    files
}
