//! `judge report`.

use super::console;
use super::flags::{ReportFlags, is_standard_output};
use super::status::Status;
use crate::model::Result;
use crate::report::terminal;
use crate::session::{self, ReportRequest, Reported, Session};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Reports from `judge run --json`: one, or every shard of a run
    #[arg(required = true, value_name = "JSON")]
    stored: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

pub fn report(session: &Session<'_>, arguments: Arguments) -> Result<Status> {
    let request = arguments.reports.request();
    let reported = session::report(session, &arguments.stored, &request)?;
    print_summary(&reported, &request)?;
    Ok(Status::of_report(&reported.report))
}

/// Fails, after printing, if a report could not be written.
pub fn print_summary(reported: &Reported, request: &ReportRequest) -> Result<()> {
    if !request.paths().any(|path| is_standard_output(Some(path))) {
        console::say(terminal::run(&reported.view()))?;
    }
    reported.write_error.clone().map_or(Ok(()), Err)
}
