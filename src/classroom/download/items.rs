//! The files and folders of a download, with the names that people know them by.

use crate::files::{cause_of, file_error, path_text};
use crate::model::{Result, natural_order};
use std::fs;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// What a desktop leaves in any folder. Nobody needs to hear of it.
const LITTER: [&str; 4] = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];

#[derive(Clone, Debug)]
pub struct Item {
    /// Where it lies now, which may be a temporary folder.
    pub path: PathBuf,
    /// Composed, as a keyboard gives it. A Mac stores Hangul and accents in parts.
    pub name: String,
    /// Its path in reports, which leads through any archives.
    pub shown: String,
}

impl Item {
    pub fn named(path: &Path) -> Self {
        Self { path: path.to_owned(), name: name_of(path), shown: path_text(path).trim_end_matches('/').to_owned() }
    }

    /// The same archive, once it is unpacked there.
    pub fn unpacked_in(&self, folder: &Path) -> Self {
        Self { path: folder.to_owned(), ..self.clone() }
    }

    pub fn has_ending(&self, ending: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
    }

    pub fn is_zip(&self) -> bool {
        self.has_ending("zip") && self.path.is_file()
    }

    /// What lies beside it under that name, in reports.
    pub fn shown_beside(&self, name: &str) -> String {
        self.shown.rsplit_once('/').map_or(name.to_owned(), |(folder, _)| format!("{folder}/{name}"))
    }

    pub fn children(&self) -> Result<Vec<Self>> {
        let entries = fs::read_dir(&self.path).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
        let entries =
            entries.map_err(|error| file_error(&self.path, format_args!("cannot read it: {}", cause_of(&error))))?;

        let mut children = Vec::new();
        for entry in entries {
            let (path, name) = (entry.path(), name_of(&entry.path()));
            if !LITTER.contains(&name.as_str()) && !name.starts_with("._") {
                let shown = format!("{}/{}", self.shown, path_text(Path::new(&entry.file_name())));
                children.push(Self { path, name, shown });
            }
        }
        children.sort_by(|a, b| natural_order(a.shown.as_bytes(), b.shown.as_bytes()));
        Ok(children)
    }
}

fn name_of(path: &Path) -> String {
    path_text(Path::new(path.file_name().unwrap_or(path.as_os_str()))).nfc().collect()
}
