//! One entry of the `groups` list.

use super::mistake::Mistake;
use super::shapes::OneOrMany;
use super::values::number_within;
use super::yaml::ProblemOptions;
use crate::model::{Group, Scoring};
use crate::wording::beginning;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt;

const MOST_POINTS: f64 = 1e6;
const LONGEST_NAME: usize = 64;
/// File systems allow 255 bytes for a name, and an export adds to it.
const MOST_NAME_BYTES: usize = 199;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct GroupEntry {
    /// The group's folder in `cases/`: letters, digits, `-` and `_`.
    // Its absence is reported after unknown keys, one of which may be this key misspelt.
    #[schemars(required)]
    name: Option<GroupName>,
    /// Where its cases come from.
    pub source: Option<SourceKind>,
    /// What the whole group is worth.
    #[schemars(range(min = 0, max = MOST_POINTS))]
    points: Option<Points>,
    /// How its cases earn those points.
    scoring: Option<Scoring>,
    /// Groups in which every case must be accepted, or this one earns nothing.
    requires: Option<OneOrMany<String>>,
    /// Keeps its inputs, its answers and a program's output out of everything that is meant for students.
    hidden: Option<bool>,
    /// How many cases it draws, mines or generates.
    #[schemars(range(min = 1, max = SourceKind::MOST_RANDOM))]
    count: Option<usize>,
    #[serde(flatten)]
    #[schemars(skip)]
    pub(super) problem_options: ProblemOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    /// The statement's examples.
    Samples,
    /// Seeded random inputs.
    Random,
    /// Inputs chosen to catch known faults.
    Mined,
    /// Inputs written out in this file.
    Listed,
    /// Inputs that a generator program prints.
    Program,
    /// Inputs in a folder of the setter's.
    Files,
}

impl SourceKind {
    /// The most cases that one group may ask for.
    pub const MOST_RANDOM: usize = 1_000_000;
    pub const MOST_MINED: usize = 2000;
}

impl fmt::Display for SourceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Samples => "samples",
            Self::Random => "random",
            Self::Mined => "mined",
            Self::Listed => "listed",
            Self::Program => "program",
            Self::Files => "files",
        })
    }
}

impl GroupEntry {
    /// Those that every problem's groups have.
    const COMMON_KEYS: [&str; 7] = ["name", "source", "points", "scoring", "requires", "hidden", "count"];

    /// A group of random cases that is worth 100 points.
    pub fn random(count: usize, problem_options: ProblemOptions) -> Self {
        Self {
            name: Some(GroupName("random".to_owned())),
            source: Some(SourceKind::Random),
            points: Some(Points(100.0)),
            scoring: None,
            requires: None,
            hidden: None,
            count: Some(count),
            problem_options,
        }
    }

    pub fn missing(key: &str) -> Mistake {
        Mistake::new(format_args!("this group needs a `{key}`"))
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own.0 == name)
    }

    pub fn group(&self) -> Result<Group, Mistake> {
        Ok(Group {
            name: self.name.clone().ok_or_else(|| Self::missing("name"))?.0,
            points: self.points.map_or(0.0, |points| points.0),
            scoring: self.scoring.unwrap_or_default(),
            requires: self.requires.clone().map(|names| names.0).unwrap_or_default(),
            hidden: self.hidden.unwrap_or_default(),
        })
    }

    /// For a group that only scores a folder of cases.
    pub fn refuse_all_but_points(&self) -> Result<(), Mistake> {
        let mut given = self.problem_options.keys();
        given.extend(self.source.map(|_| "source"));
        given.extend(self.count.map(|_| "count"));
        match given.first() {
            Some(key) => {
                let cause = "no cases can be generated for `problem: any`; a group names a folder in cases/, and \
                             takes only `points`, `scoring`, `requires` and `hidden`";
                Err(Mistake::new(cause).under(key))
            }
            None => Ok(()),
        }
    }

    pub fn has_count(&self) -> bool {
        self.count.is_some()
    }

    pub fn count_up_to(&self, most: usize) -> Result<usize, Mistake> {
        match self.count {
            None => Err(Self::missing("count")),
            Some(count) if (1..=most).contains(&count) => Ok(count),
            Some(count) => {
                Err(Mistake::new(format_args!("expected a whole number from 1 to {most}, found `{count}`"))
                    .under("count"))
            }
        }
    }

    /// The keys that are the problem's own, as its derived type.
    pub fn problem_options<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        self.problem_options.read_beside(&Self::COMMON_KEYS)
    }

    /// Refuses `count`, or a key of the problem's, unless it is among those that `source` takes.
    pub fn allow_only(&self, source: SourceKind, allowed: &[&str]) -> Result<(), Mistake> {
        let mut given = self.problem_options.keys();
        if self.count.is_some() {
            given.insert(0, "count");
        }
        match given.into_iter().find(|key| !allowed.contains(key)) {
            Some(key) => {
                Err(Mistake::new(format_args!("a group with `source: {source}` takes no such key")).under(key))
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
struct GroupName(String);

impl TryFrom<String> for GroupName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_short = name.chars().count() <= LONGEST_NAME && name.len() <= MOST_NAME_BYTES;
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        if is_short && is_plain {
            return Ok(Self(name));
        }
        let found = beginning(name.as_bytes(), LONGEST_NAME);
        Err(format!("expected a name of up to {LONGEST_NAME} letters, digits, `-` and `_`, found `{found}`"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
struct Points(f64);

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        number_within(points, 0.0..=MOST_POINTS).map(Self)
    }
}
