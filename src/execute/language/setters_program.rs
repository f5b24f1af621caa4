//! Reads a program that is named by its file or its folder: one of the setter's, or a package's submission.

use super::built_in::SCRIPT_THAT_BUILDS;
use super::configured::Languages;
use super::entry::Entry;
use super::helpers::{Helper, HelperSearch, Reach, is_header, place};
use super::submission::Submission;
use crate::files::{self, file_error, files_in, without_detours};
use crate::model::{Result, Signature};
use std::path::{Path, PathBuf};

/// Whichever of these a folder has is the file that runs first.
pub const NAMES_OF_MAIN: [&str; 2] = ["__main__", "main"];

pub fn read_setters_program<'a>(
    path: &Path,
    languages: &'a Languages,
    signature: Option<&'a Signature>,
) -> Result<Submission<'a>> {
    if ["build", "run"].iter().any(|script| path.join(script).is_file()) {
        return read_scripts(path, languages);
    }
    entry_of_setters_program(path, languages, signature)?.read(signature, None)
}

/// With the helpers that it needs, wherever they lie.
pub fn entry_of_setters_program<'a>(
    path: &Path,
    languages: &'a Languages,
    signature: Option<&Signature>,
) -> Result<Entry<'a>> {
    let mut entry = entry_of_program(path, None, languages)?;
    let main = entry.path.clone();

    // Those beside it count even if it includes none, since stored suites and reports are matched by them all.
    let mut listing = files_in(main.parent().unwrap_or(&main));
    let mut helpers: Vec<PathBuf> = listing.iter().filter(|file| is_released_header(file)).cloned().collect();
    listing.retain(|file| is_header(file) || entry.language.id == "java");
    listing
        .extend(languages.include_folders.iter().flat_map(|folder| files_below(folder)).filter(|file| is_header(file)));
    let reach = Reach { folder: None, listing: &listing, secrets: &[] };
    helpers.extend(HelperSearch::new(languages, signature, reach).helpers_of(&main, entry.language)?);

    if languages.unpacked_folders.iter().any(|folder| main.starts_with(folder)) {
        let allowed = || languages.unpacked_folders.iter().chain(&languages.include_folders);
        helpers.retain(|helper| allowed().any(|folder| helper.starts_with(without_detours(folder))));
    }

    for helper in helpers.iter().map(|helper| Helper::beside(helper, &main)) {
        if entry.helpers.iter().all(|known| known.name != helper.name) {
            entry.helpers.push(helper);
        }
    }
    Ok(entry)
}

fn is_released_header(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["h", "hpp", "hh"].iter().any(|known| ending == *known))
}

/// A file alone, or a folder with all its files as helpers of `main`, or of the one that seems to run first.
pub fn entry_of_program<'a>(path: &Path, main: Option<&Path>, languages: &'a Languages) -> Result<Entry<'a>> {
    if !path.is_dir() {
        return Ok(Entry::alone(path, languages.of_file(path)?));
    }
    let all = files_below(path);
    let named = main.and_then(|main| all.iter().find(|file| **file == without_detours(main)));
    let main = named.or(main_among(&all, languages)?).ok_or_else(|| {
        file_error(path, "expected a source file, or a folder with one that is named `main` or is the only one to run")
    })?;
    let helpers = all.iter().filter(|file| *file != main).map(|file| Helper::beside(file, main)).collect();
    Ok(Entry { helpers, ..Entry::alone(main, languages.of_file(main)?) })
}

fn main_among<'f>(files: &'f [PathBuf], languages: &Languages) -> Result<Option<&'f PathBuf>> {
    let sources: Vec<_> = files.iter().filter_map(|file| Some((file, languages.by_ending(file)?))).collect();
    if let [(only, _)] = sources[..] {
        return Ok(Some(only));
    }
    for name in NAMES_OF_MAIN {
        let named =
            sources.iter().filter(|(file, _)| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)));
        if let Some((file, _)) = named.min_by_key(|(file, _)| file.components().count()) {
            return Ok(Some(file));
        }
    }

    let mut search = HelperSearch::new(languages, None, Reach { folder: None, listing: &[], secrets: &[] });
    let (mut running, mut imported) = (Vec::new(), Vec::new());
    for (file, language) in sources {
        imported.extend(search.helpers_of(file, language)?);
        if search.survey(file, language)?.runs {
            running.push(file);
        }
    }
    running.retain(|file| !imported.contains(file));
    Ok(if let [only] = running[..] { Some(only) } else { None })
}

fn read_scripts<'a>(folder: &Path, languages: &'a Languages) -> Result<Submission<'a>> {
    let helpers: Vec<Helper> = files_below(folder).iter().map(|file| Helper::new(file, folder)).collect();
    let first = helpers.first().map_or(folder, |helper| &helper.path);
    let companions = place(first, &languages.scripts, &helpers)?.companions;
    let mut script = Submission::new(folder, &languages.scripts, SCRIPT_THAT_BUILDS.into(), None, None)?;
    script.helper_paths = helpers.into_iter().map(|helper| helper.path).collect();
    Ok(script.with_helpers(companions, Vec::new()))
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    files::walk_visible(folder, &["__pycache__"]).into_iter().filter(|path| path.is_file()).collect()
}
