//! `judge export`: writes the problem for another judge.

use super::context::{Notice, Session};
use super::export_programs::{self, Checking};
use super::gradescope::autograder_files;
use super::options::JudgingOptions;
use super::package_time::with_time_limit;
use super::project::Project;
use super::project_suite::Attribution;
use crate::config::SourceKind;
use crate::files::{self, Container, file_error};
use crate::model::{Limits, NamedFiles, Result, Unbuffered, digest};
use crate::problem::{Admission, Package, PackageFiles, Problem};
use crate::suite::{self, Export, ExportFormat, StoredSuite};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportTarget {
    Judge(ExportFormat),
    Gradescope,
}

#[derive(Clone, Debug)]
pub struct ExportRequest {
    pub target: ExportTarget,
    /// A folder or an archive.
    pub out: PathBuf,
    /// In place of the project's suite.
    pub cases: Option<PathBuf>,
    /// In place of the project.
    pub package: Option<PathBuf>,
    /// Whether a package gets the type `scoring`, if the user has said.
    pub is_scored: Option<bool>,
    pub time_limit: Option<Duration>,
}

pub struct Exported {
    pub cases: usize,
    pub limits: Limits,
    pub is_scored_package: bool,
}

pub fn export(session: &Session<'_>, request: &ExportRequest) -> Result<Exported> {
    let options = JudgingOptions { time_limit: request.time_limit, ..JudgingOptions::default() };
    let project = Project::open_either(session, &options, request.package.as_deref())?;
    let stored = project.load_sound_suite(request.cases.as_deref(), Attribution::Inferred)?;
    let time = with_time_limit(&project, &stored.suite, &options)?.time_limit.unwrap_or(project.limits().time);
    let mut exported = Exported {
        cases: stored.suite.cases.len(),
        limits: Limits { time, ..project.limits() },
        is_scored_package: false,
    };

    let kept = match request.target {
        ExportTarget::Gradescope => {
            let files = autograder_files(&project, &stored, request.cases.is_some(), time);
            suite::write_export(files.map_err(|error| project.with_own_names(error))?, Path::new(""), &request.out)?
        }
        ExportTarget::Judge(format) => {
            let export = gather(&project, stored, format, exported.limits, request.is_scored);
            let export = export.map_err(|error| project.with_own_names(error))?;
            exported.is_scored_package = export.is_scored && format.is_package();
            let kept = suite::export(&export, &request.out)?;
            warn_of_losses(session, &export, &request.out);
            kept
        }
    };
    session.notify_of_kept(kept);
    Ok(exported)
}

fn gather(
    project: &Project<'_>,
    stored: StoredSuite,
    format: ExportFormat,
    limits: Limits,
    is_scored: Option<bool>,
) -> Result<Export> {
    if let Some(package) = &project.package {
        tell_of_package_rules(project.session, package)?;
    }
    let stored = stored.for_programs()?;
    let problem = stored.problem.as_deref();
    let Checking { comparison, checker, interactor } = export_programs::checking(project, problem, format)?;
    let own_package = match problem {
        Some(problem) if format.is_package() => problem.package_files(&stored.inputs()?),
        _ => None,
    };
    let is_built_in = own_package.is_some();
    let examples =
        if format.is_package() && !is_built_in { export_programs::examples(project, problem)? } else { Vec::new() };

    let mut export = Export {
        format,
        are_samples: stored.suite.groups.iter().map(|group| holds_samples(&group.name, &stored)).collect(),
        package: own_package.map_or_else(|| placeholder(project, &stored), Ok)?,
        suite: stored.suite,
        limits,
        comparison,
        checker,
        interactor,
        files: project.named_files(),
        is_scored: false,
        examples,
    };
    let has_points = match &project.package {
        Some(package) => package.is_scored(),
        None => !is_built_in && (stored.manifest.is_some() || !project.scored_folders.is_empty()),
    };
    let is_pass_fail_package = project.package.is_some() && !has_points;
    // BAPCtools takes no scored package, so that format is one only if it must be.
    let usual = !is_pass_fail_package && (export.needs_scoring() || (has_points && format == ExportFormat::Kattis));
    export.is_scored = is_scored.unwrap_or(usual && export.suite.max_score() > 0.0);
    Ok(export)
}

/// An error for one without which right submissions would fail.
fn tell_of_package_rules(session: &Session<'_>, package: &Package) -> Result<()> {
    let Admission { languages, most_bytes, included } = &package.admission;
    if !included.is_empty() {
        return Err(file_error(&package.named, "its `include/` would change verdicts, and cannot be exported"));
    }
    let rules = [
        (languages.is_some(), "the list of languages"),
        (most_bytes.is_some(), "the limit on the size of code"),
        (package.unbuffered != Unbuffered::default(), "`unbuffered`, without which each side must flush,"),
    ];
    for (_, rule) in rules.into_iter().filter(|(is_set, _)| *is_set) {
        session.notify(Notice::NotExported(rule.to_owned()));
    }
    Ok(())
}

fn holds_samples(group: &str, stored: &StoredSuite) -> bool {
    match &stored.manifest {
        Some(manifest) => manifest.source_of_group(group) == Some(SourceKind::Samples),
        None => {
            stored.suite.cases.iter().filter(|case| case.group() == group).all(|case| case.name.starts_with("sample"))
        }
    }
}

fn placeholder(project: &Project<'_>, stored: &StoredSuite) -> Result<PackageFiles> {
    let title =
        stored.problem.as_deref().and_then(Problem::title).or_else(|| project.package.as_ref()?.title.as_deref());
    let digests = stored.suite.cases.iter().map(|case| Ok(digest(&files::content(&case.input)?)));
    Ok(PackageFiles::placeholder(title, &digests.collect::<Result<Vec<_>>>()?))
}

fn warn_of_losses(session: &Session<'_>, export: &Export, out: &Path) {
    let name = package_name(out).unwrap_or_default();
    if export.format.is_package() && !name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit())
    {
        session.notify(Notice::BadPackageName(name));
    }
    if export.format == ExportFormat::Oj && export.files != NamedFiles::default() {
        session.notify(Notice::NotExported("the use of named files".to_owned()));
    }
}

fn package_name(out: &Path) -> Option<String> {
    let name = match Container::named_by(out) {
        // It may have been named as `.`, or through a link.
        Container::Folder => out.canonicalize().ok()?.file_name()?.to_owned(),
        Container::Zip | Container::OtherArchive => out.file_stem()?.to_owned(),
    };
    Some(name.to_string_lossy().into_owned())
}
