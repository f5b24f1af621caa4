//! `judge report`.

use super::Status;
use super::outputs::{self, Outputs, read_report, status_of};
use crate::files::argument_name;
use crate::model::Result;
use crate::report::merge::merge;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Reports from `judge run --json`: one, or every shard of a run
    #[arg(required = true, value_name = "JSON")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    outputs: outputs::Options,
}

pub fn report(arguments: &Arguments) -> Result<Status> {
    let outputs = Outputs::claim(&arguments.outputs)?;
    let parts = arguments.reports.iter().map(|path| Ok((argument_name(path), read_report(path)?)));
    let whole = merge(parts.collect::<Result<_>>()?)?;
    outputs.write(&whole).map(|()| status_of(&whole))
}
