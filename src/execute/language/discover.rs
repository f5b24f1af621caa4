//! Finds the submissions among the paths that the user named.

use super::configured::{Language, Languages};
use super::entry::Entry;
use super::households::attach_helpers;
use crate::files::{self, cause_of, file_error, path_text};
use crate::model::{Error, Result, Signature};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Folders that tools make, whose files nobody submitted.
const MACHINE_MADE: [&str; 7] = [".git", ".hg", ".svn", ".venv", "__MACOSX", "__pycache__", "node_modules"];
const ARCHIVE_ENDINGS: [&str; 8] = ["zip", "7z", "rar", "tar", "tgz", "gz", "egg", "alz"];

/// What tells a helper from a submission, and what must never be either one's helper.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub signature: Option<&'a Signature>,
    /// The setter's programs.
    pub secrets: &'a [PathBuf],
}

#[derive(Default)]
pub struct Found<'a> {
    pub entries: Vec<Entry<'a>>,
    pub passed_over: Vec<String>,
    /// Those of `passed_over` that may hold submissions.
    pub archives: Vec<String>,
    /// Students' folders with no submission, and archives that stand for one.
    pub empty_folders: Vec<String>,
    /// Places that could not be searched.
    pub errors: Vec<Error>,
}

pub fn discover<'a>(paths: &[PathBuf], languages: &'a Languages, rules: Search<'_>) -> Result<Found<'a>> {
    let mut search = Walk {
        languages,
        class_folder: common_folder(paths),
        student_folders: BTreeSet::new(),
        found: Found::default(),
    };

    for path in paths {
        let metadata = fs::metadata(path)
            .map_err(|error| file_error(path, format_args!("cannot read it: {}", cause_of(&error))))?;
        if metadata.is_dir() {
            search.add_folder(path);
        } else {
            search.add_entry(path.clone(), languages.of_file(path)?, None);
        }
    }
    let mut found = search.finish();
    attach_helpers(&mut found.entries, &mut found.passed_over, paths, (languages, rules.signature, rules.secrets));
    Ok(found)
}

struct Walk<'a> {
    languages: &'a Languages,
    /// What lies directly in it belongs to one student each.
    class_folder: PathBuf,
    student_folders: BTreeSet<String>,
    found: Found<'a>,
}

impl<'a> Walk<'a> {
    fn student_folder_of(&self, path: &Path) -> String {
        let depth = self.class_folder.components().count() + 1;
        path_text(&path.components().take(depth).collect::<PathBuf>())
    }

    fn add_entry(&mut self, path: PathBuf, language: &'a Language, refusal: Option<Error>) {
        let folder = self.student_folder_of(&path);
        self.found.entries.push(Entry { folder, refusal, ..Entry::alone(&path, language) });
    }

    fn add_folder(&mut self, root: &Path) {
        self.note_student_folder(root);
        // The walk below reports a folder that cannot be listed.
        if let Ok(children) = fs::read_dir(root) {
            for child in children.flatten() {
                self.note_student_folder(&child.path());
            }
        }

        for item in files::walk(root, is_machine_made) {
            match item {
                Ok(path) => self.add_file(path, None),
                Err((path, error)) => self.add_file(path, Some(error)),
            }
        }
    }

    fn note_student_folder(&mut self, path: &Path) {
        if path != self.class_folder && path.is_dir() && !is_machine_made(path) {
            self.student_folders.insert(self.student_folder_of(path));
        }
    }

    fn add_file(&mut self, path: PathBuf, error: Option<Error>) {
        if let Some(language) = self.languages.of_file_in_folder(&path)
            && !path.is_dir()
        {
            let refusal = error.or_else(|| stray_link(&path, language, self.languages));
            self.add_entry(path, language, refusal);
            return;
        }

        if is_archive(&path) {
            self.found.archives.push(path_text(&path));
            self.student_folders.insert(self.student_folder_of(&path));
        }
        self.found.passed_over.push(path_text(&path));
        self.found.errors.extend(error);
    }

    fn finish(mut self) -> Found<'a> {
        let mut distinct = HashSet::new();
        self.found.entries.retain(|entry| distinct.insert(entry.path.clone()));

        let mut spellings: HashMap<String, usize> = HashMap::new();
        for entry in &mut self.found.entries {
            // Results are kept by this, and one name may be there in two encodings.
            let count = spellings.entry(entry.shown_path.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                entry.shown_path += &format!(" ({count})");
            }
            self.student_folders.remove(&entry.folder);
        }
        Found { empty_folders: self.student_folders.into_iter().collect(), ..self.found }
    }
}

pub fn is_machine_made(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    MACHINE_MADE.contains(&&*name) || name.starts_with(files::WORK_FOLDER_PREFIX)
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ARCHIVE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// A link named `a.cpp` to an answer or a private file would have the compiler quote it in an error.
fn stray_link(path: &Path, language: &Language, languages: &Languages) -> Option<Error> {
    if !path.is_symlink() {
        return None;
    }
    match languages.of_file_in_folder(&path.canonicalize().ok()?) {
        Some(other) if other.id == language.id => None,
        _ => Some(file_error(path, "it is a link to a file of another kind, and is not followed")),
    }
}

/// The deepest folder that holds every path.
fn common_folder(paths: &[PathBuf]) -> PathBuf {
    paths.iter().map(|path| nearest_folder(path)).reduce(shared_beginning).unwrap_or_default()
}

fn nearest_folder(path: &Path) -> PathBuf {
    if path.is_dir() { path.to_owned() } else { path.parent().unwrap_or(path).to_owned() }
}

fn shared_beginning(first: PathBuf, second: PathBuf) -> PathBuf {
    let pairs = first.components().zip(second.components());
    pairs.take_while(|(own, other)| own == other).map(|(own, _)| own).collect()
}
