//! `judge export`.

use super::console;
use super::status::Status;
use crate::files::path_text;
use crate::model::Result;
use crate::session::{self, ExportRequest, Session};
use crate::suite::ExportFormat;
use crate::wording::{counted, printable_line};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// oj, dmoj, kattis (the legacy package format) or icpc (2025-09)
    #[arg(hide_possible_values = true)]
    format: FormatFlag,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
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
    let request = ExportRequest { format, folder: arguments.out, cases: arguments.cases };
    let cases = session::export(session, &request)?;

    let folder = printable_line(&path_text(&request.folder));
    console::say(format_args!("Exported {} to {folder}\n", counted(cases, "case")))?;
    Ok(Status::Passed)
}
