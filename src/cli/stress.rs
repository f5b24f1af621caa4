//! `judge stress`.

use super::console;
use super::flags::{CheckingFlags, JudgingFlags, ProblemFlags, is_standard_output, parse_share};
use super::slurm::SlurmFlags;
use super::status::Status;
use crate::config::REGRESSION_GROUP;
use crate::files::{file_error, path_text};
use crate::model::{Error, Result, Share, parse_time};
use crate::problem::StandIns;
use crate::report::terminal;
use crate::session::{self, JudgingOptions, Session, StressOutcome, StressRequest};
use std::path::PathBuf;
use std::time::Duration;

const REPORTS_HEADING: &str = "Reports";

#[derive(clap::Args)]
#[command(mut_arg("slurm", |slurm| slurm.requires("exhaustive")))]
pub struct Arguments {
    /// A source file or an executable, or a folder: each submission in it that the suite accepts is then searched
    path: PathBuf,
    /// A right solution, which may be slow [default: the configuration's]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that prints an input, given a seed and a size from 1 to 100 as its arguments
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// For the random inputs [default: the configuration's seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search [default: 30s, 5s for each submission of a folder, or to the end with --exhaustive]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    problem: ProblemFlags,
    /// Try every input of the chosen sizes
    #[arg(long)]
    exhaustive: bool,
    /// Try only the Kth of N equal shares of an exhaustive search
    #[arg(long, value_name = "K/N", value_parser = parse_share, requires = "exhaustive")]
    shard: Option<Share>,
    /// For a shard of --slurm: search only this submission of the path
    #[arg(long, hide = true, requires = "shard")]
    only: Option<PathBuf>,
    /// For a shard of --slurm: keep the number of inputs tried in this file
    #[arg(long, hide = true, requires = "shard")]
    tally: Option<PathBuf>,
    /// Add the counterexample, or the fewest cases that fail all of a folder's, to the `regression` group in judge.yaml
    #[arg(long, help_heading = REPORTS_HEADING)]
    save: bool,
    /// Write the result as JSON; `-` is standard output
    #[arg(long, value_name = "FILE", help_heading = REPORTS_HEADING)]
    json: Option<PathBuf>,
    #[command(flatten)]
    checking: CheckingFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    slurm: SlurmFlags,
}

pub fn stress(session: &Session<'_>, arguments: Arguments, definitions: clap::Command) -> Result<Status> {
    let request = StressRequest {
        path: arguments.path,
        stand_ins: StandIns { reference: arguments.reference, generator: arguments.generator },
        seed: arguments.seed,
        time: arguments.time,
        options: arguments.problem.options(),
        is_exhaustive: arguments.exhaustive,
        share: arguments.shard,
        cluster: arguments.slurm.request(definitions)?,
        only: arguments.only,
        tally: arguments.tally,
        saves: arguments.save,
        json: arguments.json,
        judging: JudgingOptions {
            overrides: arguments.checking.overrides(),
            runs_warm: true,
            ..arguments.judging.options()
        },
    };
    if request.path.is_dir() && request.only.is_none() {
        in_folder(session, &request)
    } else {
        in_file(session, &request)
    }
}

fn in_file(session: &Session<'_>, request: &StressRequest) -> Result<Status> {
    let searched = match session::stress(session, request)? {
        StressOutcome::Searched(searched) => searched,
        StressOutcome::CompileError(log) => {
            console::show_error(&file_error(&request.path, format_args!("CE, so there is nothing to try:\n{log}")));
            return Ok(Status::Failed);
        }
    };
    if !is_standard_output(request.json.as_ref()) {
        console::say(terminal::stress(&searched.report, searched.problem.as_ref()))?;
    }
    tell_of_saving(searched.saved_in, "it");
    status(searched.late_error, searched.report.partial, searched.report.counterexample.is_none())
}

fn in_folder(session: &Session<'_>, request: &StressRequest) -> Result<Status> {
    let searched = session::stress_class(session, request)?;
    if !is_standard_output(request.json.as_ref()) {
        console::say(terminal::stress_class(&searched.report, searched.problem.as_ref()))?;
    }
    tell_of_saving(searched.saved_in, if searched.report.cases.len() == 1 { "it" } else { "them" });
    status(searched.late_error, searched.report.partial, searched.report.cases.is_empty())
}

fn tell_of_saving(config: Option<PathBuf>, cases: &str) {
    if let Some(config) = config {
        let config = path_text(&config);
        console::note(format_args!(
            "saved in the group `{REGRESSION_GROUP}` of {config}; `judge gen` adds {cases} to the suite"
        ));
    }
}

fn status(late_error: Option<Error>, is_partial: bool, has_found_nothing: bool) -> Result<Status> {
    match late_error {
        Some(error) => Err(error),
        None if is_partial => Ok(Status::Interrupted),
        None => Ok(Status::passed_if(has_found_nothing)),
    }
}
