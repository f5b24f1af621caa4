//! Reads a suite from any folder of inputs and answers, with or without a manifest.

use super::manifest::Manifest;
use crate::files::{self, cause_of, file_error};
use crate::files::{decode, path_text};
use crate::model::work::map_in_parallel;
use crate::model::{Case, Content, Error, Group, Input, Problem, Result, Scoring, Suite};
use crate::model::{digest, natural_order};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A larger file is read again each time that it is used, and is never taken for a typed input.
const LARGEST_HELD: usize = 4096;
/// In a Kattis package, these test the validators and not the submissions.
const NOT_CASES: [&str; 5] = ["invalid_input", "invalid_answer", "invalid_output", "valid_output", "__MACOSX"];

#[derive(Clone, Copy)]
pub enum Expectation {
    /// `None` is any problem that reads standard input.
    Exactly(Option<&'static dyn Problem>),
    /// That problem, unless the manifest or the inputs say otherwise.
    Perhaps(&'static dyn Problem),
}

pub struct Stored {
    /// `None` for the built-in suite.
    pub folder: Option<PathBuf>,
    pub suite: Suite,
    pub problem: Option<&'static dyn Problem>,
    pub manifest: Option<Manifest>,
    /// Cases that cannot be judged, and are not in `suite`.
    pub broken: Vec<Error>,
    /// Where the files and the manifest differ.
    pub drift: Vec<String>,
}

impl Stored {
    /// Each case's input, if the problem is known.
    pub fn inputs(&self) -> Vec<Input> {
        self.suite.cases.iter().filter_map(|case| self.problem?.read(case.input.text()?).ok()).collect()
    }

    /// The stored answers that are not the reference solver's.
    pub fn disputed_answers(&self) -> Vec<String> {
        let dispute = |case: &Case| {
            let problem = self.problem?;
            let (right, stored) = (
                problem.answer(&problem.read(case.input.text()?).ok()?),
                case.answer.text().unwrap_or("something else"),
            );
            let is_disputed = !stored.split_ascii_whitespace().eq(right.split_ascii_whitespace());
            is_disputed.then(|| {
                format!(
                    "{}: the stored answer is `{:.40}`, but the reference gives {}",
                    case.name,
                    stored.trim(),
                    right.trim()
                )
            })
        };
        map_in_parallel(&self.suite.cases, dispute).into_iter().flatten().collect()
    }
}

pub fn built_in(problem: &'static dyn Problem) -> Result<Stored> {
    let damaged = |cause: &dyn std::fmt::Display| Error::judge(format!("the built-in suite is damaged: {cause}"));
    let manifest: Manifest =
        serde_json::from_str(include_str!("../../cases/manifest.json")).map_err(|error| damaged(&error))?;
    let mut cases = Vec::new();
    for record in &manifest.cases {
        let input = problem.read(&record.input).map_err(|flaw| damaged(&flaw))?;
        cases.push(Case::new(record.name.clone(), input.text, format!("{}\n", record.answer), input.size));
    }
    let drift = manifest.cases.iter().zip(&cases).filter(|(record, case)| record.digest() != case.digest);
    let drift = drift.map(|(record, _)| format!("{}: it differs from the manifest", record.name)).collect();
    Ok(Stored {
        folder: None,
        suite: arranged(cases, &manifest),
        problem: Some(problem),
        manifest: Some(manifest),
        broken: Vec::new(),
        drift,
    })
}

pub fn load(folder: &Path, expectation: Expectation) -> Result<Stored> {
    std::fs::read_dir(folder).map_err(|error| {
        file_error(folder, format_args!("cannot read it as a folder of cases: {}", cause_of(&error)))
    })?;
    let manifest = Manifest::read(folder)?;
    let (pairs, mut broken) = pair_files(folder);
    let mut read = Vec::with_capacity(pairs.len());
    for (pair, outcome) in pairs.iter().zip(map_in_parallel(&pairs, FilePair::read)) {
        match outcome {
            Ok(case) => read.push((pair, case)),
            Err(error) => broken.push(error),
        }
    }
    let mut drift = Vec::new();
    if let Some(manifest) = &manifest {
        let mut recorded: HashMap<&str, String> =
            manifest.cases.iter().map(|record| (&record.name[..], record.digest())).collect();
        for (_, case) in &read {
            match recorded.remove(&case.name[..]) {
                None => drift.push(format!("{}: it is not in the manifest", case.name)),
                Some(digest) if digest != case.digest => {
                    drift.push(format!("{}: it differs from the manifest", case.name))
                }
                Some(_) => {}
            }
        }
        let unread = manifest.cases.iter().filter(|record| recorded.contains_key(&record.name[..]));
        let missing = unread
            .map(|record| folder.join(format!("{}.in", record.name)))
            .filter(|path| path.symlink_metadata().is_err());
        broken.extend(
            missing.map(|path| file_error(&path, "it is in the manifest, but missing; `judge gen` writes it again")),
        );
    }
    if read.is_empty() && broken.is_empty() {
        return Err(file_error(folder, "it holds no cases: expected NAME.in files, each with a NAME.out or NAME.ans"));
    }
    let problem = match (expectation, &manifest) {
        (Expectation::Exactly(problem), _) => problem,
        (Expectation::Perhaps(problem), Some(manifest)) => {
            Some(problem).filter(|problem| problem.name() == manifest.problem)
        }
        (Expectation::Perhaps(problem), None) => recognise(problem, &read)?,
    };
    let mut cases = Vec::with_capacity(read.len());
    for (pair, case) in read {
        match problem.map(|problem| pair.as_input(&case, problem)).transpose() {
            Ok(Some(_)) if case.answer.text().is_some_and(|answer| answer.trim().is_empty()) => {
                broken.push(file_error(&pair.answer, "it is empty, expected the answer"))
            }
            Ok(Some(input)) => {
                cases.push(Case { input: Content::Held(input.text.into_bytes()), size: input.size, ..case })
            }
            Ok(None) => cases.push(case),
            Err(error) => broken.push(error),
        }
    }
    cases.sort_by(|a, b| natural_order(a.group().as_bytes(), b.group().as_bytes()));
    let suite = match &manifest {
        Some(manifest) => arranged(cases, manifest),
        None => Suite::evenly_scored(cases),
    };
    Ok(Stored { folder: Some(folder.to_owned()), suite, problem, manifest, broken, drift })
}

/// In the manifest's order of groups. A group that it lacks comes last, and earns nothing.
fn arranged(mut cases: Vec<Case>, manifest: &Manifest) -> Suite {
    let place = |case: &Case| manifest.groups.iter().position(|record| record.group.name == case.group());
    cases.sort_by_cached_key(|case| place(case).unwrap_or(usize::MAX));
    let group = |members: &[Case]| match place(&members[0]) {
        Some(place) => manifest.groups[place].group.clone(),
        None => Group { name: members[0].group().to_owned(), points: 0.0, scoring: Scoring::Each },
    };
    Suite { groups: cases.chunk_by(|a, b| a.group() == b.group()).map(group).collect(), cases }
}

fn recognise(problem: &'static dyn Problem, read: &[(&FilePair, Case)]) -> Result<Option<&'static dyn Problem>> {
    let (valid, invalid): (Vec<_>, Vec<_>) = read
        .iter()
        .partition(|(pair, case)| matches!(case.input, Content::Held(_)) && pair.as_input(case, problem).is_ok());
    let name = problem.name();
    match (valid.first(), invalid.first()) {
        (None, _) => Ok(None),
        (_, None) => Ok(Some(problem)),
        (Some((odd, _)), _) if valid.len() < invalid.len() => Err(file_error(
            &odd.input,
            format_args!(
                "it reads as a {name} case, unlike most of the inputs; say `--problem any` or `--problem {name}`"
            ),
        )),
        (_, Some((odd, case))) => match odd.as_input(case, problem) {
            Err(error) => Err(Error {
                message: format!("{error}. The other inputs are {name} cases; if that is chance, say `--problem any`"),
                ..error
            }),
            Ok(_) => Ok(Some(problem)),
        },
    }
}

struct FilePair {
    name: String,
    input: PathBuf,
    answer: PathBuf,
}

impl FilePair {
    fn read(&self) -> Result<Case> {
        let content = |path: &Path| {
            let bytes = files::read_case(path)?;
            Ok::<_, Error>((
                digest(&bytes),
                if bytes.len() <= LARGEST_HELD { Content::Held(bytes) } else { Content::OnDisk(path.to_owned()) },
            ))
        };
        let ((input_digest, input), (answer_digest, answer)) = (content(&self.input)?, content(&self.answer)?);
        Ok(Case {
            name: self.name.clone(),
            input,
            answer,
            size: 0,
            digest: Case::digest_of(&input_digest, &answer_digest),
        })
    }

    fn as_input(&self, case: &Case, problem: &dyn Problem) -> Result<Input> {
        let text = match &case.input {
            Content::Held(bytes) => decode(bytes),
            Content::OnDisk(path) => decode(&files::read(path, files::TYPED_CASE)?),
        };
        problem.read(&text).map_err(|flaw| flaw.in_file(path_text(&self.input), &text))
    }
}

fn pair_files(folder: &Path) -> (Vec<FilePair>, Vec<Error>) {
    let is_left_out = |path: &Path| {
        path.file_name().is_some_and(|name| {
            name.as_encoded_bytes().starts_with(b".") || NOT_CASES.iter().any(|other| name == *other)
        })
    };
    let (mut inputs, mut answers, mut errors) = (Vec::new(), HashMap::new(), Vec::new());
    for found in files::walk(folder, is_left_out) {
        match found {
            Ok(path) if is_left_out(&path) => {}
            Ok(path) => match path.extension().unwrap_or_default().to_ascii_lowercase().as_encoded_bytes() {
                b"in" => inputs.push(path),
                // Beside an `.ans`, a Kattis `.out` is only what the statement shows.
                b"ans" => drop(answers.insert(path.with_extension(""), path)),
                b"out" => drop(answers.entry(path.with_extension("")).or_insert(path)),
                _ => {}
            },
            Err((_, error)) => errors.push(error),
        }
    }
    let mut pairs = Vec::with_capacity(inputs.len());
    for input in inputs {
        let stem = input.with_extension("");
        match answers.remove(&stem) {
            Some(answer) => {
                pairs.push(FilePair { name: path_text(stem.strip_prefix(folder).unwrap_or(&stem)), input, answer })
            }
            None => errors.push(file_error(&input, "it has no answer: expected a .out or .ans file of the same name")),
        }
    }
    (pairs, errors)
}
