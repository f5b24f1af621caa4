//! `judge.yaml`: finding it, reading it, and adding a board to it.

mod groups;
mod languages;
mod save;
mod yaml;

pub use save::{REGRESSION_GROUP, save_input};

use crate::files;
use crate::files::{decode, path_text};
use crate::model::{CheckerSpec, Flaw, GroupPlan, LanguageSpec, Limits, Problem, Result, parse_size, parse_time};
use std::path::{Path, PathBuf};
use yaml::{Document, Node};

pub const FILE_NAME: &str = "judge.yaml";
pub const DEFAULT_TEXT: &str = include_str!("../../judge.yaml");
/// The name for a problem of which nothing is known but its cases.
pub const ANY_PROBLEM: &str = "any";
const VERSION: u64 = 1;

/// What the rest of the program offers, for the file to choose from.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    /// The first is the default, which `DEFAULT_TEXT` describes.
    pub problems: &'static [&'static dyn Problem],
    pub languages: &'a [&'a str],
}

#[derive(Clone)]
pub struct Config {
    /// `None` for the built-in configuration.
    pub path: Option<PathBuf>,
    pub problem: Option<&'static dyn Problem>,
    pub seed: u64,
    pub limits: Limits,
    pub compile_limits: Limits,
    pub checker: CheckerSpec,
    pub groups: Vec<GroupPlan>,
    pub submissions: Option<PathBuf>,
    pub languages: Vec<LanguageSpec>,
}

impl Config {
    /// The file that is named, or the nearest at or above the working folder, or the built-in one.
    pub fn find(named: Option<&Path>, choices: Choices<'_>) -> Result<Self> {
        let depth = std::env::current_dir().map_or(1, |here| here.ancestors().count());
        let mut above = (0..depth).map(|up| PathBuf::from("../".repeat(up) + FILE_NAME));
        let Some(path) = named.map(Path::to_owned).or_else(|| above.find(|path| path.symlink_metadata().is_ok()))
        else {
            return Ok(Self { submissions: None, ..Self::built_in(choices)? });
        };
        let text = decode(&files::read_argument(&path, files::CONFIGURATION)?);
        Self::parse(&text, &path, choices)
    }

    pub fn built_in(choices: Choices<'_>) -> Result<Self> {
        let bare = Self {
            path: None,
            problem: choices.problems.first().copied(),
            seed: 0,
            limits: Limits::RUN,
            compile_limits: Limits::COMPILE,
            checker: CheckerSpec::default(),
            groups: Vec::new(),
            submissions: None,
            languages: Vec::new(),
        };
        bare.changed_by(DEFAULT_TEXT, choices).map_err(|flaw| flaw.in_file("the built-in configuration", DEFAULT_TEXT))
    }

    fn parse(text: &str, path: &Path, choices: Choices<'_>) -> Result<Self> {
        let defaults = Self { path: Some(path.to_owned()), submissions: None, ..Self::built_in(choices)? };
        defaults.changed_by(text, choices).map_err(|flaw| flaw.in_file(path_text(path), text))
    }

    /// Paths in the file start from here.
    pub fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.folder().join("cases")
    }

    fn changed_by(mut self, text: &str, choices: Choices<'_>) -> Result<Self, Flaw> {
        let document = Document::parse(text)?;
        // First, since a later version may have keys that this one lacks.
        if let Some(version) =
            document.root().get("version").filter(|version| version.scalar() != Some(VERSION.to_string()))
        {
            return Err(version.expected(format_args!("{VERSION}, the newest that this release reads")));
        }
        let [_, problem, seed, limits, checker, groups, submissions, languages] = document.root().fields([
            "version",
            "problem",
            "seed",
            "limits",
            "checker",
            "groups",
            "submissions",
            "languages",
        ])?;
        if let Some(node) = problem {
            let names: Vec<&str> = choices.problems.iter().map(|problem| problem.name()).chain([ANY_PROBLEM]).collect();
            let name = node.one_of(&names)?;
            self.problem = choices.problems.iter().copied().find(|problem| problem.name() == name);
            self.groups.retain(|_| name == names[0]);
        }
        set(&mut self.seed, seed, |node| node.number("a whole number", 0..=u64::MAX))?;
        if let Some(node) = limits {
            self.read_limits(&node)?;
        }
        let folder = self.folder().to_owned();
        set(&mut self.checker, checker, |node| match node.parsed("a checker, like tokens", str::parse)? {
            CheckerSpec::Program(protocol, path) => Ok(CheckerSpec::Program(protocol, folder.join(path))),
            built_in => Ok(built_in),
        })?;
        set(&mut self.groups, groups, |node| groups::read(node, self.problem))?;
        set(&mut self.submissions, submissions, |node| Ok(Some(folder.join(node.text("a folder")?))))?;
        set(&mut self.languages, languages, |node| languages::read(node, &folder, choices.languages))?;
        Ok(self)
    }

    fn read_limits(&mut self, node: &Node<'_>) -> Result<(), Flaw> {
        let [time, memory, output, scratch, processes, compile_time, compile_memory] =
            node.fields(["time", "memory", "output", "scratch", "processes", "compile_time", "compile_memory"])?;
        let as_time = |node: &Node<'_>| node.parsed("a time, like 1s or 500ms", parse_time);
        let as_size = |node: &Node<'_>| node.parsed("a size, like 256MiB", parse_size);
        set(&mut self.limits.time, time, as_time)?;
        set(&mut self.limits.memory, memory, as_size)?;
        set(&mut self.limits.output, output, as_size)?;
        set(&mut self.limits.scratch, scratch, as_size)?;
        set(&mut self.limits.processes, processes, |node| Ok(node.one_of(&["true", "false"])? == "true"))?;
        set(&mut self.compile_limits.time, compile_time, as_time)?;
        set(&mut self.compile_limits.memory, compile_memory, as_size)
    }
}

/// Leaves the value as it is if the file does not give one.
fn set<T>(value: &mut T, node: Option<Node<'_>>, read: impl FnOnce(&Node<'_>) -> Result<T, Flaw>) -> Result<(), Flaw> {
    if let Some(node) = node {
        *value = read(&node)?;
    }
    Ok(())
}
