//! `judge export`: writes the suite in another judge's layout.

use super::context::{Notice, Session};
use super::project::Project;
use super::project_suite::Attribution;
use crate::files::Container;
use crate::model::{Limits, Result};
use crate::suite::{self, ExportFormat, ExportSettings};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct ExportRequest {
    pub format: ExportFormat,
    /// A folder or an archive.
    pub out: PathBuf,
    /// In place of the project's suite.
    pub cases: Option<PathBuf>,
}

pub struct Exported {
    pub cases: usize,
    pub limits: Limits,
}

pub fn export(session: &Session<'_>, request: &ExportRequest) -> Result<Exported> {
    let project = Project::open(session)?;
    let stored = project.load_sound_suite(request.cases.as_deref(), Attribution::Inferred)?;
    let cases = stored.suite.cases.len();
    let checker = project.checker_for(stored.problem.as_deref());
    let settings = ExportSettings { format: request.format, limits: project.config.limits(), checker: checker.clone() };
    session.notify_of_kept(suite::export(&settings, &stored.for_programs()?, &request.out)?);

    let name = package_name(&request.out).unwrap_or_default();
    if request.format.is_package() && !name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit())
    {
        session.notify(Notice::BadPackageName(name));
    }
    if !settings.carries_checker() {
        session.notify(Notice::CheckerNotExported(checker));
    }
    Ok(Exported { cases, limits: settings.limits })
}

fn package_name(out: &Path) -> Option<String> {
    let name = match Container::named_by(out) {
        // It may have been named as `.`, or through a link.
        Container::Folder => out.canonicalize().ok()?.file_name()?.to_owned(),
        Container::Zip | Container::OtherArchive => out.file_stem()?.to_owned(),
    };
    Some(name.to_string_lossy().into_owned())
}
