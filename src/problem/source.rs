//! A configured group, once the problem has read it.

use super::input_space::InputSpace;
use super::miner::Miner;
use crate::config::SourceKind;
use crate::model::{Group, Input};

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
}

impl Source {
    pub fn kind(&self) -> SourceKind {
        match self {
            Self::Samples(_) => SourceKind::Samples,
            Self::Listed(_) => SourceKind::Listed,
            Self::Random { .. } => SourceKind::Random,
            Self::Mined { .. } => SourceKind::Mined,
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
