//! Decides which files belong to one student, and which of those are only helpers.
//!
//! Helpers are sought in a student's own folder, or beside a single file that was named. Files in a flat folder are
//! different people's, unless the folder is plainly one program.

use super::configured::Languages;
use super::entry::Entry;
use super::helpers::{Helper, HelperSearch, Reach, is_header};
use crate::files::{self, files_in, path_text, without_detours};
use crate::model::{Result, Signature};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A file with such a name is meant to be judged, whatever else uses it.
const NAMES_OF_A_SUBMISSION: [&str; 3] = ["main", "__main__", "solution"];

#[derive(Clone, Copy)]
struct Rules<'a> {
    languages: &'a Languages,
    signature: Option<&'a Signature>,
    secrets: &'a [PathBuf],
}

/// What is known of one of a student's sources.
struct Member {
    path: PathBuf,
    helpers: Vec<PathBuf>,
    may_be_submission: bool,
    is_surely_submission: bool,
}

/// Takes the helpers out of `entries` and `passed_over`. `named` are the paths that the user gave.
pub fn attach_helpers(
    entries: &mut Vec<Entry<'_>>,
    passed_over: &mut Vec<String>,
    named: &[PathBuf],
    (languages, signature, secrets): (&Languages, Option<&Signature>, &[PathBuf]),
) {
    let secrets: Vec<PathBuf> = secrets.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let rules = Rules { languages, signature, secrets: &secrets };
    match named {
        [file] if !file.is_dir() => {
            let folder = file.parent().unwrap_or(file);
            rules.attach(entries, folder, &files_in(folder));
        }
        [folder] if rules.is_one_program(entries, passed_over, folder) => {
            *entries = rules.attach(entries, folder, &listing_of(folder));
        }
        _ => {
            let households: Vec<_> = entries.chunk_by_mut(|one, other| one.folder == other.folder).collect();
            *entries = households
                .into_par_iter()
                .flat_map_iter(|household| rules.attach_in_own_folder(household, named))
                .collect();
        }
    }

    let helpers: HashSet<&PathBuf> =
        entries.iter().flat_map(|entry| &entry.helpers).map(|helper| &helper.path).collect();
    passed_over.retain(|path| !helpers.contains(&without_detours(Path::new(path))));
}

fn listing_of(folder: &Path) -> Vec<PathBuf> {
    files::walk_visible(folder, &["node_modules", "__MACOSX"])
}

impl Rules<'_> {
    fn attach_in_own_folder<'a>(self, household: &mut [Entry<'a>], named: &[PathBuf]) -> Vec<Entry<'a>> {
        // Files that are named one by one may be different people's, wherever they lie.
        if household.iter().any(|entry| named.contains(&entry.path)) {
            return household.to_vec();
        }
        let first = household[0].path.clone();
        match first.ancestors().skip(1).find(|above| path_text(above) == household[0].folder) {
            Some(folder) => self.attach(household, folder, &listing_of(folder)),
            None => household.to_vec(),
        }
    }

    /// Gives each its helpers, and returns those that are submissions.
    fn attach<'a>(self, entries: &mut [Entry<'a>], folder: &Path, listing: &[PathBuf]) -> Vec<Entry<'a>> {
        let mut search = self.search(folder, listing);
        for entry in entries.iter_mut().filter(|entry| entry.refusal.is_none()) {
            match search.helpers_of(&entry.path, entry.language) {
                Ok(paths) => entry.helpers = paths.iter().map(|path| Helper::beside(path, &entry.path)).collect(),
                Err(error) => entry.refusal = Some(error),
            }
        }
        if entries.len() == 1 || entries.iter().all(|entry| entry.helpers.is_empty()) {
            return entries.to_vec();
        }

        // If the parser fails here, it does so again when the files are read, and is reported then.
        let Ok(members) = entries.iter().map(|entry| member(&mut search, entry)).collect::<Result<Vec<_>>>() else {
            return entries.to_vec();
        };
        let submissions = entries.iter().zip(&members).filter(|(_, member)| !is_only_a_helper(member, &members));
        submissions.map(|(entry, _)| entry.clone()).collect()
    }

    fn search<'s>(&'s self, folder: &'s Path, listing: &'s [PathBuf]) -> HelperSearch<'s> {
        HelperSearch::new(
            self.languages,
            self.signature,
            Reach { folder: Some(folder), listing, secrets: self.secrets },
        )
    }

    /// Whether one file needs all the others, and no student could have handed in any of those.
    fn is_one_program(self, entries: &[Entry<'_>], passed_over: &[String], folder: &Path) -> bool {
        let is_at_top =
            |entry: &&Entry<'_>| entry.path.parent().is_some_and(|own| own == folder || own == folder.join("src"));
        let at_top: Vec<&Entry<'_>> = entries.iter().filter(is_at_top).collect();
        if at_top.is_empty() || entries.len() == 1 {
            return !at_top.is_empty() && passed_over.iter().any(|path| is_header(Path::new(path)));
        }

        let listing = listing_of(folder);
        let mut search = self.search(folder, &listing);
        let named = at_top.iter().find(|entry| is_named_as_submission(&entry.path));
        let main = named.or_else(|| {
            at_top.iter().find(|entry| member(&mut search, entry).is_ok_and(|member| member.may_be_submission))
        });
        let Some(main) = main else { return false };
        let helpers = search.helpers_of(&main.path, main.language).unwrap_or_default();

        entries.iter().filter(|other| other.path != main.path).all(|other| {
            helpers.contains(&without_detours(&other.path))
                && member(&mut search, other).is_ok_and(|other| !other.may_be_submission)
        })
    }
}

fn member(search: &mut HelperSearch<'_>, entry: &Entry<'_>) -> Result<Member> {
    let path = without_detours(&entry.path);
    let survey = search.survey(&path, entry.language)?;
    Ok(Member {
        helpers: entry.helpers.iter().map(|helper| helper.path.clone()).collect(),
        may_be_submission: survey.may_be_submission(),
        is_surely_submission: survey.defines_function || (survey.runs && is_named_as_submission(&path)),
        path,
    })
}

fn is_named_as_submission(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| NAMES_OF_A_SUBMISSION.iter().any(|name| stem.eq_ignore_ascii_case(name)))
}

/// One that could be judged keeps its row, unless its user is plainly the submission and not, say, a test of it. Of
/// files that need each other, those that are likelier to be submissions stay so.
fn is_only_a_helper(member: &Member, members: &[Member]) -> bool {
    let likelihood = |member: &Member| (member.is_surely_submission, member.may_be_submission);
    let mut users = members.iter().filter(|user| user.helpers.contains(&member.path));
    !member.is_surely_submission
        && users.any(|user| {
            if member.helpers.contains(&user.path) {
                likelihood(user) > likelihood(member)
            } else {
                user.is_surely_submission || !member.may_be_submission
            }
        })
}
