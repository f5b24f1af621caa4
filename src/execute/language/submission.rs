//! A contestant's file: read, decoded, and laid out for building.

use super::Language;
use super::detect::Outline;
use super::table::{Functions, Role};
use crate::execute::sandbox::File;
use crate::files;
use crate::files::{decode, path_text};
use crate::model::digest_parts;
use crate::model::{Argument, Result, Signature, Style};
use std::path::{Path, PathBuf};

/// In a linked harness, what follows this line is appended to the contestant's file.
const APPENDED_PART: &str = "#else  // Appended to the submission.\n";

#[derive(Clone)]
pub struct Submission<'a> {
    pub language: &'a Language,
    pub path: PathBuf,
    /// The style, or why the file has none.
    pub style: Result<Style, String>,
    /// Changes with anything that changes how it is built or run.
    pub digest: String,
    /// Files that the source includes. Only a checker has any.
    pub companions: Vec<File>,
    /// A source is UTF-8 with LF; an executable is as it was.
    pub(super) bytes: Vec<u8>,
    signature: Option<&'a Signature>,
}

/// What goes into the build's folder.
pub struct Layout {
    pub files: Vec<File>,
    pub source_name: String,
    pub harness_name: Option<&'static str>,
}

impl<'a> Submission<'a> {
    /// With no signature, every file is a program. `style` overrides what is detected.
    pub fn read(
        path: &Path,
        language: &'a Language,
        signature: Option<&'a Signature>,
        style: Option<Style>,
    ) -> Result<Self> {
        let bytes = match language.is_executable() {
            true => files::read(path, files::EXECUTABLE)?,
            false => decode(&files::read(path, files::SOURCE)?).into_bytes(),
        };
        Ok(Self::new(path, language, bytes, signature, style))
    }

    pub(super) fn new(
        path: &Path,
        language: &'a Language,
        bytes: Vec<u8>,
        signature: Option<&'a Signature>,
        style: Option<Style>,
    ) -> Self {
        let mut submission = Self {
            language,
            path: path.to_owned(),
            style: Ok(Style::Program),
            digest: String::new(),
            companions: Vec::new(),
            bytes,
            signature,
        };
        submission.style = match signature.and_then(|signature| Some((signature, submission.outline()?))) {
            Some((signature, outline)) => outline.style(signature, style),
            None if style == Some(Style::Function) => Err(format!("{} submissions can only be programs", language.id)),
            None => Ok(Style::Program),
        };
        let how =
            format!("{:?}", (&submission.style, &language.id, &language.compile, &language.run, language.time_factor));
        submission.digest = digest_parts([how.as_bytes(), &submission.bytes]);
        submission
    }

    pub fn file_name(&self) -> String {
        path_text(Path::new(self.path.file_name().unwrap_or_default()))
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }

    fn functions(&self) -> Option<&'static Functions> {
        self.language.definition.functions.as_ref()
    }

    fn outline(&self) -> Option<Outline<'static>> {
        Some(Outline::new(self.text(), &self.functions()?.syntax))
    }

    /// The same function without the test calls that its file makes, if it makes any.
    pub fn without_test_calls(&self) -> Option<Self> {
        let signature = self.signature.filter(|_| self.style == Ok(Style::Function))?;
        let quiet = self.outline()?.without_calls(self.text(), &signature.name)?;
        Some(Self::new(&self.path, self.language, quiet.into_bytes(), self.signature, Some(Style::Function)))
    }

    /// For a program that also defines the function, the same file judged as that.
    pub fn as_function(&self) -> Option<Self> {
        let retold = || Self::new(&self.path, self.language, self.bytes.clone(), self.signature, Some(Style::Function));
        (self.style == Ok(Style::Program) && self.functions().is_some())
            .then(retold)
            .filter(|other| other.style.is_ok())
    }

    /// The call with these arguments, ready to paste into the submission.
    pub fn call(&self, arguments: &[Argument]) -> Option<String> {
        let (functions, signature) = (self.functions()?, self.signature.filter(|_| self.style == Ok(Style::Function))?);
        let [open, open_row, close_row, close] = functions.grid;
        let row = |row: &Vec<i64>| {
            format!("{open_row}{}{close_row}", row.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
        };
        let literal = |argument: &Argument| match argument {
            Argument::Integer(value) => value.to_string(),
            Argument::Grid(rows) => format!("{open}{}{close}", rows.iter().map(row).collect::<Vec<_>>().join(",")),
        };
        let call = functions
            .call
            .replace("ARGUMENTS", &arguments.iter().map(literal).collect::<Vec<_>>().join(", "))
            .replace("NAME", &signature.name);
        Some(match self.outline()?.class_around(&signature.name) {
            Some(class) => call.replace("CLASS", class),
            None => call.replace("CLASS().", ""),
        })
    }

    fn harness_text(&self, functions: &Functions) -> String {
        let parameters = self.signature.iter().flat_map(|signature| &signature.parameters).enumerate();
        let reading = |(index, parameter): (usize, &crate::model::Parameter)| {
            format!("judge_{}({index})", format!("{:?}", parameter.value_type).to_lowercase())
        };
        let text =
            functions.harness.text.replace("JUDGE_ARGUMENTS", &parameters.map(reading).collect::<Vec<_>>().join(", "));
        text.replace("JUDGE_FUNCTION", self.signature.map_or("", |signature| &signature.name))
    }

    pub(super) fn layout(&self) -> Layout {
        let definition = self.language.definition;
        let outline = self.outline();
        let source_name =
            match outline.as_ref().filter(|_| definition.is_named_by_class).and_then(Outline::public_class) {
                Some(class)
                    if class.len() < 200
                        && class.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter)) =>
                {
                    format!("{class}.java")
                }
                _ if definition.source_name.is_empty() => {
                    format!("submission.{}", self.language.endings.first().map_or("", String::as_str))
                }
                _ => definition.source_name.to_owned(),
            };
        let mut source = File { name: source_name.clone(), bytes: self.bytes.clone() };
        let mut harness = None;
        if let Some(functions) = self.functions() {
            let text = self.harness_text(functions);
            let appended = match functions.harness.role {
                Role::Loader { name, .. } => {
                    harness = Some((name, text.clone()));
                    ""
                }
                _ if self.style != Ok(Style::Function) => "",
                Role::Appended => &text,
                Role::Linked(name) => {
                    harness = Some((name, text.clone()));
                    text.split_once(APPENDED_PART).map_or("", |(_, part)| part.trim_end().trim_end_matches("#endif"))
                }
            };
            if !appended.is_empty() {
                source.bytes.extend(format!("\n\n{appended}").bytes());
            }
        }
        let harness_name = harness.as_ref().map(|&(name, _)| name);
        let harness = harness.map(|(name, text)| File { name: name.to_owned(), bytes: text.into_bytes() });
        Layout {
            files: [source].into_iter().chain(harness).chain(self.companions.iter().cloned()).collect(),
            source_name,
            harness_name,
        }
    }

    /// With a bracket left open, the compiler would blame the appended harness. Built alone, the
    /// file gets an error about its own lines.
    pub(super) fn alone_if_unbalanced(&self) -> Option<Self> {
        let is_appended =
            !matches!(self.functions()?.harness.role, Role::Loader { .. }) && self.style == Ok(Style::Function);
        (is_appended && self.outline()?.leaves_brackets_open())
            .then(|| Self { style: Ok(Style::Program), ..self.clone() })
    }
}
