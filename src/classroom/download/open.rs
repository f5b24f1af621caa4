//! Opens a download, and turns what is found in it into students and their submissions.

use super::hand_in::{HandIn, Sorted};
use super::items::Item;
use super::only::Only;
use super::plain;
use super::sites::{self, Proof, items_of_a_site, site_of};
use super::sorting::{OwnedFile, sort_out};
use super::staging::{MADE_BY_A_TOOL, NO_SOURCE, Stager, is_made_by_a_tool, may_hold_source};
use crate::execute::language::{Found, Languages};
use crate::files::{self, Unpacked, cause_of, file_error, path_text};
use crate::model::{Attempt, Cancelled, Class, NotJudged, Result, Student};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct DownloadRequest<'a> {
    pub paths: &'a [PathBuf],
    pub languages: &'a Languages,
    pub cancelled: Cancelled<'a>,
}

pub struct Download {
    /// It has a folder for each attempt.
    staging: TempDir,
    class: Class,
    files: Vec<OwnedFile>,
}

impl Download {
    /// Whether the paths are a class's even if nobody says so.
    pub fn is_among(paths: &[PathBuf]) -> bool {
        let is_of_a_site = |item: &Item| items_of_a_site(item, Proof::BeyondDoubt).is_ok_and(|items| items.is_some());
        paths.iter().map(|path| Item::named(path)).any(|item| item.is_zip() || is_of_a_site(&item))
    }

    pub fn open(request: &DownloadRequest<'_>) -> Result<Self> {
        let mut archives = Vec::new();
        let mut items = Vec::new();
        for path in request.paths {
            path.metadata().map_err(|error| file_error(path, format_args!("cannot read it: {}", cause_of(&error))))?;
            let named = Item::named(path);
            let mut folder = named.clone();
            if named.is_zip() {
                folder = named
                    .unpacked_in(archives.push_mut(Unpacked::default().add_download(path, request.cancelled)?).path());
            }
            items.extend(students_items(&named, &folder, request.paths.len() == 1)?);
        }

        let site = site_of(&items, Proof::Enough);
        let Sorted { hand_ins, strays } = match site {
            Some(site) => sites::sort(site, items),
            None => plain::sort(items, request.languages),
        };
        let not_judged = strays.iter().map(|item| stray(item, request.languages)).collect();
        let class = Class { site, not_judged, ..Class::default() };
        let mut download = Self { staging: files::temporary_folder()?, class, files: Vec::new() };
        for hand_in in hand_ins {
            download.add(hand_in, request)?;
        }
        Ok(download)
    }

    fn add(&mut self, hand_in: HandIn, request: &DownloadRequest<'_>) -> Result<()> {
        let HandIn { name, id, folder, deliveries, not_judged } = hand_in;
        let DownloadRequest { languages, cancelled, .. } = *request;
        let student = self.class.students.len();
        let mut stager = Stager { languages, unpacked: Unpacked::default(), cancelled, files: Vec::new(), not_judged };
        for (attempt, delivery) in deliveries.iter().enumerate() {
            let place = self.staging.path().join(format!("{student}-{attempt}"));
            delivery.pieces.iter().try_for_each(|piece| stager.stage(piece, &place))?;
            self.files.extend(stager.files.drain(..).map(|file| OwnedFile { file, student, attempt }));
        }

        let attempts = deliveries.into_iter().map(|delivery| Attempt {
            paths: Vec::new(),
            time: delivery.time,
            is_marked_late: delivery.is_marked_late,
        });
        let (attempts, mut not_judged) = (attempts.collect(), stager.not_judged);
        // Two attempts may share a file.
        let mut listed = HashSet::new();
        not_judged.retain(|file| listed.insert(file.path.clone()));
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
        sort_out(&self.files, found, only, &mut class);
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
    if let Some(items) = items_of_a_site(folder, Proof::Enough)? {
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

fn stray(item: &Item, languages: &Languages) -> NotJudged {
    if is_made_by_a_tool(item) {
        NotJudged::new(&item.shown, MADE_BY_A_TOOL)
    } else if item.path.is_dir() || may_hold_source(item, languages) {
        NotJudged::work(&item.shown, "its name does not say whose it is")
    } else {
        NotJudged::new(&item.shown, NO_SOURCE)
    }
}
