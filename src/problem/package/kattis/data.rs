//! The tree of groups and cases below `data/`, with the settings that each inherits.

use super::constants::Constants;
use crate::files::{cause_of, file_error, is_hidden, path_text};
use crate::model::{Comparison, Result};
use crate::problem::package::description::PackageCase;
use crate::problem::package::settings::Settings;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
#[rustfmt::skip]
const GROUP_KEYS: [&str; 22] = [
    "on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range", "max_score", "score_aggregation",
    "require_pass", "scoring", "args", "input_validator_args", "input_validator_flags", "output_validator_args",
    "output_validator_flags", "answer_validator_args", "input_visualizer_args", "output_visualizer_args",
    "test_case_visualizer_args", "full_feedback", "hint", "description",
];
/// Links may lead in a circle, or fan out.
const DEEPEST: usize = 16;
const MOST_FOLDERS: usize = 10_000;

pub struct Node {
    /// Its path below `data/`.
    pub name: String,
    pub own: Option<Settings>,
    /// Its own and those above it, the nearest last.
    inherited: Vec<Settings>,
    pub cases: Vec<PackageCase>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn setting(&self, keys: &[&str]) -> Option<Settings> {
        self.inherited.iter().rev().find_map(|settings| settings.get_any(keys))
    }

    pub fn own_setting(&self, key: &str) -> Option<Settings> {
        self.own.as_ref()?.get(key)
    }

    /// Itself first.
    pub fn with_descendants(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::with_descendants)).collect()
    }

    pub fn all_cases(&self) -> Vec<PackageCase> {
        self.with_descendants().into_iter().flat_map(|node| node.cases.clone()).collect()
    }
}

pub struct DataReader<'a> {
    pub data: PathBuf,
    pub constants: &'a Constants,
    /// `validator_flags`, which come before those of a group.
    pub problem_flags: Option<Settings>,
    pub has_own_validator: bool,
    pub needs_answers: bool,
    pub folders_read: usize,
}

impl DataReader<'_> {
    /// `data/` itself, with only those of its folders.
    pub fn root(&mut self, folders: &[&str]) -> Result<Node> {
        let mut root = self.without_contents(String::new(), &[])?;
        for name in folders {
            if self.data.join(name).is_dir() {
                let child = self.node((*name).to_owned(), &root.inherited)?;
                root.children.extend(child);
            }
        }
        Ok(root)
    }

    fn without_contents(&self, name: String, above: &[Settings]) -> Result<Node> {
        let file = GROUP_FILES.iter().map(|file| self.data.join(&name).join(file)).find(|path| path.is_file());
        let own = file.map(|path| self.settings(&path)).transpose()?;
        let inherited = above.iter().chain(&own).cloned().collect();
        Ok(Node { name, own, inherited, cases: Vec::new(), children: Vec::new() })
    }

    fn settings(&self, path: &Path) -> Result<Settings> {
        let settings = self.constants.read_settings(path)?;
        settings.allow_only(&GROUP_KEYS)?;
        Ok(settings)
    }

    /// `None` if it holds no case.
    fn node(&mut self, name: String, above: &[Settings]) -> Result<Option<Node>> {
        let folder = self.data.join(&name);
        self.folders_read += 1;
        if name.split('/').count() > DEEPEST || self.folders_read > MOST_FOLDERS {
            return Err(file_error(&folder, format_args!("the limit is {MOST_FOLDERS} groups, nested {DEEPEST} deep")));
        }
        let entries = std::fs::read_dir(&folder).map_err(|error| file_error(&folder, cause_of(&error)))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| !is_hidden(path));
        paths.sort_by_cached_key(|path| path.with_extension(""));

        let mut node = self.without_contents(name, above)?;
        for path in paths {
            let name = format!("{}/{}", node.name, path_text(Path::new(path.file_name().unwrap_or_default())));
            if let Some(name) = name.strip_suffix(".in").filter(|_| !path.is_dir()) {
                node.cases.push(self.case(name, path, &node)?);
            } else if path.is_dir() && !name.ends_with(".files") {
                let child = self.node(name, &node.inherited)?;
                node.children.extend(child);
            }
        }
        Ok(Some(node).filter(|node| !node.cases.is_empty() || !node.children.is_empty()))
    }

    fn case(&self, name: &str, input: PathBuf, group: &Node) -> Result<PackageCase> {
        let beside = |ending: &str| Some(input.with_extension(ending)).filter(|path| path.exists());
        let own = beside("yaml").map(|path| self.settings(&path)).transpose()?;
        let setting = |keys: &[&str]| own.as_ref().and_then(|own| own.get_any(keys)).or_else(|| group.setting(keys));
        if beside("ans").is_none() && self.needs_answers {
            return Err(file_error(&input, "it has no answer: expected a .ans file of the same name"));
        }

        let mut case = PackageCase::new(name.to_owned(), Some(input.clone()), beside("ans"));
        case.files = beside("files");
        case.setup.arguments = setting(&["args"]).map(|words| words.words()).transpose()?.unwrap_or_default();
        if let Some(arguments) = setting(&["input_validator_args", "input_validator_flags"]) {
            case.validator_arguments = by_validator(&arguments)?;
        }

        let own_flags = setting(&["output_validator_args", "output_validator_flags"]);
        let mut flags = Vec::new();
        for place in self.problem_flags.iter().chain(&own_flags) {
            flags.extend(by_validator(place)?.into_values().flatten());
            if !self.has_own_validator {
                case.setup.comparison =
                    Some(Comparison::from_kattis_flags(&flags).map_err(|cause| place.error(cause))?);
            }
        }
        if self.has_own_validator {
            case.setup.checker_arguments = flags;
        }
        Ok(case)
    }
}

/// The empty name stands for every validator.
fn by_validator(arguments: &Settings) -> Result<BTreeMap<String, Vec<String>>> {
    match (arguments.get("name"), arguments.get("flags")) {
        (Some(name), flags) => Ok([(name.text()?, flags.map_or(Ok(Vec::new()), |flags| flags.words())?)].into()),
        _ if arguments.has_keys() => {
            arguments.entries().into_iter().map(|(name, own)| Ok((name, own.words()?))).collect()
        }
        _ => Ok([(String::new(), arguments.words()?)].into()),
    }
}
