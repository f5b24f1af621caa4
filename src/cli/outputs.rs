//! The reports that `run` and `report` write.

use super::{Status, console, project};
use crate::files::{self, Destination, argument_name, edits, file_error};
use crate::model::{Error, Result, RunReport, SCHEMA, Verdict};
use crate::report::{View, csv, html, json, junit, terminal};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

type Writer = fn(&View<'_>, &mut dyn Write) -> io::Result<()>;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Reports (`-` is standard output)")]
pub struct Options {
    /// Give each student's folder one row, with its best file
    #[arg(long)]
    by_folder: bool,
    /// Write every result as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write JUnit XML, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a gradebook
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub struct Outputs {
    by_folder: bool,
    files: Vec<(Destination, Writer)>,
    /// The one report that people go on to edit.
    gradebook: Option<Destination>,
}

impl Outputs {
    /// Refuses now what could not be written later.
    pub fn claim(options: &Options) -> Result<Self> {
        let mut files: Vec<(Destination, Writer)> = Vec::new();
        let mut claim = |path: &Option<PathBuf>, is_ours: fn(&str) -> bool, writer: Writer| {
            let Some(path) = path else { return Ok(None) };
            let destination = Destination::claim(path, is_ours)?;
            if files.iter().any(|(other, _)| *other == destination && !matches!(other, Destination::Stream(_))) {
                return Err(file_error(path, "two reports cannot go to the same place"));
            }
            files.push((destination.clone(), writer));
            Ok(Some(destination))
        };
        claim(&options.json, json::is_ours, |view, out| json::write(view.report, out))?;
        claim(&options.junit, junit::is_ours, junit::write)?;
        let gradebook = claim(&options.csv, csv::is_ours, csv::write)?;
        claim(&options.html, html::is_ours, html::write)?;
        Ok(Self { by_folder: options.by_folder, files, gradebook })
    }

    /// One report that fails does not cost the others.
    pub fn write(&self, report: &RunReport) -> Result<()> {
        let view = View { report, problem: project::problem_named(&report.problem), by_folder: self.by_folder };
        let write = |(destination, writer): &(Destination, Writer)| match destination {
            Destination::File(path) if self.gradebook.as_ref() == Some(destination) => {
                project::mention_kept(edits::keep_if_edited(path)?.as_slice());
                destination.write(|out| writer(&view, out)).map(|()| edits::stamp(path))
            }
            _ => destination.write(|out| writer(&view, out)),
        };
        let mut outcomes: Vec<Result<()>> = self.files.iter().map(write).collect();
        if self.files.iter().all(|(destination, _)| *destination != Destination::StandardOutput) {
            outcomes.push(console::say(terminal::run(&view)));
        }
        if let Some(folder) = only_folder(report).filter(|_| self.by_folder) {
            console::warn(format_args!(
                "all of {folder} counts as one student's; if it holds the class, judge that folder"
            ));
        }
        outcomes.into_iter().collect()
    }
}

/// A class that was unpacked one folder too deep looks like one student with many files.
fn only_folder(report: &RunReport) -> Option<&str> {
    let [first, others @ ..] = &report.submissions[..] else { return None };
    let is_alone = !others.is_empty() && others.iter().all(|other| other.folder == first.folder);
    (is_alone && report.shard.is_none() && !report.partial).then_some(&first.folder)
}

/// For a command whose only report is JSON: writes it if asked, and the text unless that takes its place.
pub struct JsonOutput(Option<Destination>);

impl JsonOutput {
    pub fn claim(path: Option<&Path>) -> Result<Self> {
        path.map(|path| Destination::claim(path, json::is_ours)).transpose().map(Self)
    }

    pub fn say(&self, text: impl std::fmt::Display) -> Result<()> {
        if self.0 == Some(Destination::StandardOutput) { Ok(()) } else { console::say(text) }
    }

    pub fn write(&self, report: &impl serde::Serialize) -> Result<()> {
        self.0.iter().try_for_each(|destination| destination.write(|out| json::write(report, out)))
    }
}

pub fn read_report(path: &Path) -> Result<RunReport> {
    let name = PathBuf::from(argument_name(path));
    let report: RunReport =
        files::parse_json(&name, &files::read_argument(path, files::REPORT)?, "a `run` report", ("schema", SCHEMA))?;
    match report.submissions.iter().find(|result| !report.suite.fits(result)) {
        Some(result) => Err(Error::input(format!(
            "{}: the results of {} do not match the report's suite",
            name.display(),
            result.path
        ))),
        None => Ok(report),
    }
}

pub fn status_of(report: &RunReport) -> Status {
    let status = |result: &crate::model::SubmissionResult| match result.verdict {
        // With no digest, it was the file that could not be read.
        Verdict::Je if result.digest.is_empty() => Status::BadInput,
        _ if result.has_judge_error() => Status::JudgeFailed,
        verdict => Status::of_check(verdict == Verdict::Ac),
    };
    report.submissions.iter().map(status).fold(Status::of_check(!report.partial), Status::max)
}
