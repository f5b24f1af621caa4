//! Finds the submissions among the paths that the user named.

use super::{Language, Languages};
use crate::files::path_text;
use crate::files::{self, cause_of, file_error};
use crate::model::{Error, Result};
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// Folders that tools make, whose files nobody submitted.
const MACHINE_MADE: [&str; 7] = [".git", ".hg", ".svn", ".venv", "__MACOSX", "__pycache__", "node_modules"];
const ARCHIVE_ENDINGS: [&str; 8] = ["zip", "7z", "rar", "tar", "tgz", "gz", "egg", "alz"];

#[derive(Clone)]
pub struct Entry<'a> {
    pub path: PathBuf,
    pub language: &'a Language,
    /// The student's folder, or the path itself for a file in none.
    pub folder: String,
    /// Why it must not be read.
    pub refusal: Option<Error>,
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

/// Whether the file starts as a program does: ELF, Mach-O, or a script that names its interpreter.
fn is_program(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = path.is_file() && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read
        && matches!(&start, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe" | [b'#', b'!', ..])
        && path.extension().is_none_or(|ending| ending != "class")
}

impl Languages {
    /// The language of a file that the user named.
    pub fn of_file(&self, path: &Path) -> Result<&Language> {
        if let Some(language) = self.by_ending(path).or_else(|| is_program(path).then_some(&self.executable)) {
            return Ok(language);
        }
        files::read(path, files::EXECUTABLE)?;
        let endings: Vec<String> =
            self.sources.iter().filter_map(|language| Some(format!(".{}", language.endings.first()?))).collect();
        Err(file_error(path, format_args!("it is not an executable, and its ending is none of {}", endings.join(" "))))
    }

    fn of_file_in_folder(&self, path: &Path) -> Option<&Language> {
        let is_resource_fork = path.file_name()?.as_encoded_bytes().starts_with(b"._");
        let is_executable =
            || path.metadata().is_ok_and(|seen| seen.permissions().mode() & 0o111 != 0) && is_program(path);
        self.by_ending(path).or_else(|| is_executable().then_some(&self.executable)).filter(|_| !is_resource_fork)
    }
}

pub fn discover<'a>(paths: &[PathBuf], languages: &'a Languages) -> Result<Found<'a>> {
    let class = common_folder(paths);
    let folder_of =
        |path: &Path| path_text(&path.components().take(class.components().count() + 1).collect::<PathBuf>());
    let mut found = Found::default();
    let mut folders = BTreeSet::new();
    for root in paths {
        let seen = fs::metadata(root)
            .map_err(|error| file_error(root, format_args!("cannot read it: {}", cause_of(&error))))?;
        if !seen.is_dir() {
            found.entries.push(Entry {
                path: root.clone(),
                language: languages.of_file(root)?,
                folder: folder_of(root),
                refusal: None,
            });
            continue;
        }
        let is_machine_made =
            |path: &Path| path.file_name().is_some_and(|name| MACHINE_MADE.iter().any(|made| name == *made));
        let children = fs::read_dir(root).into_iter().flatten().flatten().map(|child| child.path());
        let students =
            children.chain([root.clone()]).filter(|path| *path != class && path.is_dir() && !is_machine_made(path));
        folders.extend(students.map(|path| folder_of(&path)));
        for item in files::walk(root, is_machine_made) {
            let (path, error) = item.map_or_else(|(path, error)| (path, Some(error)), |path| (path, None));
            match languages.of_file_in_folder(&path).filter(|_| !path.is_dir()) {
                Some(language) => {
                    let refusal = error.or_else(|| stray_link(&path, language, languages));
                    found.entries.push(Entry { folder: folder_of(&path), path, language, refusal });
                }
                None => {
                    if path
                        .extension()
                        .is_some_and(|own| ARCHIVE_ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
                    {
                        found.archives.push(path_text(&path));
                        folders.insert(folder_of(&path));
                    }
                    found.passed_over.push(path_text(&path));
                    found.errors.extend(error);
                }
            }
        }
    }
    let mut distinct = HashSet::new();
    found.entries.retain(|entry| distinct.insert(entry.path.clone()));
    for entry in &found.entries {
        folders.remove(&entry.folder);
    }
    found.empty_folders = folders.into_iter().collect();
    Ok(found)
}

/// A link named `a.cpp` to an answer or a private file would have the compiler quote it in an error.
fn stray_link(path: &Path, language: &Language, languages: &Languages) -> Option<Error> {
    let target = path.canonicalize().ok().filter(|_| path.is_symlink())?;
    let is_alike = languages.of_file_in_folder(&target).is_some_and(|other| other.id == language.id);
    (!is_alike).then(|| file_error(path, "it is a link to a file of another kind, and is not followed"))
}

/// The deepest folder that holds every path. What lies directly in it belongs to one student each.
fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let folder = |path: &PathBuf| if path.is_dir() { path.clone() } else { path.parent().unwrap_or(path).to_owned() };
    let shared = |a: PathBuf, b: PathBuf| {
        a.components().zip(b.components()).take_while(|(a, b)| a == b).map(|(part, _)| part).collect()
    };
    paths.iter().map(folder).reduce(shared).unwrap_or_default()
}
