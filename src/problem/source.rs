//! A configured group, once the problem has read it.

use super::examiner::Examiner;
use super::input_space::InputSpace;
use super::miner::Miner;
use super::written_case::WrittenCase;
use crate::config::SourceKind;
use crate::model::{Cancelled, Error, Group, Input, OnProgress, Random, Result};
use std::collections::{BTreeMap, HashSet};

pub struct GroupPlan {
    pub group: Group,
    pub source: Source,
}

/// Where a group's cases come from.
pub enum Source {
    Samples(Vec<Input>),
    Listed(Vec<Input>),
    Random { count: usize, space: Box<dyn InputSpace> },
    Mined { count: usize, miner: Box<dyn Miner> },
    Files(Vec<WrittenCase>),
    Made { count: usize, maker: Box<dyn GroupMaker> },
}

/// Draws or generates the cases of one group of a declared problem.
pub trait GroupMaker: Send + Sync {
    fn kind(&self) -> SourceKind;

    /// Names what was asked for. Manifests record it, to tell when the configuration has moved on.
    fn recipe(&self) -> String;

    /// Whether it wants the largest inputs, of which there may be few.
    fn is_large(&self) -> bool;

    /// Sentences for the setter, about anything that weakens the group.
    fn doubts(&self, cancelled: Cancelled<'_>) -> Result<Vec<String>>;

    /// Different inputs outside `taken`. They are fewer than `count` only if no more can be found, and
    /// there is at least one.
    fn make(&self, count: usize, taken: &HashSet<Input>, random: &mut Random, bench: Bench<'_>) -> Result<MadeGroup>;
}

/// What a group is made with.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    /// Only a mined group needs one.
    pub examiner: Option<&'a dyn Examiner>,
    pub progress: OnProgress<'a>,
    pub cancelled: Cancelled<'a>,
}

impl<'a> Bench<'a> {
    pub fn examiner(&self) -> Result<&'a dyn Examiner> {
        self.examiner.ok_or_else(|| Error::judge("mining was given no checker"))
    }
}

#[derive(Default)]
pub struct MadeGroup {
    pub cases: Vec<MadeCase>,
    /// For the setter, if they are weaker than was asked for.
    pub doubt: Option<String>,
    /// By name, each mutant and wrong submission that was tried.
    pub quarry: BTreeMap<Quarry, Fate>,
}

pub struct MadeCase {
    pub input: Input,
    pub why: String,
    /// The same in a few words, to follow its number in its name.
    pub label: Option<String>,
    /// Families of mutants, and wrong submissions.
    pub catches: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quarry {
    Mutant(usize),
    Submission(String),
}

/// The best comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// No input that was tried catches it.
    Survived,
    /// Some input catches it, for which the group had no room.
    LeftOut,
    /// A submission went over a limit, or a mutant could be tried on only a few inputs.
    TooSlow,
    Caught,
}

impl Source {
    pub fn kind(&self) -> SourceKind {
        match self {
            Self::Samples(_) => SourceKind::Samples,
            Self::Listed(_) => SourceKind::Listed,
            Self::Random { .. } => SourceKind::Random,
            Self::Mined { .. } => SourceKind::Mined,
            Self::Files(_) => SourceKind::Files,
            Self::Made { maker, .. } => maker.kind(),
        }
    }

    /// The inputs that the configuration itself spells out.
    pub fn listed(&self) -> &[Input] {
        match self {
            Self::Listed(inputs) => inputs,
            _ => &[],
        }
    }
}
