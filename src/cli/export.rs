//! `judge export`.

use super::console;
use super::status::Status;
use crate::files::path_text;
use crate::model::{Limits, MIB, Result};
use crate::session::{self, ExportRequest, Session};
use crate::suite::ExportFormat;
use crate::wording::{counted, printable_line};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// oj, dmoj, kattis (the legacy package format) or icpc (2025-09)
    #[arg(hide_possible_values = true)]
    format: FormatFlag,
    /// The folder to write, or an archive whose name ends in .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The suite to export [default: the project's]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatFlag {
    Oj,
    Dmoj,
    Kattis,
    Icpc,
}

pub fn export(session: &Session<'_>, arguments: Arguments) -> Result<Status> {
    let format = match arguments.format {
        FormatFlag::Oj => ExportFormat::Oj,
        FormatFlag::Dmoj => ExportFormat::Dmoj,
        FormatFlag::Kattis => ExportFormat::Kattis,
        FormatFlag::Icpc => ExportFormat::Icpc,
    };
    let request = ExportRequest { format, out: arguments.out, cases: arguments.cases };
    let exported = session::export(session, &request)?;

    let out = printable_line(&path_text(&request.out));
    console::say(format_args!("Exported {} to {out}\n", counted(exported.cases, "case")))?;
    if let Some(advice) = advice_on_limits(format, &exported.limits) {
        console::say(format_args!("{advice}\n"))?;
    }
    Ok(Status::Passed)
}

/// For the limits that the format's own tool does not read from the files.
fn advice_on_limits(format: ExportFormat, limits: &Limits) -> Option<String> {
    let (seconds, mib) = (limits.time.as_secs_f64(), limits.memory.div_ceil(MIB));
    match format {
        ExportFormat::Oj => Some(format!("For the same limits, run `oj test --tle {seconds} --mle {mib}`.")),
        ExportFormat::Dmoj => Some(format!("On the site, allow partial points, and set {seconds} s and {mib} MiB.")),
        ExportFormat::Kattis => Some(format!("For the same time limit, run `verifyproblem -t {seconds}`.")),
        ExportFormat::Icpc => None,
    }
}
