//! A suite: cases in their order, and the groups that score them.

use super::digest::digest;
use super::{Input, Problem};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// An input or an answer. A large one stays on disk until it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Held(Vec<u8>),
    OnDisk(PathBuf),
}

impl Content {
    pub fn text(&self) -> Option<&str> {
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
    /// The problem's measure of the input; smaller cases run first.
    pub size: u8,
    /// Changes whenever the input or the answer does.
    pub digest: String,
}

impl Case {
    pub fn new(name: String, input: String, answer: String, size: u8) -> Self {
        Self {
            name,
            size,
            digest: Self::digest_of(&digest(input.as_bytes()), &digest(answer.as_bytes())),
            input: Content::Held(input.into_bytes()),
            answer: Content::Held(answer.into_bytes()),
        }
    }

    pub fn solved(name: String, input: &Input, problem: &dyn Problem) -> Self {
        Self::new(name, input.text.clone(), problem.answer(input), input.size)
    }

    pub fn digest_of(input_sha256: &str, answer_sha256: &str) -> String {
        format!("{:.16}{:.16}", input_sha256, answer_sha256)
    }

    pub fn group(&self) -> &str {
        Group::of_case(&self.name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    pub fn of_case(case_name: &str) -> &str {
        case_name.rsplit_once('/').map_or("", |(group, _)| group)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// None is empty.
    pub groups: Vec<Group>,
    /// In suite order, each group's cases together.
    pub cases: Vec<Case>,
}

impl Suite {
    pub fn max_score(&self) -> f64 {
        rounded(self.groups.iter().map(|group| group.points).sum())
    }

    /// The cases that are wanted, each worth what it is in the whole suite.
    pub fn part(&self, is_wanted: impl Fn(&Case) -> bool) -> Self {
        let mut part = Self::default();
        for (group, members) in self.by_group() {
            let wanted: Vec<Case> = members.iter().filter(|case| is_wanted(case)).cloned().collect();
            if !wanted.is_empty() {
                part.groups
                    .push(Group { points: group.points * wanted.len() as f64 / members.len() as f64, ..group.clone() });
                part.cases.extend(wanted);
            }
        }
        part
    }

    pub fn by_group(&self) -> impl Iterator<Item = (&Group, &[Case])> {
        self.groups.iter().zip(self.cases.chunk_by(|a, b| a.group() == b.group()))
    }

    /// A suite in which every case is worth the same, out of 100.
    pub fn evenly_scored(cases: Vec<Case>) -> Self {
        let group = |members: &[Case]| Group {
            name: members[0].group().to_owned(),
            points: 100.0 * members.len() as f64 / cases.len() as f64,
            scoring: Scoring::Each,
        };
        let groups = cases.chunk_by(|a, b| a.group() == b.group()).map(group).collect();
        Self { groups, cases }
    }
}

/// To the millionth, so that shares add up to their whole.
pub fn rounded(score: f64) -> f64 {
    (score * 1e6).round() / 1e6 + 0.0
}
