//! `judge report`: merges stored results, and writes them in other formats.

use super::context::Session;
use super::report_files::{ReportFiles, ReportRequest, Reported, read_run_report};
use crate::classroom::class_of_folders;
use crate::files::argument_name;
use crate::model::Result;
use crate::report::{NamedReport, merge};
use std::path::PathBuf;
use std::sync::Arc;

pub fn report(session: &Session<'_>, stored: &[PathBuf], request: &ReportRequest) -> Result<Reported> {
    let files = ReportFiles::claim(request)?;

    let mut parts = Vec::new();
    for path in stored {
        parts.push(NamedReport { name: argument_name(path), report: read_run_report(path)? });
    }
    if parts.iter().any(|part| part.report.class.is_some()) {
        // Or the files of a report with no students would be in no row.
        for part in parts.iter_mut().filter(|part| part.report.class.is_none()) {
            part.report.class = Some(class_of_folders(&part.report));
        }
    }
    let mut report = merge(parts)?;
    if report.class.is_some() || request.needs_students() {
        files.gradebook.enrol(&mut report)?;
    }
    let problem = session.problem_named(&report.problem).map(|built_in| Arc::clone(&built_in.problem));
    files.write(session, report, problem)
}
