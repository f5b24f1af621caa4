//! Claims, writes and reads the files that hold results.

use super::context::{Notice, Session};
use super::gradebook::{Gradebook, GradingRequest};
use crate::classroom::Upload;
use crate::files::{self, Destination, FOLDER_RECORD, JsonFormat, NewFile, argument_name, file_error, write_failure};
use crate::model::{Error, Result, RunReport, SCHEMA};
use crate::problem::Problem;
use crate::report::{Format, View, feedback_pages, json};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const RUN_REPORT: JsonFormat =
    JsonFormat { description: "a `run` report", version_field: "schema", newest_version: SCHEMA };

#[derive(Clone, Debug, Default)]
pub struct ReportRequest {
    /// A path may be `-`, for standard output.
    pub files: Vec<(Format, PathBuf)>,
    pub by_folder: bool,
    /// The folder for the students' pages.
    pub feedback: Option<PathBuf>,
    pub grading: GradingRequest,
}

impl ReportRequest {
    pub fn needs_students(&self) -> bool {
        self.feedback.is_some() || self.grading.needs_students()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(_, path)| path).chain(&self.grading.upload)
    }
}

/// A run's results, after their reports were written.
pub struct Reported {
    pub report: RunReport,
    pub problem: Option<Arc<dyn Problem>>,
    pub by_folder: bool,
    /// The first report that could not be written. It does not cost the others, nor the results.
    pub write_error: Option<Error>,
}

impl Reported {
    pub fn view(&self) -> View<'_> {
        View { report: &self.report, problem: self.problem.as_deref(), by_folder: self.by_folder, roster: None }
    }
}

pub struct ReportFiles {
    destinations: Vec<(Format, Destination)>,
    upload: Option<Destination>,
    feedback: Option<PathBuf>,
    by_folder: bool,
    pub gradebook: Gradebook,
}

impl ReportFiles {
    /// Refuses now what could not be written later.
    pub fn claim(request: &ReportRequest) -> Result<Self> {
        let mut claimed: Vec<Destination> = Vec::new();
        let mut claim = |path: &Path, is_ours: &dyn Fn(&str) -> bool| {
            let destination = Destination::claim(path, is_ours)?;
            if claimed.contains(&destination) && !matches!(destination, Destination::Stream(_)) {
                return Err(file_error(path, "two reports cannot go to the same place"));
            }
            Ok(claimed.push_mut(destination).clone())
        };

        let mut destinations = Vec::new();
        for (format, path) in &request.files {
            destinations.push((*format, claim(path, &|start| format.is_ours(start, files::is_recorded(path)))?));
        }
        let upload =
            request.grading.upload.as_ref().map(|path| claim(path, &|_| files::is_recorded(path))).transpose()?;
        request.feedback.as_deref().map(files::claim_folder).transpose()?;
        let gradebook = Gradebook::open(&request.grading)?;
        Ok(Self { destinations, upload, feedback: request.feedback.clone(), by_folder: request.by_folder, gradebook })
    }

    /// The JSON report's, if it is a file that can be written again and again.
    pub fn json_file(&self) -> Option<&Destination> {
        let (_, destination) = self.destinations.iter().find(|(format, _)| *format == Format::Json)?;
        matches!(destination, Destination::File(_)).then_some(destination)
    }

    pub fn write(
        &self,
        session: &Session<'_>,
        mut report: RunReport,
        problem: Option<Arc<dyn Problem>>,
    ) -> Result<Reported> {
        let settled = self.gradebook.settle(&mut report)?;
        let upload = self.gradebook.upload(&report, &settled);
        let roster = upload.as_ref().map(Upload::cells);
        let mut reported = Reported { report, problem, by_folder: self.by_folder, write_error: None };
        let view = View { roster: roster.as_deref(), ..reported.view() };

        if view.report.shard.is_none() {
            settled.doubts.iter().for_each(|doubt| session.notify(Notice::AboutClass(doubt.clone())));
        }
        let mut outcomes: Vec<Result<()>> = self
            .destinations
            .iter()
            .map(|(format, destination)| write_one(session, *format, destination, &view))
            .collect();
        outcomes.extend(
            self.upload.as_ref().zip(upload).map(|(destination, upload)| write_upload(session, &upload, destination)),
        );
        outcomes.extend(self.feedback.as_ref().map(|folder| write_feedback(session, &view, folder)));
        reported.write_error = outcomes.into_iter().find_map(Result::err);

        if (self.by_folder || reported.report.class.as_ref().is_some_and(|class| class.site.is_none()))
            && let Some(folder) = only_folder(&reported.report)
        {
            session.notify(Notice::OnlyOneStudent(folder.to_owned()));
        }
        Ok(reported)
    }
}

fn write_one(session: &Session<'_>, format: Format, destination: &Destination, view: &View<'_>) -> Result<()> {
    match destination {
        Destination::File(path) if format.is_edited_by_people() => {
            let mut bytes = Vec::new();
            format.write(view, &mut bytes).map_err(|error| write_failure(path, &error))?;
            write_keeping_edits(session, &bytes, destination)
        }
        _ => destination.write(|out| format.write(view, out)),
    }
}

fn write_keeping_edits(session: &Session<'_>, bytes: &[u8], destination: &Destination) -> Result<()> {
    match destination {
        Destination::File(path) => files::replace_keeping_edits(path, bytes).map(|kept| session.notify_of_kept(kept)),
        _ => destination.write(|out| out.write_all(bytes)),
    }
}

fn write_upload(session: &Session<'_>, upload: &Upload<'_>, destination: &Destination) -> Result<()> {
    write_keeping_edits(session, &upload.bytes()?, destination)?;
    session.notify(Notice::UploadWritten(upload.summary()));
    Ok(())
}

fn write_feedback(session: &Session<'_>, view: &View<'_>, folder: &Path) -> Result<()> {
    let pages = feedback_pages(view).map_err(|error| write_failure(folder, &error))?;
    let mut files: Vec<NewFile> = pages.iter().map(|page| NewFile::new(&page.file_name, &page.html)).collect();
    files.push(NewFile::new(FOLDER_RECORD, files::record_of(&files)));
    let kept = files::replace_folder(folder, &files, || files::recorded_files(folder, FOLDER_RECORD), &|| Ok(()))?;
    session.notify_of_kept(kept);
    if !view.report.suite.has_hidden_groups() {
        session.notify(Notice::NothingHidden);
    }
    Ok(())
}

/// A class that was unpacked one folder too deep looks like one student with many files.
fn only_folder(report: &RunReport) -> Option<&str> {
    if report.shard.is_some() || report.partial {
        return None;
    }
    match &report.submissions[..] {
        [first, others @ ..] if !others.is_empty() && others.iter().all(|other| other.folder == first.folder) => {
            Some(&first.folder)
        }
        _ => None,
    }
}

/// For a job whose only report is JSON, if that was asked for.
pub struct JsonFile(Option<Destination>);

impl JsonFile {
    pub fn claim(path: Option<&Path>) -> Result<Self> {
        path.map(|path| Destination::claim(path, json::is_ours)).transpose().map(Self)
    }

    pub fn write(&self, report: &impl Serialize) -> Result<()> {
        match &self.0 {
            Some(destination) => destination.write(|out| json::write(report, out)),
            None => Ok(()),
        }
    }
}

pub fn read_run_report(path: &Path) -> Result<RunReport> {
    let name = PathBuf::from(argument_name(path));
    let report: RunReport = files::parse_json(&name, &files::read_argument(path, files::REPORT)?, RUN_REPORT)?;
    if let Some(result) = report.submissions.iter().find(|result| !report.suite.fits(result)) {
        return Err(file_error(&name, format_args!("the results of {} do not match the report's suite", result.path)));
    }
    Ok(report)
}
