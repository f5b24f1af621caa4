//! Finds the inputs in a folder and the answer of each, and reads them.

use crate::files::{self, CleanedFile, Limit, decode, file_error, path_text};
use crate::model::{Case, CaseFile, Content, Error, Input, Result, Size, digest};
use crate::problem::Problem;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A larger file stays on disk, and is opened again each time that it is used.
const LARGEST_HELD: usize = 4096;
/// In a Kattis package, the first four test the validators and not the submissions.
const NOT_CASES: [&str; 5] = ["invalid_input", "invalid_answer", "invalid_output", "valid_output", "__MACOSX"];

pub struct FilePair {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

pub struct ReadCase {
    /// With its input as it was saved.
    pub case: Case,
    /// `None` if the input is not one of the problem's, or no problem was suggested.
    pub valid: Option<ValidInput>,
}

pub struct ValidInput {
    pub size: Size,
    /// The input as programs read it, where it was saved in another form.
    pub rewritten: Option<Content>,
}

/// The pairs, and an error for each input with no answer and each place that cannot be searched.
pub fn find_pairs(folder: &Path) -> (Vec<FilePair>, Vec<Error>) {
    let mut inputs = Vec::new();
    let mut answers_by_stem = HashMap::new();
    let mut errors = Vec::new();
    for found in files::walk(folder, is_left_out) {
        match found {
            Ok(path) if is_left_out(&path) => {}
            Ok(path) => match path.extension().unwrap_or_default().to_ascii_lowercase().as_encoded_bytes() {
                b"in" => inputs.push(path),
                b"ans" => {
                    answers_by_stem.insert(path.with_extension(""), path);
                }
                // Beside an `.ans`, a Kattis `.out` is only what the statement shows.
                b"out" => {
                    answers_by_stem.entry(path.with_extension("")).or_insert(path);
                }
                _ => {}
            },
            Err((_, error)) => errors.push(error),
        }
    }

    let mut pairs = Vec::with_capacity(inputs.len());
    for input in inputs {
        let stem = input.with_extension("");
        let name = path_text(stem.strip_prefix(folder).unwrap_or(&stem));
        match answers_by_stem.remove(&stem) {
            Some(answer) => pairs.push(FilePair { name, input, answer }),
            None => errors.push(file_error(&input, "it has no answer: expected a .out or .ans file of the same name")),
        }
    }
    (pairs, errors)
}

fn is_left_out(path: &Path) -> bool {
    let Some(name) = path.file_name() else { return false };
    name.as_encoded_bytes().starts_with(b".") || NOT_CASES.iter().any(|other| name == *other)
}

impl FilePair {
    /// The input is tried on `problem` now, while its bytes are at hand.
    pub fn read(&self, problem: Option<&dyn Problem>) -> Result<ReadCase> {
        let input = files::read_case(&self.input)?;
        let answer = files::read_case(&self.answer)?;
        let valid = problem.and_then(|problem| self.validate(&input.bytes, problem).ok());

        let case = Case {
            name: self.name.clone(),
            input: content_of(&self.input, &input),
            answer: content_of(&self.answer, &answer),
            size: 0,
            digest: Case::digest_of(&digest(&input.bytes), &digest(&answer.bytes)),
        };
        Ok(ReadCase { case, valid: valid.map(|valid| ValidInput::new(&valid, &input.bytes)) })
    }

    /// Why `read` found the input invalid. It is worked out again, so that a large folder of another
    /// problem's cases does not keep an error for each.
    pub fn why_invalid(&self, problem: &dyn Problem) -> Error {
        match files::read_case(&self.input).and_then(|file| self.validate(&file.bytes, problem)) {
            Ok(_) => file_error(&self.input, "it changed while it was being read"),
            Err(error) => error,
        }
    }

    fn validate(&self, bytes: &[u8], problem: &dyn Problem) -> Result<Input> {
        let limit = Limit { kind: "case of this problem", bytes: problem.most_input_bytes() };
        if bytes.len() as u64 > limit.bytes {
            return Err(limit.exceeded_by(&self.input));
        }
        let text = decode(bytes);
        problem.read(&text).map_err(|flaw| flaw.in_file(path_text(&self.input), &text))
    }
}

impl ValidInput {
    fn new(input: &Input, saved: &[u8]) -> Self {
        let rewritten = if input.text.as_bytes() == saved { None } else { Some(Content::of_input(input)) };
        Self { size: input.size, rewritten }
    }
}

fn content_of(path: &Path, file: &CleanedFile) -> Content {
    if file.bytes.len() <= LARGEST_HELD {
        return Content::Held(file.bytes.as_slice().into());
    }
    Content::OnDisk(Box::new(CaseFile {
        path: path.to_owned(),
        length: file.bytes.len() as u64,
        is_clean: file.was_clean,
    }))
}
