//! Copies one attempt into a folder, as the sources that its student wrote: out of archives, notebooks and pages,
//! and under their own names, by which they import each other.

use super::hand_in::Piece;
use super::items::Item;
use super::notebook::program_in_notebook;
use super::typed::{language_of, typed_text};
use crate::execute::language::{Languages, is_archive, is_machine_made};
use crate::files::{self, FOLDER_RECORD, Unpacked, path_text, write_failure};
use crate::model::{Blame, Cancelled, Error, MIB, NotJudged, Result, format_size};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// Why a file is not judged.
pub const MADE_BY_A_TOOL: &str = "it is hidden, or a tool made it";
pub const NO_SOURCE: &str = "it is no source file in a known language";

/// A larger file is no source, and hardly a source's helper.
const LARGEST_FILE: u64 = 16 * MIB;
const DEEPEST_ARCHIVE: usize = 4;
const DEEPEST_FOLDER: usize = 32;
/// The system allows 4,096 bytes.
const LONGEST_PATH: usize = 3000;
/// A file system allows 255 bytes, and a second file of a name gets a number.
const LONGEST_NAME: usize = 240;

pub struct StagedFile {
    pub path: PathBuf,
    pub shown: String,
    /// Each path that the student may know it by. A typed answer has none.
    pub known_as: Vec<String>,
}

pub struct Stager<'a> {
    pub languages: &'a Languages,
    /// The limits hold for each student, so that nobody can use up another's.
    pub unpacked: Unpacked,
    pub cancelled: Cancelled<'a>,
    pub files: Vec<StagedFile>,
    pub not_judged: Vec<NotJudged>,
}

/// Where in an attempt something lies.
#[derive(Clone)]
struct Place {
    folder: PathBuf,
    /// The same below the attempt's own folder. It is empty or ends in a slash.
    known_as: String,
    archives: usize,
}

/// The judge's own folder of feedback is among those.
pub fn is_made_by_a_tool(item: &Item) -> bool {
    let name = &item.name;
    name.starts_with('.')
        || name == "venv"
        || is_machine_made(Path::new(name))
        || item.path.join(FOLDER_RECORD).exists()
}

pub fn may_hold_source(item: &Item, languages: &Languages) -> bool {
    is_archive(&item.path)
        || item.has_ending("ipynb")
        || languages.by_ending(Path::new(&source_name(&item.name, languages))).is_some()
        || languages.of_file_in_folder(&item.path).is_some()
}

/// Some sites take only text files, and some editors add the ending unasked.
fn source_name(name: &str, languages: &Languages) -> String {
    match name.rsplit_once('.') {
        Some((inner, ending))
            if ending.eq_ignore_ascii_case("txt") && languages.by_ending(Path::new(inner)).is_some() =>
        {
            inner.to_owned()
        }
        _ => name.to_owned(),
    }
}

fn host_failure(error: &std::io::Error) -> Error {
    Error::judge(write_failure(&std::env::temp_dir(), error))
}

impl Stager<'_> {
    pub fn stage(&mut self, piece: &Piece, folder: &Path) -> Result<()> {
        let place = Place { folder: folder.to_owned(), known_as: String::new(), archives: 0 };
        match piece {
            Piece::Sent { item, names } => self.add(item, names, &place),
            Piece::Contents(item) => {
                let outcome = self.add_contents(item, &place);
                self.note_refusal(item, outcome)
            }
            Piece::TypedPage(item) => {
                let outcome = self.add_typed_page(item, &place);
                self.note_refusal(item, outcome)
            }
            Piece::Typed { markup, shown } => self.add_typed(markup, shown, &place),
        }
    }

    /// What is wrong with one student's file must not stop the class.
    fn note_refusal(&mut self, item: &Item, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if error.blame == Blame::Input => {
                let place = format!("{}: ", path_text(&item.path));
                let reason = error.message.strip_prefix(&place).unwrap_or(&error.message);
                self.not_judged.push(NotJudged::work(&item.shown, reason));
                Ok(())
            }
            other => other,
        }
    }

    fn add(&mut self, item: &Item, names: &[String], place: &Place) -> Result<()> {
        if (self.cancelled)() {
            return Err(Error::interrupted());
        }
        if is_made_by_a_tool(item) {
            self.not_judged.push(NotJudged::new(&item.shown, MADE_BY_A_TOOL));
            return Ok(());
        }

        let outcome = self.add_by_kind(item, names, place);
        self.note_refusal(item, outcome)
    }

    fn add_by_kind(&mut self, item: &Item, names: &[String], place: &Place) -> Result<()> {
        if item.path.is_symlink() {
            // It could lead to an answer or to someone else's work.
            Err(Error::input("it is a link, and is not followed"))
        } else if item.path.is_dir() {
            self.add_contents(item, &place.below(&names[0])?)
        } else if item.is_zip() {
            self.add_archive(item, place.below(&names[0])?)
        } else if is_archive(&item.path) {
            Err(Error::input("only ZIP archives are unpacked"))
        } else if item.has_ending("ipynb") {
            self.add_notebook(item, names, place)
        } else {
            self.add_file(item, names, place)
        }
    }

    fn add_contents(&mut self, folder: &Item, place: &Place) -> Result<()> {
        folder.children()?.iter().try_for_each(|item| self.add(item, std::slice::from_ref(&item.name), place))
    }

    fn add_archive(&mut self, item: &Item, place: Place) -> Result<()> {
        if place.archives == DEEPEST_ARCHIVE {
            return Err(Error::input(format!("archives are nested too deeply: the limit is {DEEPEST_ARCHIVE}")));
        }
        let folder = self.unpacked.add_download(&item.path, self.cancelled)?;
        let contents = item.unpacked_in(folder.path());
        if contents.children()?.is_empty() {
            return Err(Error::input("the archive is empty"));
        }
        self.add_contents(&contents, &Place { archives: place.archives + 1, ..place })
    }

    fn add_file(&mut self, item: &Item, names: &[String], place: &Place) -> Result<()> {
        let metadata = item.path.metadata().map_err(Error::input)?;
        if metadata.len() > LARGEST_FILE {
            let reason = format!("it is too large: the limit is {}", format_size(LARGEST_FILE));
            let may_be_work = may_hold_source(item, self.languages);
            self.not_judged.push(NotJudged { may_be_work, ..NotJudged::new(&item.shown, reason) });
            return Ok(());
        }

        let bytes = files::read(&item.path, files::EXECUTABLE)?;
        let as_sources = names.iter().map(|name| self.name_by_contents(source_name(name, self.languages), &bytes));
        let names: Vec<String> = as_sources.chain(names.iter().cloned()).collect();
        let path = self.write(&bytes, &item.shown, &names, place)?;
        let mode = 0o600 | (metadata.permissions().mode() & 0o100);
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).map_err(|error| host_failure(&error))
    }

    /// A `.txt` file may be a program, as typed text may.
    fn name_by_contents(&self, name: String, bytes: &[u8]) -> String {
        let Some((stem, ending)) = name.rsplit_once('.') else { return name };
        if !ending.eq_ignore_ascii_case("txt")
            || stem.eq_ignore_ascii_case("readme")
            || bytes.len() as u64 > files::SOURCE.bytes
        {
            return name;
        }
        let ending = language_of(&files::decode(bytes)).and_then(|language| self.ending_of(language));
        ending.map_or(name.clone(), |ending| format!("{stem}.{ending}"))
    }

    fn add_notebook(&mut self, item: &Item, names: &[String], place: &Place) -> Result<()> {
        let text = files::decode(&files::read(&item.path, files::NOTEBOOK)?);
        let program = program_in_notebook(&text).map_err(Error::input)?;
        let ending = self.ending_of(&program.language).ok_or_else(|| {
            Error::input(format!("the notebook's language, `{:.40}`, is not one that is judged", program.language))
        })?;
        let as_sources = names.iter().map(|name| path_text(&Path::new(name).with_extension(&ending)));
        let names: Vec<String> = as_sources.chain(names.iter().cloned()).collect();
        self.write(program.code.as_bytes(), &item.shown, &names, place).map(drop)
    }

    fn add_typed_page(&mut self, item: &Item, place: &Place) -> Result<()> {
        self.add_typed(&files::decode(&files::read(&item.path, files::SOURCE)?), &item.shown, place)
    }

    fn add_typed(&mut self, markup: &str, shown: &str, place: &Place) -> Result<()> {
        let code = typed_text(markup);
        let Some(ending) = language_of(&code).and_then(|language| self.ending_of(language)) else {
            self.not_judged.push(NotJudged::new(shown, "the typed text is no program in a known language"));
            return Ok(());
        };
        let path = place.write(&format!("typed.{ending}"), code.as_bytes())?;
        self.files.push(StagedFile { path, shown: shown.to_owned(), known_as: Vec::new() });
        Ok(())
    }

    fn ending_of(&self, language: &str) -> Option<String> {
        let id = if language.starts_with("c++") { "cpp" } else { language };
        self.languages.sources().iter().find(|known| known.id == id)?.endings.first().cloned()
    }

    /// Under the first of its names.
    fn write(&mut self, bytes: &[u8], shown: &str, names: &[String], place: &Place) -> Result<PathBuf> {
        let path = place.write(&names[0], bytes)?;
        let known_as = names.iter().map(|name| format!("{}{name}", place.known_as)).collect();
        self.files.push(StagedFile { path: path.clone(), shown: shown.to_owned(), known_as });
        Ok(path)
    }
}

impl Place {
    fn below(&self, name: &str) -> Result<Self> {
        let folder = self.free_path(name);
        if self.known_as.matches('/').count() >= DEEPEST_FOLDER || folder.as_os_str().len() > LONGEST_PATH {
            return Err(Error::input(format!("folders are nested too deeply: the limit is {DEEPEST_FOLDER}")));
        }
        Ok(Self { folder, known_as: format!("{}{name}/", self.known_as), archives: self.archives })
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.free_path(name);
        fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|error| host_failure(&error))?;
        Ok(path)
    }

    /// The name may come from a receipt, so it may be anything.
    fn free_path(&self, name: &str) -> PathBuf {
        let name = name.replace(['/', '\0'], "_");
        let name = name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST_NAME))..].trim_start_matches('.');
        let mut path = self.folder.join(if name.is_empty() { "_" } else { name });
        let mut number = 1;
        while files::exists(&path) {
            number += 1;
            path = self.folder.join(format!("{number}_{name}"));
        }
        path
    }
}
