//! What a problem supplies so that `suite` can choose the few inputs that catch the most.

use super::needs::{Candidate, Needs, Profile, Property};
use super::targets::Targets;
use crate::model::{Input, Random, Result};
use std::collections::HashSet;

/// The inputs that choosing starts from.
pub struct Survey {
    /// Drawn at random, so that they show how rarely each target is caught.
    pub sample: Vec<Input>,
    /// Others that are worth a look.
    pub promising: Vec<Input>,
    /// Every property that a `Profile` can name, by its number.
    pub properties: Vec<Property>,
}

pub trait Miner: Send + Sync {
    /// Names what was asked for. Manifests record it, to tell when the configuration has moved on.
    fn recipe(&self) -> String;

    fn targets(&self) -> &dyn Targets;

    /// False for a target that no input of this group could catch.
    fn can_catch(&self, target: usize) -> bool;

    /// How many of the chosen inputs may be slow to judge.
    fn most_slow(&self) -> usize;

    /// It must offer at least `count` inputs outside `taken`, and owe nothing to targets outside `aims`.
    fn survey(&self, count: usize, aims: &[usize], taken: &HashSet<Input>, random: &mut Random) -> Result<Survey>;

    fn profile(&self, input: &Input) -> Profile;

    /// Completes "this case …".
    fn describe_property(&self, property: usize) -> String;

    /// An input worth at least as much as `start`, found in about `steps` small changes.
    fn improve(&self, start: &Candidate, needs: &Needs, steps: usize, random: &mut Random) -> Input;
}
