//! What a package says, whatever its format.

use super::expectation::Example;
use crate::files::{file_error, path_text, without_detours, write_failure};
use crate::model::{
    CaseSetup, CheckerSpec, Error, Group, Limits, NamedFiles, ProgramSpec, Result, Scoring, Unbuffered, Worth,
};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

pub struct Package {
    /// As the user named it.
    pub named: PathBuf,
    /// For an archive, where it is unpacked.
    pub folder: PathBuf,
    pub format: &'static str,
    pub title: Option<String>,
    /// Its time is that of `time_limit`, if it states one.
    pub limits: Limits,
    pub compile_limits: Limits,
    pub checker_limits: Limits,
    pub time_limit: TimeLimit,
    /// Only a package with an interactor may have none.
    pub checker: Option<CheckerSpec>,
    pub interactor: Option<ProgramSpec>,
    pub unbuffered: Unbuffered,
    pub files: NamedFiles,
    /// Where its programs find headers.
    pub include_folders: Vec<PathBuf>,
    /// There are none if it gives no points.
    pub groups: Vec<Group>,
    /// Each group's together.
    pub cases: Vec<PackageCase>,
    /// Whether a file whose last line has no end is given one.
    pub ends_last_lines: bool,
    pub validators: Vec<InputValidator>,
    pub validator_tests: ValidatorTests,
    pub examples: Vec<Example>,
    pub admission: Admission,
    /// Sentences for the user.
    pub remarks: Vec<String>,
    /// Each with the path that it stands for.
    temporary: Vec<(TempDir, PathBuf)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeLimit {
    Stated,
    /// So many times the slowest run of the examples that must be quick enough, rounded up to a multiple of `step`.
    Derived {
        factor: f64,
        step: Duration,
    },
    /// The format leaves it to the site.
    Unstated,
}

#[derive(Clone, Debug)]
pub struct PackageCase {
    pub name: String,
    /// The name by which the package refers to it.
    pub own_name: String,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    /// But for its files, which are in the folder `files`.
    pub setup: CaseSetup,
    pub files: Option<PathBuf>,
    /// By the name of the input validator that is given them. The empty name stands for all.
    pub validator_arguments: BTreeMap<String, Vec<String>>,
}

pub struct InputValidator {
    pub path: PathBuf,
    /// The exit code for a valid input.
    pub accepts_with: i32,
}

/// Cases that test the validators, and no submission.
#[derive(Default)]
pub struct ValidatorTests {
    pub invalid_inputs: Vec<PackageCase>,
    /// Each has an `.out` file beside its input.
    pub invalid_outputs: Vec<PackageCase>,
    pub valid_outputs: Vec<PackageCase>,
}

/// What a package asks of every submission, and adds to it.
#[derive(Default)]
pub struct Admission {
    /// By the judge's names. `None` allows any.
    pub languages: Option<Vec<String>>,
    pub most_bytes: Option<u64>,
    /// A folder of files for each language, or for `default`.
    pub included: BTreeMap<String, PathBuf>,
}

impl PackageCase {
    pub fn new(name: String, input: Option<PathBuf>, answer: Option<PathBuf>) -> Self {
        let setup = CaseSetup { worth: Worth::Unscored, ..CaseSetup::PLAIN.clone() };
        Self { own_name: name.clone(), name, input, answer, setup, files: None, validator_arguments: BTreeMap::new() }
    }

    pub fn arguments_for(&self, validator: &Path) -> Vec<String> {
        let names =
            [validator.file_name(), validator.file_stem()].map(|name| name.unwrap_or_default().to_string_lossy());
        let own = names.iter().map(|name| &**name).chain([""]).find_map(|name| self.validator_arguments.get(name));
        own.into_iter().flatten().chain(&self.setup.arguments).cloned().collect()
    }
}

impl Package {
    /// One with no cases, and the judge's usual limits.
    pub(super) fn new(named: &Path) -> Self {
        Self {
            named: named.to_owned(),
            folder: named.to_owned(),
            format: "",
            title: None,
            limits: Limits::RUN,
            compile_limits: Limits::COMPILE,
            checker_limits: Limits::COMPILE,
            time_limit: TimeLimit::Unstated,
            checker: None,
            interactor: None,
            unbuffered: Unbuffered::default(),
            files: NamedFiles::default(),
            include_folders: Vec::new(),
            groups: Vec::new(),
            cases: Vec::new(),
            ends_last_lines: false,
            validators: Vec::new(),
            validator_tests: ValidatorTests::default(),
            examples: Vec::new(),
            admission: Admission::default(),
            remarks: Vec::new(),
            temporary: Vec::new(),
        }
    }

    pub(super) fn state_time_limit(&mut self, time: Duration) {
        self.limits.time = time;
        self.time_limit = TimeLimit::Stated;
    }

    /// The cases are renamed into the group, and keep what follows `prefix` in their names.
    pub(super) fn add_group(&mut self, group: Group, worth: Worth, cases: &[PackageCase], prefix: &str) {
        if cases.is_empty() {
            return;
        }
        for case in cases {
            let own = case.own_name.strip_prefix(prefix).unwrap_or(&case.own_name).trim_start_matches('/');
            let name = format!("{}/{}", group.name, own.replace('/', "-"));
            let worth = if worth.points() == Some(0.0) { Worth::Unscored } else { worth };
            self.cases.push(PackageCase { name, setup: CaseSetup { worth, ..case.setup.clone() }, ..case.clone() });
        }
        self.groups.push(group);
    }

    /// For cases that each earn their own points. A group's cases are worth the same, so there is one for each run of
    /// equal points. Returns their names.
    pub(super) fn add_cases_with_points(
        &mut self,
        name: &str,
        requires: &[String],
        cases: &[(PackageCase, f64)],
    ) -> Vec<String> {
        let runs: Vec<_> = cases.chunk_by(|one, other| one.1 == other.1).collect();
        let mut names = Vec::new();
        for (number, run) in (1..).zip(&runs) {
            let name = if runs.len() == 1 { name.to_owned() } else { format!("{name}.{number}") };
            let (members, points): (Vec<PackageCase>, Vec<f64>) = run.iter().cloned().unzip();
            let group =
                Group { requires: requires.to_vec(), ..Group::new(&name, points[0] * run.len() as f64, Scoring::Each) };
            self.add_group(group, Worth::AtMost(points[0]), &members, "");
            names.push(name);
        }
        names
    }

    /// Keeps the folder for as long as the package is open, and returns its path.
    pub(super) fn keep(&mut self, folder: TempDir, stands_for: &Path) -> PathBuf {
        self.temporary.push_mut((folder, stands_for.to_owned())).0.path().to_owned()
    }

    /// An empty one, for programs that must be changed before they can run.
    pub(super) fn new_temporary_folder(&mut self) -> Result<PathBuf> {
        let folder = TempDir::with_prefix("judge-package-");
        let folder = folder.map_err(|error| Error::judge(write_failure(&std::env::temp_dir(), &error)))?;
        Ok(self.keep(folder, &self.folder.clone()))
    }

    /// What its cases say about checking was meant for its own checker.
    pub fn replace_checker(&mut self, checker: CheckerSpec) {
        for case in &mut self.cases {
            case.setup.comparison = None;
            if self.interactor.is_none() {
                case.setup.checker_arguments.clear();
            }
        }
        self.checker = Some(checker);
    }

    pub fn is_scored(&self) -> bool {
        !self.groups.is_empty()
    }

    pub fn is_unpacked(&self) -> bool {
        self.temporary.iter().any(|(folder, _)| self.folder.starts_with(folder.path()))
    }

    /// All that holds its answers and solutions.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.temporary.iter().map(|(folder, _)| folder.path().to_owned()).chain([self.folder.clone()]).collect()
    }

    /// The text, with the paths that the user knows in place of temporary ones.
    pub fn shown(&self, text: &str) -> String {
        let folders = self.temporary.iter().rev();
        folders
            .fold(text.to_owned(), |text, (folder, known)| text.replace(&path_text(folder.path()), &path_text(known)))
    }

    pub fn with_own_name(&self, error: Error) -> Error {
        Error { message: self.shown(&error.message), ..error }
    }
}

/// A path that `named_in` gives, which must not lead out of `folder`.
pub fn path_within(folder: &Path, name: &str, named_in: &Path) -> Result<PathBuf> {
    let path = without_detours(Path::new(&name.replace('\\', "/")));
    if path.is_absolute() || path.starts_with("..") {
        return Err(file_error(named_in, format_args!("`{name}` is a path outside the package")));
    }
    Ok(folder.join(path))
}
