//! A contestant's file: read, decoded, parsed, and given a style.

use super::configured::Language;
use super::definition::{Functions, Implied, SOLUTION_CLASS, SourceName};
use super::digests::digest_of;
use super::parse_trial::can_be_parsed;
use super::spelling::Argument;
use super::style::{Candidate, Choice, Form};
use super::syntax::{Outline, parse};
use crate::execute::sandbox::ProgramFile;
use crate::files::path_text;
use crate::model::{Result, Signature, Style, Value, digest_key};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// File systems take names of 255 bytes.
const LONGEST_CLASS_NAME: usize = 200;

#[derive(Clone)]
pub struct Submission<'a> {
    pub language: &'a Language,
    pub path: PathBuf,
    pub form: Form,
    /// Changes with anything that changes how it is built or run.
    pub digest: String,
    /// Its helpers.
    pub companions: Vec<ProgramFile>,
    /// Where they were read from.
    pub helper_paths: Vec<PathBuf>,
    /// The names of those that the compiler must be given.
    pub(super) listed_sources: Vec<String>,
    /// A source is UTF-8 with LF; an executable is as it was.
    pub(super) bytes: Vec<u8>,
    /// Only a file that had to be parsed has one.
    pub(super) outline: Option<Arc<Outline>>,
    pub(super) signature: Option<&'a Signature>,
}

impl<'a> Submission<'a> {
    /// With no signature, every file is a program. `asked` overrides the style that is detected.
    pub(super) fn new(
        path: &Path,
        language: &'a Language,
        bytes: Vec<u8>,
        signature: Option<&'a Signature>,
        asked: Option<Style>,
    ) -> Result<Self> {
        let mut submission = Self {
            language,
            path: path.to_owned(),
            form: Form::Answer(Style::Program),
            digest: String::new(),
            companions: Vec::new(),
            helper_paths: Vec::new(),
            listed_sources: Vec::new(),
            bytes,
            outline: None,
            signature,
        };

        let is_named_by_class = matches!(language.definition.source_name, SourceName::ByPublicClass(_));
        if let Some(Functions { syntax, .. }) = submission.functions()
            && (signature.is_some() || is_named_by_class)
        {
            let text = submission.text();
            let is_safe = can_be_parsed(text, language.definition.id)?;
            let tree = if is_safe { parse(text, &(syntax.grammar)()) } else { None };
            submission.outline = Some(Arc::new(Outline::new(text, tree.as_ref(), syntax)));
        }

        let choice = submission.choose_style(asked);
        tracing::debug!(
            ?path,
            style = %choice.form.style().map_or("none".to_owned(), |style| style.to_string()),
            reason = choice.reason,
            line = choice.line,
            refusal = choice.form.refusal().map(tracing::field::debug),
            "chose a style"
        );
        Ok(submission.with_form(choice.form))
    }

    fn choose_style(&self, asked: Option<Style>) -> Choice {
        match (asked, self.candidate()) {
            (Some(Style::Program), _) => Choice::program("that style was asked for", None),
            (Some(Style::Function), Some(candidate)) => candidate.as_function(),
            (Some(Style::Function), None) if self.signature.is_none() => {
                Choice::neither("the problem has no function to call, so leave out `--style function`".to_owned())
            }
            (Some(Style::Function), None) => {
                Choice::neither(format!("{} submissions can only be programs", self.language.id))
            }
            (None, Some(candidate)) => candidate.choose_style(),
            (None, None) if self.signature.is_none() => Choice::program("no function is asked for", None),
            (None, None) => Choice::program("its language takes programs only", None),
        }
    }

    fn with_form(self, form: Form) -> Self {
        let mut digest = digest_of(&self.bytes, self.language, self.signature, &form);
        if !self.companions.is_empty() {
            digest = digest_key(&(digest, self.content_digest()), []);
        }
        Self { digest, form, ..self }
    }

    pub(super) fn with_helpers(self, companions: Vec<ProgramFile>, listed_sources: Vec<String>) -> Self {
        let form = self.form.clone();
        Self { companions, listed_sources, ..self }.with_form(form)
    }

    /// `None` if it has none.
    pub(super) fn without_listed_sources(&self) -> Option<Self> {
        (!self.listed_sources.is_empty()).then(|| Self { listed_sources: Vec::new(), ..self.clone() })
    }

    pub fn file_name(&self) -> String {
        path_text(Path::new(self.path.file_name().unwrap_or_default()))
    }

    pub(super) fn name_in_build(&self) -> String {
        match self.language.definition.source_name {
            SourceName::Fixed(name) => name.to_owned(),
            SourceName::ByEnding => format!("submission.{}", self.language.endings.first().map_or("", String::as_str)),
            SourceName::ByPublicClass(ending) => format!("{}.{ending}", self.public_class().unwrap_or("Submission")),
        }
    }

    /// If its name is safe for a file.
    fn public_class(&self) -> Option<&str> {
        let class = self.outline.as_ref()?.declarations.public_class.as_deref()?;
        let is_plain = class.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
        if is_plain && (1..LONGEST_CLASS_NAME).contains(&class.len()) { Some(class) } else { None }
    }

    /// The same source, as it would be if it had been read from that path.
    pub fn moved_to(&self, path: &Path) -> Self {
        Self { path: path.to_owned(), ..self.clone() }
    }

    /// Under the name that it is built with, so that nothing said of it names its file.
    pub fn without_own_name(&self) -> Self {
        self.moved_to(&self.path.with_file_name(self.name_in_build()))
    }

    /// What was said of `without_own_name`, as it would have been said of this.
    pub fn with_own_name(&self, text: &str) -> String {
        text.replace(&self.name_in_build(), &self.file_name())
    }

    /// Of the source and its companions alone, so it is the same on every machine.
    pub fn content_digest(&self) -> String {
        let names: Vec<&str> = self.companions.iter().map(|file| file.name.as_str()).collect();
        let companions = self.companions.iter().map(|file| &file.bytes[..]);
        digest_key(&names, companions.chain([&self.bytes[..]]))
    }

    /// Empty for an executable.
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }

    pub(super) fn functions(&self) -> Option<&'static Functions> {
        self.language.definition.functions.as_ref()
    }

    pub(super) fn candidate(&self) -> Option<Candidate<'_>> {
        Some(Candidate { outline: self.outline.as_deref()?, functions: self.functions()?, signature: self.signature? })
    }

    pub(super) fn implied(&self) -> Implied {
        let Some(candidate) = self.candidate() else { return Implied::Nothing };
        let is_method = candidate.function().is_some_and(|function| function.class() == Some(SOLUTION_CLASS));
        if is_method && self.form.style() == Some(Style::Function) {
            (candidate.functions.implied)(self.text())
        } else {
            Implied::Nothing
        }
    }

    /// The same function without the test calls that its file makes, if it makes any.
    pub fn without_test_calls(&self) -> Option<Self> {
        if self.form.style() != Some(Style::Function) {
            return None;
        }
        let quiet = self.outline.as_ref()?.without_calls(self.text(), &self.signature?.name)?;
        self.with_text(quiet).ok()
    }

    /// Its line.
    pub fn first_test_call(&self) -> Option<usize> {
        Some(self.outline.as_ref()?.calls_of(&self.signature?.name).first()?.line)
    }

    /// Another source in its place, which is built and called as this one is.
    pub fn with_text(&self, text: String) -> Result<Self> {
        let other = Self::new(&self.path, self.language, text.into_bytes(), self.signature, self.form.style())?;
        Ok(other.with_helpers(self.companions.clone(), self.listed_sources.clone()))
    }

    /// For a program that also defines the function, the same file judged as that.
    pub fn as_function(&self) -> Option<Self> {
        if self.form.style() != Some(Style::Program) {
            return None;
        }
        let form = self.candidate()?.as_function().form;
        if form.refusal().is_none() { Some(self.clone().with_form(form)) } else { None }
    }

    /// The call with these arguments, ready to paste into the submission.
    pub fn call(&self, arguments: &[Value]) -> Option<String> {
        if self.form.style() != Some(Style::Function) {
            return None;
        }
        let candidate = self.candidate()?;
        let callee = candidate.callee();

        let mut literals = Vec::new();
        for (index, (value, parameter)) in arguments.iter().zip(&callee.signature.parameters).enumerate() {
            let declared = callee.declaration.and_then(|function| function.parameters.get(index));
            let written_type = declared.map_or("", |declared| &declared.written_type);
            let literal =
                (candidate.functions.literal)(Argument { value, value_type: &parameter.value_type, written_type });
            literals.push(match declared.and_then(|declared| declared.label.as_ref()) {
                Some(label) => format!("{label}: {literal}"),
                None => literal,
            });
        }
        Some(format!("{}{}({})", callee.receiver, callee.name, literals.join(", ")))
    }
}
