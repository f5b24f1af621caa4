//! Replaces the files that the judge wrote in a folder, all at once, and keeps everyone else's.
//!
//! The new folder is built beside the old one, with hard links to the files that are not ours, and
//! the two are exchanged in one step. Where that cannot be done, files move in one at a time.

use super::edits::free_name;
use super::{cause_of, file_error, read_case, write_failure};
use crate::model::digest;
use crate::model::work::map_in_parallel;
use crate::model::{Error, Result};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const STAGING: &str = ".judge-staging";

pub struct NewFile {
    /// Below the folder.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl NewFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

/// What is in the folder now, by paths below it.
#[derive(Default)]
struct Survey {
    folders: Vec<PathBuf>,
    ours: Vec<PathBuf>,
    /// Where each file of someone else's is, and where it will be.
    kept: Vec<(PathBuf, PathBuf)>,
}

/// `owned` says which files were written last time, each with its digest if edits to it matter. It
/// is asked once no other judge is writing there. `progress` hears of each file, and may call the
/// work off. Returns where the files that someone had edited are kept.
pub fn replace_folder(
    folder: &Path,
    files: &[NewFile],
    owned: impl FnOnce() -> Result<HashMap<PathBuf, Option<String>>>,
    progress: &(dyn Fn() -> Result<()> + Sync),
) -> Result<Vec<PathBuf>> {
    let failure = |error: io::Error| write_failure(folder, &error);
    let is_new = !folder.exists();
    fs::create_dir_all(folder).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => file_error(folder, "cannot write it: it is a file, expected a folder"),
        _ => failure(error),
    })?;
    let real = folder.canonicalize().map_err(failure)?;
    // The folder itself is about to be exchanged, so the lock is on its parent.
    let _lock = real.parent().and_then(|parent| File::open(parent).ok()).inspect(|parent| drop(parent.lock()));
    let survey = survey(folder, files, &owned()?)?;
    let beside = staging_beside(&real).filter(|staging| stage_folders(staging, &real, &survey).is_ok());
    let staging = beside.clone().unwrap_or_else(|| real.join(STAGING));
    let outcome = (|| {
        if beside.is_none() {
            fresh_folder(&staging).map_err(failure)?;
        }
        write_files(&staging, folder, files, progress)?;
        match beside.is_some() && exchange(&staging, &real).is_ok() {
            true => Ok(()),
            false => move_in(&staging, &real, files, &survey).map_err(failure),
        }
    })();
    let _ = fs::remove_dir_all(&staging);
    if outcome.is_err() && is_new {
        let _ = fs::remove_dir(folder);
    }
    outcome.map(|()| survey.kept.iter().filter(|(from, to)| from != to).map(|(_, to)| folder.join(to)).collect())
}

fn survey(folder: &Path, files: &[NewFile], owned: &HashMap<PathBuf, Option<String>>) -> Result<Survey> {
    let planned: HashMap<&Path, &[u8]> = files.iter().map(|file| (file.path.as_path(), &file.bytes[..])).collect();
    let planned_folders: HashSet<&Path> = files.iter().flat_map(|file| file.path.ancestors().skip(1)).collect();
    let in_the_way = |path: &Path| {
        file_error(&folder.join(path), "it is in the way, and judge did not write it; move it or choose another folder")
    };
    let mut survey = Survey::default();
    let mut found = Vec::new();
    // With the slash, a link to the folder is entered too.
    for entry in WalkDir::new(folder.join("")).min_depth(1) {
        let unreadable = |error: walkdir::Error| {
            file_error(
                error.path().unwrap_or(folder),
                format_args!("cannot read it: {}", error.io_error().map(cause_of).unwrap_or_default()),
            )
        };
        let entry = entry.map_err(unreadable)?;
        let path = entry.path().strip_prefix(folder).map_err(Error::judge)?.to_owned();
        match entry.file_type().is_dir() {
            _ if path.starts_with(STAGING) => {}
            true if !planned.contains_key(path.as_path()) => survey.folders.push(path),
            false if !planned_folders.contains(path.as_path()) => found.push(path),
            _ => return Err(in_the_way(&path)),
        }
    }
    let is_ours = |path: &PathBuf| {
        let (recorded, coming) = (owned.get(path), planned.get(path.as_path()));
        let is_known = |bytes: Vec<u8>| {
            coming == Some(&&bytes[..])
                || recorded.is_some_and(|known| known.as_ref().is_none_or(|known| *known == digest(&bytes)))
        };
        (recorded.is_some() || coming.is_some()) && read_case(&folder.join(path)).is_ok_and(is_known)
    };
    for (is_ours, path) in map_in_parallel(&found, is_ours).into_iter().zip(found) {
        if is_ours {
            survey.ours.push(path);
        } else if owned.contains_key(&path) {
            let name = free_name(folder, |mark| path.with_added_extension(mark));
            survey.kept.push((path, name));
        } else if planned.contains_key(path.as_path()) {
            return Err(in_the_way(&path));
        } else {
            survey.kept.push((path.clone(), path));
        }
    }
    // A folder that held our files alone goes with them.
    let with_ours: HashSet<&Path> = survey.ours.iter().flat_map(|path| path.ancestors()).collect();
    survey.folders.retain(|path| !with_ours.contains(path.as_path()));
    Ok(survey)
}

/// `None` for a mount point, and for a folder that a shell is probably standing in.
fn staging_beside(real: &Path) -> Option<PathBuf> {
    let device = |path: &Path| path.metadata().ok().map(|seen| seen.dev());
    let is_movable =
        device(real) == device(real.parent()?) && !std::env::current_dir().is_ok_and(|here| here.starts_with(real));
    is_movable.then_some(real.with_file_name(format!(".{}{STAGING}", real.file_name()?.display())))
}

/// What a killed run left there is ours, or a second link to a file that the real folder has too.
fn fresh_folder(staging: &Path) -> io::Result<()> {
    let _ = fs::remove_dir_all(staging);
    fs::create_dir(staging)
}

fn stage_folders(staging: &Path, real: &Path, survey: &Survey) -> io::Result<()> {
    fresh_folder(staging)?;
    let link_all = || {
        let holders = survey.kept.iter().flat_map(|(path, _)| path.ancestors().skip(1));
        let folders: BTreeSet<&Path> =
            survey.folders.iter().flat_map(|path| path.ancestors()).chain(holders).chain([Path::new("")]).collect();
        for path in folders {
            fs::create_dir_all(staging.join(path))?;
            fs::set_permissions(staging.join(path), real.join(path).metadata()?.permissions())?;
        }
        survey.kept.iter().try_for_each(|(from, to)| fs::hard_link(real.join(from), staging.join(to)))
    };
    link_all().inspect_err(|_| drop(fs::remove_dir_all(staging)))
}

fn make_parents(below: &Path, files: &[NewFile]) -> io::Result<()> {
    let parents: HashSet<&Path> = files.iter().filter_map(|file| file.path.parent()).collect();
    parents.into_iter().try_for_each(|parent| fs::create_dir_all(below.join(parent)))
}

fn write_files(
    staging: &Path,
    folder: &Path,
    files: &[NewFile],
    progress: &(dyn Fn() -> Result<()> + Sync),
) -> Result<()> {
    make_parents(staging, files).map_err(|error| write_failure(folder, &error))?;
    let write = |NewFile { path, bytes }: &NewFile| {
        progress()?;
        let mode = if bytes.starts_with(b"#!") { 0o777 } else { 0o666 };
        let file = File::options().write(true).create_new(true).mode(mode).open(staging.join(path));
        file.and_then(|mut file| file.write_all(bytes)).map_err(|error| write_failure(&folder.join(path), &error))
    };
    map_in_parallel(files, write).into_iter().collect()
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
fn exchange(staging: &Path, real: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, staging, CWD, real, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
fn exchange(_staging: &Path, _real: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// In the order given, so that a list of the files can come last.
fn move_in(staging: &Path, real: &Path, files: &[NewFile], survey: &Survey) -> io::Result<()> {
    let planned: HashSet<&PathBuf> = files.iter().map(|file| &file.path).collect();
    for (from, to) in survey.kept.iter().filter(|(from, to)| from != to) {
        fs::rename(real.join(from), real.join(to))?;
    }
    for path in survey.ours.iter().filter(|path| !planned.contains(path)) {
        fs::remove_file(real.join(path))?;
        // Fails, as it should, unless that was the folder's last file.
        let _ = path.parent().filter(|parent| *parent != Path::new("")).map(|parent| fs::remove_dir(real.join(parent)));
    }
    make_parents(real, files)?;
    files.iter().try_for_each(|file| fs::rename(staging.join(&file.path), real.join(&file.path)))
}
