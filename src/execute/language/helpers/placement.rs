//! Gives a source's helpers their names in a build, which has the source at its top.

use super::imports::includes;
use super::search::{included_file, is_header};
use crate::execute::language::configured::Language;
use crate::execute::language::definition::Linking;
use crate::execute::sandbox::ProgramFile;
use crate::files::{self, decode, file_error, path_text, without_detours};
use crate::model::{MIB, Result, format_size};
use std::path::{Path, PathBuf};

/// Stands for `..` in the name of a helper that lies outside the source's folder.
pub const FOLDER_ABOVE: &str = "judge_above";
const MOST_BYTES: u64 = 64 * MIB;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Helper {
    /// It has no detours.
    pub path: PathBuf,
    /// In the build.
    pub name: String,
}

impl Helper {
    /// It keeps its place in relation to `folder`.
    pub fn new(path: &Path, folder: &Path) -> Self {
        let [whole, folder] = [path, folder].map(files::whole_path);
        let steps_up = folder.ancestors().position(|above| whole.starts_with(above)).unwrap_or(0);
        let below: PathBuf = whole.components().skip(folder.components().count() - steps_up).collect();
        Self { path: without_detours(path), name: format!("{FOLDER_ABOVE}/").repeat(steps_up) + &path_text(&below) }
    }

    pub fn is_header(&self) -> bool {
        is_header(&self.path)
    }

    /// Of the source at `main`.
    pub fn beside(path: &Path, main: &Path) -> Self {
        Self::new(path, main.parent().unwrap_or(main))
    }
}

pub struct Placed {
    /// The source, with its includes leading to where the helpers now are.
    pub source: Vec<u8>,
    pub companions: Vec<ProgramFile>,
    pub listed_sources: Vec<String>,
}

pub fn place(main: &Path, language: &Language, helpers: &[Helper]) -> Result<Placed> {
    let mut includer =
        Includer { helpers, paths: helpers.iter().map(|helper| helper.path.clone()).collect(), included: Vec::new() };
    let linking = language.definition.linking;
    let mut read = |path: &Path, name: &str| -> Result<Vec<u8>> {
        let text = decode(&files::read(path, files::SOURCE)?);
        Ok(if linking == Linking::C { includer.redirected(text, path, name) } else { text }.into_bytes())
    };

    let source = if language.is_executable() { files::read(main, files::EXECUTABLE)? } else { read(main, "")? };
    let mut companions = Vec::new();
    let mut total = 0;
    for Helper { path, name } in helpers {
        let bytes = if is_source(name, language) || is_header(path) {
            read(path, name)?
        } else {
            files::read(path, files::EXECUTABLE)?
        };
        total += bytes.len() as u64;
        if total > MOST_BYTES {
            return Err(file_error(
                main,
                format_args!("its helpers are too large: the limit is {}", format_size(MOST_BYTES)),
            ));
        }
        companions.push(ProgramFile { name: name.clone(), bytes });
    }

    let mut listed_sources: Vec<String> = helpers.iter().map(|helper| helper.name.clone()).collect();
    listed_sources
        .retain(|name| linking.lists_sources() && is_source(name, language) && !includer.included.contains(name));
    Ok(Placed { source, companions, listed_sources })
}

fn is_source(name: &str, language: &Language) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
    language.endings.contains(&ending) || (language.id == "cpp" && ending == "c")
}

struct Includer<'a> {
    helpers: &'a [Helper],
    paths: Vec<PathBuf>,
    /// The names of the helpers that some file includes.
    included: Vec<String>,
}

impl Includer<'_> {
    /// The text of the file at `path`, which the build calls `own_name`.
    fn redirected(&mut self, mut text: String, path: &Path, own_name: &str) -> String {
        let mut changes = Vec::new();
        for include in includes(&text) {
            let as_written = path_text(&without_detours(&Path::new(own_name).with_file_name(include.name)));
            let is_helper = |path: &Path| self.paths.iter().any(|known| known == path);
            let meant = included_file(include.name, include.is_quoted, path, &self.paths, is_helper);
            let Some(helper) = self.helpers.iter().find(|helper| Some(&helper.path) == meant.as_ref()) else {
                continue;
            };

            self.included.push(helper.name.clone());
            if helper.name != as_written || !include.is_quoted {
                changes.push((
                    include.span,
                    format!("\"{}{}\"", "../".repeat(own_name.matches('/').count()), helper.name),
                ));
            }
        }
        for (span, name) in changes.into_iter().rev() {
            text.replace_range(span, &name);
        }
        text
    }
}
