//! Gathers the autograder's files.

use crate::config::{Config, FILE_NAME};
use crate::execute::language::read_setters_program;
use crate::files::{self, NewFile, file_error, path_text, whole_path};
use crate::model::{Error, Result};
use crate::problem::Package;
use crate::session::project::Project;
use crate::suite::StoredSuite;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

const PROBLEM_FOLDER: &str = "problem";
/// A package's solutions play no part in judging.
const LEFT_OUT_OF_A_PACKAGE: [&str; 3] = ["submissions", "solutions", ".git"];

pub fn autograder_files(
    project: &Project<'_>,
    stored: &StoredSuite,
    has_other_cases: bool,
    time_limit: Duration,
) -> Result<Vec<NewFile>> {
    let (mut files, mut arguments) = match &project.package {
        Some(package) => of_package(project, package)?,
        None => of_project(project, stored, has_other_cases)?,
    };
    arguments.extend(["--time-limit".to_owned(), format!("{}ms", time_limit.as_millis())]);
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).map_err(Error::input)?;

    let own_path =
        std::env::current_exe().map_err(|error| Error::judge(format!("cannot find the judge's own file: {error}")))?;
    files.extend([
        NewFile::new("judge", files::read(&own_path, files::EXECUTABLE)?),
        NewFile::new("setup.sh", include_str!("setup.sh")),
        NewFile::new("run_autograder", include_str!("run_autograder").replace("@ARGUMENTS@", &arguments)),
    ]);
    Ok(files)
}

/// Each of these returns the files, and the arguments of `judge run` that name them.
fn of_package(project: &Project<'_>, package: &Package) -> Result<(Vec<NewFile>, Vec<String>)> {
    let is_left_out = |path: &Path| LEFT_OUT_OF_A_PACKAGE.iter().any(|name| path == package.folder.join(name));
    let mut files = Vec::new();
    for path in files_below(&package.folder, is_left_out)? {
        files.push(copy_of(&path, path.strip_prefix(&package.folder).unwrap_or(&path))?);
    }
    // For its `languages`.
    files.extend(Config::find(project.session.config_path.as_deref())?.map(|own| NewFile::new(FILE_NAME, own.text())));
    let mut named = PathBuf::from(PROBLEM_FOLDER);
    // The user may have named the file of one of two formats.
    named.extend(
        package.named.file_name().filter(|name| package.named.is_file() && package.folder.join(name).is_file()),
    );
    Ok((files, vec!["--package".to_owned(), path_text(&named)]))
}

/// The files keep their places, since the configuration may name some above its own folder.
fn of_project(
    project: &Project<'_>,
    stored: &StoredSuite,
    has_other_cases: bool,
) -> Result<(Vec<NewFile>, Vec<String>)> {
    let config = &project.config;
    let mut paths = named_files(project)?;
    let names_cases = has_other_cases || config.path.is_none();
    if let Some(folder) = stored.folder.as_ref().filter(|_| !names_cases) {
        paths.extend(files_below(folder, |_| false)?.iter().map(|path| whole_path(path)));
    }
    let home = whole_path(config.folder());
    let include_folders: BTreeSet<PathBuf> = config.include_folders().iter().map(|folder| whole_path(folder)).collect();
    let top = home
        .ancestors()
        .find(|above| paths.iter().chain(&include_folders).all(|path| path.starts_with(above)))
        .unwrap_or(&home);

    let config_path = Path::new(PROBLEM_FOLDER).join(home.strip_prefix(top).unwrap_or(&home)).join(FILE_NAME);
    let mut files = vec![NewFile::new(&config_path, config.text())];
    for path in paths.iter().filter(|path| **path != home.join(FILE_NAME)) {
        files.push(copy_of(path, path.strip_prefix(top).unwrap_or(path))?);
    }
    // Each must be there, even if none of its headers is used.
    for folder in &include_folders {
        files.push(NewFile::new(
            Path::new(PROBLEM_FOLDER).join(folder.strip_prefix(top).unwrap_or(folder)).join(".include"),
            "",
        ));
    }
    let mut arguments = vec!["--config".to_owned(), path_text(&config_path)];
    if let Some(folder) = stored.folder.as_ref().filter(|_| names_cases) {
        for path in files_below(folder, |_| false)? {
            let name = Path::new("cases").join(path.strip_prefix(folder).unwrap_or(&path));
            files.push(NewFile::new(name, files::read(&path, files::CASE)?));
        }
        arguments.extend(["--cases", "cases"].map(str::to_owned));
    }
    Ok((files, arguments))
}

/// What the configuration names, with each program's helpers.
fn named_files(project: &Project<'_>) -> Result<BTreeSet<PathBuf>> {
    let config = &project.config;
    let include_folders = config.include_folders();
    let mut paths = Vec::new();
    for path in config.named_paths().into_iter().filter(|path| files::exists(path)) {
        if path.is_absolute() && !(config.folder().is_absolute() && path.starts_with(config.folder())) {
            return Err(file_error(
                &path,
                "the autograder cannot follow an absolute path; write it from the folder of judge.yaml",
            ));
        }
        if include_folders.contains(&path) {
            continue;
        } else if path.is_dir() {
            paths.extend(files_below(&path, |_| false)?);
        } else if project.languages.by_ending(&path).is_some() {
            paths.extend(read_setters_program(&path, &project.languages, None)?.helper_paths);
            paths.push(path);
        } else {
            paths.push(path);
        }
    }
    Ok(paths.iter().map(|path| whole_path(path)).collect())
}

fn files_below(folder: &Path, is_left_out: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    Ok(files::walk_whole(folder, is_left_out)?.into_iter().filter(|path| path.is_file()).collect())
}

fn copy_of(path: &Path, name: &Path) -> Result<NewFile> {
    Ok(NewFile::new(Path::new(PROBLEM_FOLDER).join(name), files::read(path, files::CASE)?))
}
