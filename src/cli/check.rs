//! `judge check`.

use super::console;
use super::flags::{JudgingFlags, is_standard_output};
use super::status::Status;
use crate::model::Result;
use crate::session::{self, CheckRequest, Session};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Check this suite, in place of the project's suite and examples
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Also run the reference on every possible input
    #[arg(long)]
    exhaustive: bool,
    /// List every fault with the number of cases that catch it
    #[arg(long)]
    faults: bool,
    /// Write the result as JSON; `-` is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl Arguments {
    pub fn prints_json(&self) -> bool {
        is_standard_output(self.json.as_ref())
    }
}

/// Each check is printed as it ends, by the frontend.
pub fn check(session: &Session<'_>, arguments: Arguments) -> Result<Status> {
    let prints_json = arguments.prints_json();
    let request = CheckRequest {
        cases: arguments.cases,
        is_exhaustive: arguments.exhaustive,
        lists_faults: arguments.faults,
        json: arguments.json,
        judging: arguments.judging.options(),
    };
    let report = session::check(session, &request)?;

    if !prints_json {
        console::say(if report.passed { "Every check passed.\n" } else { "The check failed.\n" })?;
    }
    Ok(Status::passed_if(report.passed))
}
