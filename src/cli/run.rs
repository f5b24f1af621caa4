//! `judge run`.

use super::flags::{CheckingFlags, JudgingFlags, ReportFlags, parse_share};
use super::report::print_summary;
use super::slurm::SlurmFlags;
use super::status::Status;
use super::{console, interrupt, solve};
use crate::classroom::Only;
use crate::grade::StopPolicy;
use crate::model::{Error, Result, RunReport, Share};
use crate::problem::{built_in_problems, problem_names};
use crate::session::{self, CaseChoice, ClusterRequest, FreshRequest, JudgingOptions, RunRequest, Session};
use crate::suite::Selection;
use clap::builder::PossibleValuesParser;
use std::collections::BTreeSet;
use std::path::PathBuf;

const MOST_FRESH_CASES: i64 = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Source files, executables, folders to search for them, or a course site's download
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take a plain folder as a download: one row for each student, with archives and notebooks opened
    #[arg(long)]
    class: bool,
    /// Judge only a student's files that match, like "week7*"; may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<Only>,
    /// A Kattis, ICPC, DMOJ or Polygon package, whose cases and settings are used
    #[arg(long, value_name = "DIR|ZIP", conflicts_with_all = ["cases", "input", "problem"])]
    package: Option<PathBuf>,
    /// Any folder of inputs and answers, like NAME.in with NAME.out [default: the project's suite]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run only this group; may be repeated
    #[arg(long, value_name = "NAME")]
    group: Vec<String>,
    /// Run only this case, like random/07; may be repeated
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Run one input against the reference: a file, `-`, or the input itself in quotes
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, conflicts_with_all = ["cases", "group", "case"])]
    input: Option<PathBuf>,
    /// Which problem the cases belong to [default: told from the cases]
    #[arg(long, value_parser = PossibleValuesParser::new(problem_names(&built_in_problems())))]
    problem: Option<String>,
    /// Add this many cases from a new seed, which no table of known answers holds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_FRESH_CASES), conflicts_with_all = ["input", "package"])]
    fresh_cases: Option<u32>,
    /// Their seed, to draw an earlier run's again [default: a new one, or that of --resume]
    #[arg(long, value_name = "N", requires = "fresh_cases")]
    fresh_seed: Option<u64>,
    /// End each submission at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Run the rest of a group even after a time-out
    #[arg(long, conflicts_with = "fail_fast")]
    keep_going: bool,
    /// Run no case warm: start Python, the JVM or node anew for each, and count that start in its time
    #[arg(long)]
    fresh: bool,
    /// Do not run a failing submission again to find out why it fails
    #[arg(long)]
    no_diagnosis: bool,
    /// In feedback, show no failing input where only hidden cases fail
    #[arg(long, requires = "feedback", help_heading = "Reports (`-` is standard output)")]
    no_failing_input: bool,
    /// Judge only the Kth of N equal shares of the submissions
    #[arg(long, value_name = "K/N", value_parser = parse_share, conflicts_with_all = ["upload", "feedback"])]
    shard: Option<Share>,
    /// Judge only what is new or changed since this report
    #[arg(long, value_name = "JSON")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    checking: CheckingFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    slurm: SlurmFlags,
}

impl Arguments {
    fn request(self, cluster: Option<ClusterRequest>) -> RunRequest {
        let selection = Selection { groups: self.group, cases: self.case };
        let cases = match self.input {
            Some(source) => CaseChoice::Input(source),
            None => CaseChoice::Suite { folder: self.cases, problem: self.problem, selection },
        };
        let stop_policy = if self.fail_fast {
            StopPolicy::FailFast
        } else if self.keep_going {
            StopPolicy::KeepGoing
        } else {
            StopPolicy::GroupAtTimeOut
        };

        RunRequest {
            paths: self.paths,
            is_class: self.class,
            only: self.only,
            package: self.package,
            cases,
            fresh: self.fresh_cases.map(|count| FreshRequest { count: count as usize, seed: self.fresh_seed }),
            withholds_examples: self.no_failing_input,
            stop_policy,
            share: self.shard,
            cluster,
            resume: self.resume,
            judging: JudgingOptions {
                overrides: self.checking.overrides(),
                skips_diagnosis: self.no_diagnosis,
                runs_warm: !self.fresh,
                ..self.judging.options()
            },
            reports: self.reports.request(),
        }
    }
}

pub fn run(session: &Session<'_>, arguments: Arguments, definitions: clap::Command) -> Result<Status> {
    let cluster = arguments.slurm.request(definitions)?;
    if let Some(source) = &arguments.input {
        solve::prompt_if_typed(source);
    }
    if arguments.shard.is_some() && arguments.fresh_cases.is_some() && arguments.fresh_seed.is_none() {
        return Err(Error::input("shards must share their fresh cases, so give each the same --fresh-seed"));
    }
    let request = arguments.request(cluster);
    let outcome = session::run(session, &request)?;

    // A table of unfinished rows would bury the error.
    let never_began = outcome.late_error.is_some() && outcome.reported.report.submissions.is_empty();
    let printed = if never_began { Ok(()) } else { print_summary(&outcome.reported, &request.reports) };
    show_judge_errors(&outcome.reported.report);
    printed?;
    if let Some(error) = outcome.late_error {
        return Err(error);
    }

    let status = Status::of_report(&outcome.reported.report);
    if interrupt::has_come() {
        Ok(Status::Interrupted)
    } else if outcome.has_unsearched_places {
        Ok(status.max(Status::BadInput))
    } else {
        Ok(status)
    }
}

/// Once each, however many submissions met them.
fn show_judge_errors(report: &RunReport) {
    let unjudged = report.submissions.iter().filter(|result| result.has_judge_error());
    let messages: BTreeSet<&String> = unjudged.filter_map(|result| result.message.as_ref()).collect();
    for message in messages {
        console::show_error(&Error::judge(message));
    }
}
