//! A suite: cases in their order, and the groups that score them.

use super::digest::digest;
use super::input::{Input, Size};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::Arc;

/// An input or an answer. A large one stays on disk until it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Held(Arc<[u8]>),
    OnDisk(Box<CaseFile>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFile {
    pub path: PathBuf,
    pub length: u64,
    /// Whether a program may be given the file itself: it has no byte order mark and no CRLF.
    pub is_clean: bool,
    /// Of the content as it was loaded.
    pub sha256: String,
    /// While the file has this stamp, it has that content.
    pub stamp: FileStamp,
}

/// What changes when a file is written or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp {
    pub inode: u64,
    pub length: u64,
    /// Seconds and nanoseconds. Unlike the time of modification, it cannot be set back.
    pub changed_at: (i64, i64),
}

impl Content {
    pub fn of_input(input: &Input) -> Self {
        Self::Held(Arc::clone(&input.text).into())
    }

    pub fn length(&self) -> u64 {
        match self {
            Self::Held(bytes) => bytes.len() as u64,
            Self::OnDisk(file) => file.length,
        }
    }

    /// `None` for what is on disk, or is not text.
    pub fn held_text(&self) -> Option<&str> {
        match self {
            Self::Held(bytes) => str::from_utf8(bytes).ok(),
            Self::OnDisk(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    /// `GROUP/NAME`, or `NAME` alone outside any group.
    pub name: String,
    pub input: Content,
    pub answer: Content,
    /// 0 where the problem is not known.
    pub size: Size,
    /// Changes whenever the input or the answer does.
    pub digest: String,
}

impl Case {
    pub fn new(name: &str, input: &Input, answer: &str) -> Self {
        Self {
            name: name.to_owned(),
            input: Content::of_input(input),
            answer: Content::Held(answer.as_bytes().into()),
            size: input.size,
            digest: Self::digest_of(&digest(input.text.as_bytes()), &digest(answer.as_bytes())),
        }
    }

    pub fn digest_of(input_sha256: &str, answer_sha256: &str) -> String {
        format!("{input_sha256:.16}{answer_sha256:.16}")
    }

    pub fn group(&self) -> &str {
        Group::of_case(&self.name)
    }

    pub fn is_in_group_of(&self, other: &Self) -> bool {
        self.group() == other.group()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// Every case earns an equal share.
    #[default]
    Each,
    /// The points need every case.
    All,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
}

impl Group {
    /// The name of the group that a case of this name is in.
    pub fn of_case(case_name: &str) -> &str {
        case_name.rsplit_once('/').map_or("", |(group, _)| group)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// Each has at least one case.
    pub groups: Vec<Group>,
    /// In suite order, each group's cases together.
    pub cases: Vec<Case>,
}

impl Suite {
    /// A suite in which every case is worth the same, out of 100.
    pub fn evenly_scored(cases: Vec<Case>) -> Self {
        let mut groups = Vec::new();
        for members in cases.chunk_by(Case::is_in_group_of) {
            let points = 100.0 * members.len() as f64 / cases.len() as f64;
            groups.push(Group { name: members[0].group().to_owned(), points, scoring: Scoring::Each });
        }
        Self { groups, cases }
    }

    pub fn max_score(&self) -> f64 {
        rounded(self.groups.iter().map(|group| group.points).sum())
    }

    pub fn by_group(&self) -> impl Iterator<Item = (&Group, &[Case])> {
        self.groups.iter().zip(self.cases.chunk_by(Case::is_in_group_of))
    }

    /// The cases that are wanted, each worth what it is in the whole suite.
    pub fn part(&self, is_wanted: impl Fn(&Case) -> bool) -> Self {
        let mut part = Self::default();
        for (group, members) in self.by_group() {
            let wanted: Vec<Case> = members.iter().filter(|case| is_wanted(case)).cloned().collect();
            if !wanted.is_empty() {
                let points = group.points * wanted.len() as f64 / members.len() as f64;
                part.groups.push(Group { points, ..group.clone() });
                part.cases.extend(wanted);
            }
        }
        part
    }
}

/// To the millionth, so that shares add up to their whole.
pub fn rounded(score: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (score * 1e6).round() / 1e6 + 0.0
}
