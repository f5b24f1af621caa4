//! Opens a download, and turns what is found in it into students and their submissions.

use super::hand_in::{HandIn, Sorted};
use super::items::Item;
use super::only::Only;
use super::plain;
use super::sites::{self, items_of_a_site, site_of};
use super::staging::{StagedFile, Stager, is_made_by_a_tool};
use crate::execute::language::{Entry, Found, Languages};
use crate::files::{self, Unpacked, cause_of, file_error, path_text, without_detours};
use crate::model::{Attempt, Cancelled, Class, NotJudged, Result, Student};
use crate::wording::either;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// With fewer, an ordinary folder could pass for a site's by its names alone.
const FEWEST_STUDENTS_OF_A_FOLDER: usize = 2;

pub struct DownloadRequest<'a> {
    pub paths: &'a [PathBuf],
    pub languages: &'a Languages,
    pub cancelled: Cancelled<'a>,
}

pub struct Download {
    /// It has a folder for each attempt.
    staging: TempDir,
    class: Class,
    /// A student's latest attempt comes first.
    files: Vec<OwnedFile>,
}

struct OwnedFile {
    file: StagedFile,
    student: usize,
    attempt: usize,
}

impl Download {
    /// Whether the paths are a class's even if nobody says so.
    pub fn is_among(paths: &[PathBuf]) -> bool {
        let is_of_a_site =
            |item: &Item| items_of_a_site(item, FEWEST_STUDENTS_OF_A_FOLDER).is_ok_and(|items| items.is_some());
        paths.iter().map(|path| Item::named(path)).any(|item| item.is_zip() || is_of_a_site(&item))
    }

    pub fn open(request: &DownloadRequest<'_>) -> Result<Self> {
        let mut unpacked = Unpacked::default();
        let mut archives = Vec::new();
        let mut items = Vec::new();
        for path in request.paths {
            path.metadata().map_err(|error| file_error(path, format_args!("cannot read it: {}", cause_of(&error))))?;
            let named = Item::named(path);
            let mut folder = named.clone();
            if named.is_zip() {
                folder = named.unpacked_in(archives.push_mut(unpacked.add(path, request.cancelled)?).path());
            }
            items.extend(students_items(&named, &folder, request.paths.len() == 1)?);
        }

        let site = site_of(&items, 1);
        let Sorted { hand_ins, strays } = match site {
            Some(site) => sites::sort(site, items),
            None => plain::sort(items, request.languages),
        };
        let not_judged = strays.iter().map(|item| stray(item, site.is_some())).collect();
        let class = Class { site, not_judged, ..Class::default() };
        let mut download = Self { staging: files::temporary_folder()?, class, files: Vec::new() };
        for hand_in in hand_ins {
            download.add(hand_in, &mut unpacked, request)?;
        }
        Ok(download)
    }

    fn add(&mut self, hand_in: HandIn, unpacked: &mut Unpacked, request: &DownloadRequest<'_>) -> Result<()> {
        let HandIn { name, id, folder, deliveries, not_judged } = hand_in;
        let DownloadRequest { languages, cancelled, .. } = *request;
        let student = self.class.students.len();
        let mut stager = Stager { languages, unpacked, cancelled, files: Vec::new(), not_judged };
        for (attempt, delivery) in deliveries.iter().enumerate().rev() {
            let place = self.staging.path().join(format!("{student}-{attempt}"));
            delivery.pieces.iter().try_for_each(|piece| stager.stage(piece, &place))?;
            self.files.extend(stager.files.drain(..).map(|file| OwnedFile { file, student, attempt }));
        }

        let attempts = deliveries.into_iter().map(|delivery| Attempt {
            paths: Vec::new(),
            time: delivery.time,
            is_marked_late: delivery.is_marked_late,
        });
        let (attempts, not_judged) = (attempts.collect(), stager.not_judged);
        self.class.students.push(Student { name, id, folder, attempts, not_judged, ..Student::default() });
        Ok(())
    }

    /// Where to search for submissions.
    pub fn folder(&self) -> &Path {
        self.staging.path()
    }

    /// Keeps those of `found` that are due, under the names that people know, and says whose they are.
    pub fn sort_out(&self, found: &mut Found<'_>, only: &[Only]) -> Class {
        let mut class = self.class.clone();
        let mut entries: HashMap<PathBuf, Entry<'_>> =
            found.entries.drain(..).map(|entry| (entry.path.clone(), entry)).collect();
        let passed_over: HashSet<String> = found.passed_over.drain(..).collect();
        let mut left_out = Vec::new();
        let mut judged = HashSet::new();
        for OwnedFile { file, student, attempt } in &self.files {
            let owner = &mut class.students[*student];
            match entries.remove(&file.path) {
                // Two attempts may share a file, which then counts for the later one.
                Some(entry) if is_due(file, only) && judged.insert(&file.shown) => {
                    owner.attempts[*attempt].paths.push(file.shown.clone());
                    found.entries.push(Entry { shown_path: file.shown.clone(), folder: owner.folder.clone(), ..entry });
                }
                Some(_) => {
                    left_out.push((file, *student, format!("its name does not match {}", either(&patterns(only)))))
                }
                None if passed_over.contains(&path_text(&file.path)) => {
                    left_out.push((file, *student, "it is no source file in a known language".to_owned()));
                }
                None => left_out.push((file, *student, "it is a helper of a file that is not judged".to_owned())),
            }
        }

        let helpers: HashSet<&PathBuf> =
            found.entries.iter().flat_map(|entry| &entry.helpers).map(|helper| &helper.path).collect();
        judged.extend(
            self.files
                .iter()
                .filter(|own| helpers.contains(&without_detours(&own.file.path)))
                .map(|own| &own.file.shown),
        );
        for (file, student, reason) in left_out {
            if judged.insert(&file.shown) {
                class.students[student].not_judged.push(NotJudged::new(&file.shown, reason));
            }
        }

        let of_students = class.students.iter().flat_map(|student| &student.not_judged);
        found.passed_over = of_students.chain(&class.not_judged).map(|file| file.path.clone()).collect();
        let idle =
            class.students.iter().filter(|student| student.attempts.iter().all(|attempt| attempt.paths.is_empty()));
        found.empty_folders = idle.map(|student| student.folder.clone()).collect();
        class
    }

    /// With the paths that people know in place of the copies'.
    pub fn with_own_names(&self, message: &str) -> String {
        if !message.contains(&path_text(self.folder())) {
            return message.to_owned();
        }
        self.files
            .iter()
            .fold(message.to_owned(), |text, own| text.replace(&path_text(&own.file.path), &own.file.shown))
    }
}

/// What stands for a student each. Of several paths, one that no site made is itself a student's.
fn students_items(named: &Item, folder: &Item, is_only_path: bool) -> Result<Vec<Item>> {
    if !folder.path.is_dir() {
        return Ok(vec![named.clone()]);
    }
    if let Some(items) = items_of_a_site(folder, 1)? {
        return Ok(items);
    }
    if !is_only_path {
        return Ok(vec![named.clone()]);
    }

    let items = folder.children()?;
    match &items[..] {
        // Packing a folder puts the folder itself in the archive.
        [only] if named.is_zip() && only.path.is_dir() => only.children(),
        _ => Ok(items),
    }
}

fn stray(item: &Item, is_of_a_site: bool) -> NotJudged {
    if is_made_by_a_tool(&item.name) {
        NotJudged::new(&item.shown, "it is hidden, or a tool made it")
    } else if is_of_a_site {
        NotJudged::new(&item.shown, "its name does not say whose it is")
    } else {
        NotJudged::new(&item.shown, "it is no source file in a known language")
    }
}

fn patterns(only: &[Only]) -> Vec<String> {
    only.iter().map(|pattern| format!("`{pattern}`")).collect()
}

/// A typed answer has no name to go by.
fn is_due(file: &StagedFile, only: &[Only]) -> bool {
    only.is_empty()
        || file.known_as.is_empty()
        || file.known_as.iter().any(|name| only.iter().any(|only| only.matches(name)))
}
