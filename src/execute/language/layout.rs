//! The files that go into a build's folder: the source, and its harness.

use super::definition::{Implied, LoaderKind, Role, WriteCall};
use super::helpers::FOLDER_ABOVE;
use super::submission::Submission;
use crate::execute::sandbox::ProgramFile;
use crate::model::Style;
use std::collections::HashSet;

/// The folder whose files are kept from compiling to running.
pub const OUT_FOLDER: &str = "out";
/// As it is sent to a jail.
pub const EMPTY_OUT_FOLDER: &str = "out/";

/// Starts the name of a plain copy of a source that has lines added before it.
const PLAIN_COPY: &str = "judge_plain_";

pub struct Layout {
    /// The source is the first.
    pub files: Vec<ProgramFile>,
    pub source_name: String,
    /// Helpers that the compiler is given along with the source.
    pub listed_sources: Vec<String>,
    /// If the harness is a file of its own.
    pub harness_name: Option<&'static str>,
    /// Whether the run command starts the harness's file in place of the source.
    pub starts_harness: bool,
    /// Whether any of the harness is appended to the source.
    pub is_extended: bool,
}

impl Layout {
    /// As a program, the source has nothing of the harness.
    pub fn new(submission: &Submission<'_>, style: Style) -> Self {
        let source_name = submission.name_in_build();
        let source = ProgramFile { name: source_name.clone(), bytes: submission.bytes.clone() };
        let mut layout = Self {
            files: vec![source],
            source_name,
            listed_sources: submission.listed_sources.clone(),
            harness_name: None,
            starts_harness: false,
            is_extended: false,
        };

        if let Some(functions) = submission.functions() {
            layout.add_implied(submission.implied());
            let text = functions.harness.text;
            match (functions.harness.role, style) {
                (Role::Loader { name, kind, .. }, _) => {
                    let function = submission.signature.map_or("", |signature| &signature.name);
                    layout.add_harness(name, text.replace("JUDGE_FUNCTION", function));
                    layout.starts_harness = kind == LoaderKind::Script;
                }
                (Role::Appended { call }, Style::Function) => layout.append(text, call, submission),
                (Role::Linked { name, appended, call }, Style::Function) => {
                    layout.add_harness(name, text.to_owned());
                    layout.append(appended, call, submission);
                }
                (Role::Appended { .. } | Role::Linked { .. }, Style::Program) => {}
            }
        }

        layout.files.extend(submission.companions.iter().cloned());
        layout
    }

    pub fn name_used_twice(&self) -> Option<&str> {
        let mut names = HashSet::from([OUT_FOLDER]);
        self.files.iter().map(|file| file.name.as_str()).find(|name| !names.insert(name))
    }

    fn add_implied(&mut self, implied: Implied) {
        match implied {
            Implied::Nothing => {}
            Implied::LinesBefore(lines) => {
                // The compiler quotes a line from the file that the directive names.
                let copy = ProgramFile { name: format!("{PLAIN_COPY}{}", self.source_name), ..self.files[0].clone() };
                self.add_before(&format!("{lines}#line 1 \"{}\"\n", copy.name));
                self.files.push(copy);
            }
            Implied::StartOfFirstLine(text) => self.add_before(text),
            Implied::LinesAfter(lines) => self.add_after(lines),
        }
    }

    fn add_before(&mut self, text: &str) {
        self.files[0].bytes.splice(0..0, text.bytes());
    }

    fn add_after(&mut self, text: &str) {
        // Two line ends, as the source may end in a backslash.
        self.files[0].bytes.extend(format!("\n\n{text}").bytes());
    }

    fn add_harness(&mut self, name: &'static str, text: String) {
        self.files.push(ProgramFile { name: name.to_owned(), bytes: text.into_bytes() });
        self.harness_name = Some(name);
    }

    fn append(&mut self, text: &str, write_call: WriteCall, submission: &Submission<'_>) {
        let Some(candidate) = submission.candidate() else { return };
        let call = write_call(&candidate.callee());

        let mut text = text.replace("JUDGE_FUNCTION", &candidate.signature.name);
        text = text.replace("JUDGE_READS", &call.reads.join("\n")).replace("JUDGE_CALL", &call.expression);
        for (word, meaning) in &call.placeholders {
            text = text.replace(word, meaning);
        }
        self.add_after(&text);
        self.is_extended = true;
    }
}

/// The two names of a source file.
#[derive(Clone, Debug)]
pub struct Names {
    pub built_as: String,
    pub own: String,
}

impl Names {
    pub fn of(submission: &Submission<'_>) -> Self {
        Self { built_as: submission.name_in_build(), own: submission.file_name() }
    }

    pub fn restore(&self, text: &str) -> String {
        text.replace(PLAIN_COPY, "").replace(FOLDER_ABOVE, "..").replace(&self.built_as, &self.own)
    }
}
