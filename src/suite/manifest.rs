//! `manifest.json`: what `judge gen` wrote, and why each case is there.

use crate::config::SourceKind;
use crate::files::{self, JsonFormat, file_error};
use crate::model::{Case, Group, Result, Size, digest_parts};
use crate::problem::{GroupPlan, Problem, Source};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const FORMAT: JsonFormat = JsonFormat { description: "a manifest", version_field: "version", newest_version: 1 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    pub problem: String,
    /// Of a declared problem, the digest of its declaration and its programs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    pub seed: u64,
    /// `None` in a suite of release 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flags: Option<Vec<GenFlag>>,
    pub groups: Vec<GroupRecord>,
    pub cases: Vec<CaseRecord>,
}

/// A flag of `judge gen` that took the place of something in the configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GenFlag {
    Seed,
    Count,
    /// One of a later release.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupRecord {
    #[serde(flatten)]
    pub group: Group,
    pub source: SourceKind,
    /// What was asked for, to tell when the configuration has moved on.
    pub recipe: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseRecord {
    pub name: String,
    /// Where the problem can put it on one line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// Where it is short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// In a declared problem.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    pub why: String,
    pub input_sha256: String,
    pub answer_sha256: String,
    /// Families of faults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub catches: Vec<String>,
}

impl GroupRecord {
    pub(super) fn new(problem: &dyn Problem, plan: &GroupPlan) -> Self {
        let recipe = match &plan.source {
            Source::Samples(_) if problem.definition_digest().is_none() => String::new(),
            Source::Samples(inputs) => format!("list {:.16}", digest_parts(inputs.iter().map(|input| &*input.text))),
            Source::Files(cases) => {
                let parts = cases.iter().flat_map(|case| [case.name.as_deref().unwrap_or_default(), &case.input.text]);
                format!("files {:.16}", digest_parts(parts))
            }
            Source::Made { count, maker } => format!("{count} of {}", maker.recipe()),
            Source::Listed(inputs) => {
                let texts =
                    inputs.iter().map(|input| problem.one_line(input).unwrap_or_else(|| input.text.to_string()));
                format!("list {:.16}", digest_parts(texts))
            }
            Source::Random { count, space } => format!("{count} of {}", space.recipe()),
            Source::Mined { count, miner } => format!("{count} of {}", miner.recipe()),
        };
        Self { group: plan.group.clone(), source: plan.source.kind(), recipe }
    }
}

impl CaseRecord {
    pub fn digest(&self) -> String {
        Case::digest_of(&self.input_sha256, &self.answer_sha256)
    }

    pub fn input_path(&self) -> PathBuf {
        format!("{}.in", self.name).into()
    }

    pub fn answer_path(&self) -> PathBuf {
        format!("{}.out", self.name).into()
    }
}

impl Manifest {
    pub const FILE_NAME: &str = "manifest.json";

    pub fn new(problem: &dyn Problem, seed: u64, plans: &[GroupPlan], cases: Vec<CaseRecord>) -> Self {
        Self {
            version: FORMAT.newest_version,
            problem: problem.name().to_owned(),
            definition: problem.definition_digest(),
            seed,
            flags: Some(Vec::new()),
            groups: plans.iter().map(|plan| GroupRecord::new(problem, plan)).collect(),
            cases,
        }
    }

    /// The folder's manifest, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE_NAME);
        if !files::exists(&path) {
            return Ok(None);
        }
        let manifest: Self = files::parse_json(&path, &files::read(&path, files::MANIFEST)?, FORMAT)?;

        let mut group_names = HashSet::new();
        for GroupRecord { group, .. } in &manifest.groups {
            if !group_names.insert(group.name.as_str()) || group.points < 0.0 {
                let cause = format!("the group `{}` is listed twice, or has negative points", group.name);
                return Err(file_error(&path, cause));
            }
        }
        if let Some(case) = manifest.cases.iter().find(|case| !group_names.contains(Group::of_case(&case.name))) {
            return Err(file_error(&path, format_args!("the case `{}` is in none of its groups", case.name)));
        }
        Ok(Some(manifest))
    }

    /// One case a line, so that a change to the suite reads well as a diff.
    pub fn text(&self) -> String {
        let mut text = String::from("{\n");
        text += &format!("  \"version\": {},\n", self.version);
        text += &format!("  \"problem\": {},\n", json_of(&self.problem));
        if let Some(definition) = &self.definition {
            text += &format!("  \"definition\": {},\n", json_of(definition));
        }
        text += &format!("  \"seed\": {},\n", self.seed);
        if let Some(flags) = &self.flags {
            text += &format!("  \"flags\": {},\n", json_of(flags));
        }
        text += "  \"groups\": [";
        push_lines(&mut text, &self.groups);
        text += "\n  ],\n  \"cases\": [";
        push_lines(&mut text, &self.cases);
        text + "\n  ]\n}\n"
    }

    pub fn source_of_group(&self, name: &str) -> Option<SourceKind> {
        self.groups.iter().find(|record| record.group.name == name).map(|record| record.source)
    }

    /// By name, the cases that were validated and answered by the problem as it is declared now.
    pub fn records_trusted_by(&self, problem: &dyn Problem) -> HashMap<&str, &CaseRecord> {
        if self.definition.is_none() || self.definition != problem.definition_digest() {
            return HashMap::new();
        }
        self.cases.iter().map(|record| (record.name.as_str(), record)).collect()
    }

    pub fn has_mined_groups(&self) -> bool {
        self.groups.iter().any(|record| record.source == SourceKind::Mined)
    }
}

fn push_lines<T: Serialize>(text: &mut String, records: &[T]) {
    for (index, record) in records.iter().enumerate() {
        text.push_str(if index == 0 { "\n    " } else { ",\n    " });
        text.push_str(&json_of(record));
    }
}

fn json_of(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records are plain data")
}
