//! Finds the submissions that a job is to judge.

use super::admission::admit;
use super::context::{Event, Notice};
use super::project::Project;
use crate::classroom::{Download, DownloadRequest, Only};
use crate::execute::language::{Entry, Found, Search, discover};
use crate::files::path_text;
use crate::model::{Class, Error, Progress, Result, SubmissionResult, digest_parts};
use crate::problem::{Package, Problem};
use std::path::PathBuf;

const UNJUDGED_FILES_SHOWN: usize = 5;

/// What a run judges.
pub struct Submissions<'a> {
    pub found: Found<'a>,
    /// Whose they are, if they are a class's download.
    pub class: Option<Class>,
    /// It holds the files that are judged.
    download: Option<Download>,
}

impl Submissions<'_> {
    /// The folder that a download was copied to.
    pub fn copies(&self) -> Option<PathBuf> {
        self.download.as_ref().map(|download| download.folder().to_owned())
    }

    pub fn with_own_names(&self, mut result: SubmissionResult) -> SubmissionResult {
        if let Some((download, message)) = self.download.as_ref().zip(result.message.as_mut()) {
            *message = download.with_own_names(message);
        }
        result
    }
}

/// A course site's download, or any archive, is a class's even without `is_class`.
pub fn gather_submissions<'a>(
    project: &'a Project<'_>,
    problem: Option<&dyn Problem>,
    paths: &[PathBuf],
    is_class: bool,
    only: &[Only],
) -> Result<Submissions<'a>> {
    if !is_class && !Download::is_among(paths) {
        return Ok(Submissions { found: find_submissions(project, problem, paths)?, class: None, download: None });
    }

    // The copies must be removed again.
    let session = project.session;
    session.frontend.hear(Event::WorkToSave);
    session.on_progress()(Progress::began("Sorting the download"));
    let download =
        Download::open(&DownloadRequest { paths, languages: &project.languages, cancelled: &session.cancelled() })?;
    let mut found = discover_in(project, problem, &[download.folder().to_owned()])?;
    let class = download.sort_out(&mut found, only);
    admit_all(project, &mut found);

    if found.entries.is_empty() {
        let files = class.students.iter().flat_map(|student| &student.not_judged).chain(&class.not_judged);
        let examples = files.take(UNJUDGED_FILES_SHOWN).map(|file| format!("\n  {}: {}", file.path, file.reason));
        return Err(nothing_to_judge(
            paths,
            &format!("no student has a program that is due{}", String::from_iter(examples)),
        ));
    }
    Ok(Submissions { found, class: Some(class), download: Some(download) })
}

fn admit_all(project: &Project<'_>, found: &mut Found<'_>) {
    if let Some(package) = &project.package {
        found.entries.iter_mut().for_each(|entry| admit(entry, &package.admission));
    }
    for error in &found.errors {
        project.session.notify(Notice::Unsearchable(error.clone()));
    }
}

fn nothing_to_judge(paths: &[PathBuf], cause: &str) -> Error {
    let places: Vec<String> = paths.iter().map(|path| path_text(path)).collect();
    Error::input(format!("nothing to judge in {}: {cause}", places.join(", ")))
}

pub fn find_submissions<'a>(
    project: &'a Project<'_>,
    problem: Option<&dyn Problem>,
    paths: &[PathBuf],
) -> Result<Found<'a>> {
    let mut found = discover_in(project, problem, paths)?;
    admit_all(project, &mut found);
    if !found.archives.is_empty() {
        project.session.notify(Notice::ArchivesPassedOver(found.archives.clone()));
    }

    if found.entries.is_empty() {
        return Err(nothing_to_judge(paths, "no file there has a known source ending or is an executable"));
    }
    Ok(found)
}

/// None of the setter's programs can be a submission's helper.
pub fn discover_in<'a>(
    project: &'a Project<'_>,
    problem: Option<&dyn Problem>,
    paths: &[PathBuf],
) -> Result<Found<'a>> {
    let mut secrets = project.config.named_paths();
    secrets.extend(problem.into_iter().flat_map(Problem::secrets));
    let is_unnamed = |folder: &PathBuf| {
        let real = folder.canonicalize().unwrap_or_default();
        !paths
            .iter()
            .any(|path| path.canonicalize().is_ok_and(|path| path.starts_with(&real) || real.starts_with(&path)))
    };
    let with_solutions =
        project.config.submissions_folder().into_iter().chain(project.package.iter().flat_map(Package::folders));
    secrets.extend(with_solutions.filter(is_unnamed));
    discover(paths, &project.languages, Search { signature: problem.and_then(Problem::signature), secrets: &secrets })
}

/// The digest by which shards know that they split the same submissions. It is of their names
/// alone, since each machine may keep the folder somewhere else.
pub fn roster_of(entries: &[Entry<'_>]) -> String {
    digest_parts(entries.iter().map(|entry| entry.path.file_name().unwrap_or_default().as_encoded_bytes()))
}
