//! A submission or a setter's program that has been found, and not yet read.

use super::configured::Language;
use super::definition::Linking;
use super::helpers::{Helper, Placed, place};
use super::style::Form;
use super::submission::Submission;
use crate::execute::sandbox::ProgramFile;
use crate::files::path_text;
use crate::model::{Error, Result, Signature, Style, digest_key};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Entry<'a> {
    pub path: PathBuf,
    /// What reports call it. It differs for a file that was unpacked.
    pub shown_path: String,
    pub language: &'a Language,
    /// The student's folder, or the path itself for a file in none.
    pub folder: String,
    /// Why it must not be read.
    pub refusal: Option<Error>,
    pub helpers: Vec<Helper>,
    /// A package's file that runs in its place, and has it for a helper.
    pub driver: Option<PathBuf>,
    /// The paths of the helpers that are a package's, and not the contestant's.
    pub included: Vec<PathBuf>,
    /// Why a package's rules make it a compile error.
    pub objection: Option<String>,
}

impl<'a> Entry<'a> {
    pub fn alone(path: &Path, language: &'a Language) -> Self {
        Self {
            path: path.to_owned(),
            shown_path: path_text(path),
            language,
            folder: path_text(path),
            refusal: None,
            helpers: Vec::new(),
            driver: None,
            included: Vec::new(),
            objection: None,
        }
    }

    /// Equal for two files that are built and run alike whatever they are called. A file with helpers has none, since
    /// they may refer to it by its name.
    pub fn fingerprint(&self) -> Option<String> {
        if self.refusal.is_some() || self.driver.is_some() || self.objection.is_some() || !self.helpers.is_empty() {
            return None;
        }
        let source = place(&self.path, self.language, &[]).ok()?.source;
        Some(digest_key(&self.language.id, [&source[..]]))
    }

    /// With no signature, every file is a program. `style` overrides what is detected.
    pub fn read(&self, signature: Option<&'a Signature>, style: Option<Style>) -> Result<Submission<'a>> {
        let main = self.driver.as_ref().unwrap_or(&self.path);
        let Placed { source, mut companions, listed_sources } = place(main, self.language, &self.helpers)?;
        let mut submission = Submission::new(&self.path, self.language, source, signature, style)?;
        submission.helper_paths = self.helpers.iter().map(|helper| helper.path.clone()).collect();
        if let Some(objection) = &self.objection {
            submission.form = Form::Neither(objection.clone());
            return Ok(submission.with_helpers(Vec::new(), Vec::new()));
        }
        if companions.is_empty() {
            return Ok(submission);
        }

        // A helper may import the source, which is built under another name.
        let name = path_text(Path::new(main.file_name().unwrap_or_default()));
        if matches!(self.language.definition.linking, Linking::Python | Linking::JavaScript)
            && name != submission.name_in_build()
            && !self.helpers.iter().all(Helper::is_header)
        {
            companions.push(ProgramFile { name, bytes: submission.bytes.clone() });
        }
        // The reading may be in a helper.
        if matches!(submission.form, Form::ProgramWithoutInput(_)) {
            submission.form = Form::Answer(Style::Program);
        }
        Ok(submission.with_helpers(companions, listed_sources))
    }
}
