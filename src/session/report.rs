//! `judge report`: merges stored results, and writes them in other formats.

use super::context::Session;
use super::report_files::{ReportFiles, ReportRequest, Reported, read_run_report};
use crate::config::Config;
use crate::files::argument_name;
use crate::model::{Error, Result, RunReport};
use crate::report::{Format, NamedReport, merge};
use std::path::PathBuf;
use std::sync::Arc;

pub fn report(session: &Session<'_>, stored: &[PathBuf], request: &ReportRequest) -> Result<Reported> {
    let files = ReportFiles::claim(request)?;

    let mut parts = Vec::new();
    for path in stored {
        parts.push(NamedReport { name: argument_name(path), report: read_run_report(path)? });
    }
    // All get students if any has, or the files of the others would be in no row.
    if request.needs_students() || parts.iter().any(|part| part.report.class.is_some()) {
        parts.iter_mut().try_for_each(|part| files.gradebook.enrol(&mut part.report))?;
    }
    let report = merge(parts)?;
    if request.feedback.is_some() || request.files.iter().any(|(format, _)| *format == Format::Gradescope) {
        refuse_if_more_is_hidden_now(session, &report)?;
    }
    let problem = session.problem_named(&report.problem).map(|built_in| Arc::clone(&built_in.problem));
    files.write(session, report, problem)
}

/// The report's diagnoses and messages were made with that group in sight, so marking it now would not be enough.
fn refuse_if_more_is_hidden_now(session: &Session<'_>, report: &RunReport) -> Result<()> {
    // A report needs no configuration, so one that cannot be read is no error here.
    let Ok(Some(config)) = Config::find(session.config_path.as_deref()) else { return Ok(()) };
    let configured = config.groups().unwrap_or_default().iter().filter_map(|entry| entry.group().ok());
    for hidden in configured.filter(|group| group.hidden) {
        let is_part = |name: &str| name.split('/').next() == Some(&hidden.name);
        if report.suite.groups.iter().any(|group| !group.hidden && is_part(&group.name)) {
            return Err(Error::input(format!(
                "the group `{}` was hidden after this report was made; repeat the `judge run` with --resume, \
                 which hides it and judges next to nothing again",
                hidden.name
            )));
        }
    }
    Ok(())
}
