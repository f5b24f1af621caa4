//! `manifest.json`: what `judge gen` wrote, and why each case is there.

use crate::files::{self, NewFile, file_error};
use crate::model::{Case, Group, GroupPlan, Result, Source};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::path::Path;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    pub problem: String,
    pub seed: u64,
    pub groups: Vec<GroupRecord>,
    pub cases: Vec<CaseRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupRecord {
    #[serde(flatten)]
    pub group: Group,
    pub source: String,
    /// What was asked for, to tell when the configuration has moved on.
    pub recipe: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseRecord {
    pub name: String,
    /// On one line.
    pub input: String,
    pub answer: String,
    pub why: String,
    pub input_sha256: String,
    pub answer_sha256: String,
    /// Families of faults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub catches: Vec<String>,
}

impl GroupRecord {
    pub fn of(plan: &GroupPlan) -> Self {
        let recipe = match &plan.source {
            Source::Samples => String::new(),
            Source::Listed(inputs) => {
                format!("list {:.16}", crate::model::digest_parts(inputs.iter().map(|input| &input.line)))
            }
            Source::Random { count, shape } => format!("{count} of {shape}"),
            Source::Mined { count, shape, most_largest } => {
                format!("{count} of {shape}, at most {most_largest} of the largest size")
            }
        };
        Self { group: plan.group.clone(), source: plan.source.name().to_owned(), recipe }
    }
}

impl CaseRecord {
    pub fn digest(&self) -> String {
        Case::digest_of(&self.input_sha256, &self.answer_sha256)
    }
}

impl Manifest {
    pub const FILE_NAME: &str = "manifest.json";

    pub fn new(problem: &str, seed: u64, plans: &[GroupPlan], cases: Vec<CaseRecord>) -> Self {
        Self {
            version: VERSION,
            problem: problem.to_owned(),
            seed,
            groups: plans.iter().map(GroupRecord::of).collect(),
            cases,
        }
    }

    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let bytes = files::read(&path, files::MANIFEST)?;
        let manifest: Self = files::parse_json(&path, &bytes, "a manifest", ("version", VERSION))?;
        let mut groups = HashSet::new();
        if let Some(GroupRecord { group, .. }) =
            manifest.groups.iter().find(|record| !groups.insert(&record.group.name[..]) || record.group.points < 0.0)
        {
            return Err(file_error(
                &path,
                format_args!("the group `{}` is listed twice, or has negative points", group.name),
            ));
        }
        if let Some(case) = manifest.cases.iter().find(|case| !groups.contains(Group::of_case(&case.name))) {
            return Err(file_error(&path, format_args!("the case `{}` is in none of its groups", case.name)));
        }
        Ok(Some(manifest))
    }

    /// One case a line, so that a change to the suite reads well as a diff.
    pub fn file(&self) -> NewFile {
        fn lines<T: Serialize>(items: &[T]) -> String {
            let line = |item: &T| format!("    {}", serde_json::to_string(item).expect("records are plain data"));
            items.iter().map(line).collect::<Vec<_>>().join(",\n")
        }
        let Self { version, problem, seed, groups, cases } = self;
        let (groups, cases) = (lines(groups), lines(cases));
        let head =
            format!("  \"version\": {version},\n  \"problem\": {},\n  \"seed\": {seed},", serde_json::json!(problem));
        NewFile::new(
            Self::FILE_NAME,
            format!("{{\n{head}\n  \"groups\": [\n{groups}\n  ],\n  \"cases\": [\n{cases}\n  ]\n}}\n"),
        )
    }

    pub fn has_mined_groups(&self) -> bool {
        self.groups.iter().any(|group| group.source == "mined")
    }

    /// Whether these plans would give the same cases. Points may differ.
    pub fn follows(&self, plans: &[GroupPlan], seed: u64) -> bool {
        let recipe = |record: GroupRecord| (record.group.name, record.source, record.recipe);
        self.seed == seed && self.groups.iter().cloned().map(recipe).eq(plans.iter().map(GroupRecord::of).map(recipe))
    }
}
