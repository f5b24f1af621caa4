//! Says of each file of a download whether it is a submission, a submission's helper, or not judged.

use super::only::Only;
use super::staging::{NO_SOURCE, StagedFile};
use crate::execute::language::{Entry, Found};
use crate::files::{path_text, without_detours};
use crate::model::{Class, NotJudged, Student};
use crate::wording::either;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

pub struct OwnedFile {
    pub file: StagedFile,
    /// Their places in the class, and among that student's attempts.
    pub student: usize,
    pub attempt: usize,
}

/// `found` is what a search of the staged `files` gave.
pub fn sort_out(files: &[OwnedFile], found: &mut Found<'_>, only: &[Only], class: &mut Class) {
    let programs: HashSet<PathBuf> = found.entries.iter().map(|entry| entry.path.clone()).collect();
    let other_files: HashSet<String> = found.passed_over.drain(..).collect();
    found.entries = hand_out(files, std::mem::take(&mut found.entries), only, class);

    let mut accounted_for = paths_in_use(files, &found.entries);
    for OwnedFile { file, student, .. } in files.iter().filter(|own| accounted_for.insert(&own.file.shown)) {
        let reason = if programs.contains(&file.path) {
            let patterns: Vec<String> = only.iter().map(|pattern| format!("`{pattern}`")).collect();
            format!("its name does not match {}", either(&patterns))
        } else if other_files.contains(&path_text(&file.path)) {
            NO_SOURCE.to_owned()
        } else {
            "it is a helper of a file that is not judged".to_owned()
        };
        class.students[*student].not_judged.push(NotJudged::new(&file.shown, reason));
    }

    let of_students = class.students.iter().flat_map(|student| &student.not_judged);
    found.passed_over = of_students.chain(&class.not_judged).map(|file| file.path.clone()).collect();
    let is_idle = |student: &&Student| student.attempts.iter().all(|attempt| attempt.paths.is_empty());
    found.empty_folders = class.students.iter().filter(is_idle).map(|student| student.folder.clone()).collect();
}

/// Puts each entry that is due in its student's attempt, and returns those under the names that people know.
fn hand_out<'a>(files: &[OwnedFile], entries: Vec<Entry<'a>>, only: &[Only], class: &mut Class) -> Vec<Entry<'a>> {
    let mut by_path: HashMap<PathBuf, Entry<'a>> =
        entries.into_iter().map(|entry| (entry.path.clone(), entry)).collect();
    let mut named = HashSet::new();
    let mut due = Vec::new();
    for OwnedFile { file, student, attempt } in files.iter().filter(|own| is_due(&own.file, only)) {
        let Some(entry) = by_path.remove(&file.path) else { continue };
        // A file that was not sent again is in the next attempt too, perhaps with other helpers.
        let is_repeated = !named.insert(&file.shown);
        let shown_path =
            if is_repeated { format!("{} (attempt {})", file.shown, attempt + 1) } else { file.shown.clone() };

        let owner = &mut class.students[*student];
        owner.attempts[*attempt].paths.push(shown_path.clone());
        due.push(Entry { shown_path, folder: owner.folder.clone(), ..entry });
    }
    due
}

/// Of the submissions and their helpers, as reports show them.
fn paths_in_use<'a>(files: &'a [OwnedFile], entries: &[Entry<'_>]) -> HashSet<&'a String> {
    let helpers = entries.iter().flat_map(|entry| &entry.helpers).map(|helper| &helper.path);
    let in_use: HashSet<PathBuf> =
        entries.iter().map(|entry| &entry.path).chain(helpers).map(|path| without_detours(path)).collect();
    files.iter().filter(|own| in_use.contains(&without_detours(&own.file.path))).map(|own| &own.file.shown).collect()
}

/// A typed answer has no name to go by.
fn is_due(file: &StagedFile, only: &[Only]) -> bool {
    only.is_empty()
        || file.known_as.is_empty()
        || file.known_as.iter().any(|name| only.iter().any(|only| only.matches(name)))
}
