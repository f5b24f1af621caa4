//! Finds a package in a folder or an archive, and tells its format.

use super::description::Package;
use super::{dmoj, kattis, polygon};
use crate::files::{self, Container, file_error};
use crate::model::{Cancelled, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

type Reader = fn(&mut Package) -> Result<()>;

/// Each format by the file that marks it.
const FORMATS: [(&str, Reader); 3] =
    [(kattis::MARK, kattis::read), (dmoj::MARK, dmoj::read), (polygon::MARK, polygon::read)];
/// So many folders lie between a package and its deepest cases.
const LEVELS_ABOVE_CASES: usize = 5;

/// `named` is a folder, a ZIP archive, or the file that marks the format.
pub fn open_package(named: &Path, cancelled: Cancelled<'_>) -> Result<Package> {
    let mut package = Package::new(named);
    match fill(&mut package, cancelled) {
        Ok(()) => {
            package.remarks = package.remarks.iter().map(|remark| package.shown(remark)).collect();
            Ok(package)
        }
        Err(error) => Err(package.with_own_name(error)),
    }
}

fn fill(package: &mut Package, cancelled: Cancelled<'_>) -> Result<()> {
    let named = package.named.clone();
    let named_format = FORMATS.iter().find(|(mark, _)| named.ends_with(mark) && named.is_file());
    if named_format.is_some() {
        package.folder = Path::new(".").join(&named).parent().unwrap_or(&named).to_owned();
    } else if Container::named_by(&named) == Container::OtherArchive {
        return Err(file_error(&named, "only ZIP archives are read; unpack it, and name the folder"));
    } else if !named.is_dir() {
        let unpacked = package.keep(files::unpack(&named, cancelled)?, &named);
        package.folder = only_folder_in(&unpacked).unwrap_or(unpacked);
    }

    let marked: Vec<_> = FORMATS.iter().filter(|(mark, _)| package.folder.join(mark).is_file()).collect();
    match (named_format, &marked[..]) {
        (Some((_, read)), _) | (None, [(_, read)]) => read(package)?,
        // The legacy format once let its file be left out.
        (None, []) if package.folder.join("data/secret").is_dir() => kattis::read(package)?,
        (None, []) => {
            let cause =
                "it is no package: expected problem.yaml (Kattis), init.yml (DMOJ) or problem.xml (Polygon) in it";
            let above =
                enclosing_package(&named).map(|above| format!("; say `--package {}`", files::path_text(&above)));
            return Err(file_error(
                &named,
                format_args!("{cause}{}", above.filter(|_| named.is_dir()).unwrap_or_default()),
            ));
        }
        (None, [(one, _), (other, _), ..]) => {
            return Err(file_error(&named, format_args!("it holds both {one} and {other}; name the one to read")));
        }
    }

    if package.cases.is_empty() {
        return Err(file_error(&named, "the package holds no cases"));
    }
    let mut group_names = HashSet::new();
    if let Some(group) = package.groups.iter().find(|group| !group_names.insert(&group.name)) {
        return Err(file_error(&named, format_args!("two of its groups would be named `{}`", group.name)));
    }
    let mut names = HashSet::new();
    match package.cases.iter().find(|case| !names.insert(&case.name)) {
        Some(case) => Err(file_error(&named, format_args!("two of its cases would be named `{}`", case.name))),
        None => Ok(()),
    }
}

/// An archive often holds the package's own folder.
fn only_folder_in(unpacked: &Path) -> Option<PathBuf> {
    let entries = std::fs::read_dir(unpacked).ok()?.flatten();
    let mut visible = entries.map(|entry| entry.path()).filter(|path| !files::is_hidden(path));
    let only = visible.next()?;
    (only.is_dir() && visible.next().is_none() && !only.ends_with("data")).then_some(only)
}

/// The package that this folder of cases is part of, if any.
pub fn enclosing_package(cases: &Path) -> Option<PathBuf> {
    let mut above = (0..LEVELS_ABOVE_CASES).map(|levels| cases.join("../".repeat(levels)));
    let found = above.find(|folder| FORMATS.iter().any(|(mark, _)| folder.join(mark).is_file()))?;
    Some(files::without_detours(&found)).filter(|path| !path.as_os_str().is_empty()).or(Some(".".into()))
}
