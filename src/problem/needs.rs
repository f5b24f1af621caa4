//! What a group that is being mined still lacks, and so what a candidate is worth to it.
//!
//! Stored suites were chosen with these weights: changing one changes every mined group.

use crate::model::Input;
use std::cmp::Reverse;

/// What it is worth to catch a target for the first time, the second time, and so on.
const TARGET_WEIGHTS: &[u64] = &[16_000, 256, 128, 16, 4, 1];
const LANDMARK_WEIGHTS: &[u64] = &[256, 16, 1];
const PROPERTY_WEIGHTS: &[u64] = &[64, 20, 6, 2, 1];
/// Keeps the division by a cost from rounding small differences away.
const WORTH_SCALE: u64 = 1000;
/// While an input is improved its targets count for no more, so that its properties and cost still matter.
const MOST_WORTH_OF_KEPT_TARGETS: u64 = 40_000;

/// Something that an input demands of every solution, and that needs no model of a fault.
#[derive(Clone, Copy)]
pub struct Property {
    /// Of `sample_size` random inputs, how many have it.
    pub hits: usize,
    pub sample_size: usize,
    /// One of the whole input, such as having the largest answer, which every suite should show.
    pub is_landmark: bool,
}

/// What is known of an input without trying any target on it.
pub struct Profile {
    /// Ascending.
    pub properties: Vec<usize>,
    /// Relative to other inputs, and never 0. Small ones are quicker to judge and easier to understand.
    pub cost: u64,
    pub is_slow: bool,
}

pub struct Candidate {
    pub input: Input,
    /// Those that it catches, ascending.
    pub targets: Vec<usize>,
    pub profile: Profile,
}

/// The targets that an input must go on catching while it is improved.
pub struct KeptTargets {
    /// The rarest first, since a change is likeliest to lose those.
    pub targets: Vec<usize>,
    pub worth: u64,
}

#[derive(Clone, Copy)]
struct Need {
    rarity: u64,
    weights: &'static [u64],
    times_met: usize,
}

impl Need {
    fn new(hits: usize, sample_size: usize, weights: &'static [u64]) -> Self {
        // Half a hit is added, so that what was never seen is rare and not infinitely so.
        let one_in = 2 * sample_size / (2 * hits + 1);
        let bits = u64::from((one_in + 1).ilog2());
        Self { rarity: bits * bits + 1, weights, times_met: 0 }
    }

    fn of_property(property: &Property) -> Self {
        let weights = if property.is_landmark { LANDMARK_WEIGHTS } else { PROPERTY_WEIGHTS };
        Self::new(property.hits, property.sample_size, weights)
    }

    fn worth(&self) -> u64 {
        self.rarity * self.weights.get(self.times_met).unwrap_or(&0)
    }
}

pub struct Needs {
    targets: Vec<Need>,
    properties: Vec<Need>,
}

impl Needs {
    /// `sample` is random, and shows how rarely each of the `target_count` targets is caught.
    pub fn new(target_count: usize, sample: &[Candidate], properties: &[Property]) -> Self {
        let mut hits = vec![0; target_count];
        for &target in sample.iter().flat_map(|candidate| &candidate.targets) {
            hits[target] += 1;
        }
        Self {
            targets: hits.into_iter().map(|hits| Need::new(hits, sample.len(), TARGET_WEIGHTS)).collect(),
            properties: properties.iter().map(Need::of_property).collect(),
        }
    }

    /// For each target, whether no chosen input catches it yet.
    pub fn uncaught(&self) -> Vec<bool> {
        self.targets.iter().map(|need| need.times_met == 0).collect()
    }

    pub fn of_target(&self, target: usize) -> u64 {
        self.targets[target].worth()
    }

    pub fn of_property(&self, property: usize) -> u64 {
        self.properties[property].worth()
    }

    pub fn of_candidate(&self, candidate: &Candidate) -> u64 {
        let Profile { properties, cost, .. } = &candidate.profile;
        self.worth(self.of_targets(&candidate.targets), properties.iter().copied(), *cost)
    }

    /// What an input is worth for its cost.
    pub fn worth(&self, worth_of_targets: u64, properties: impl Iterator<Item = usize>, cost: u64) -> u64 {
        let worth_of_properties: u64 = properties.map(|property| self.of_property(property)).sum();
        (worth_of_targets + worth_of_properties) * WORTH_SCALE / cost
    }

    fn of_targets(&self, targets: &[usize]) -> u64 {
        targets.iter().map(|&target| self.of_target(target)).sum()
    }

    /// Those of its targets that make up a real part of the candidate's worth.
    pub fn targets_to_keep(&self, candidate: &Candidate) -> KeptTargets {
        let best = candidate.targets.iter().map(|&target| self.of_target(target)).max().unwrap_or(0);
        let negligible = (best / 8).max(self.of_candidate(candidate) / 200);

        let mut targets = candidate.targets.clone();
        targets.retain(|&target| self.of_target(target) > negligible);
        targets.sort_by_key(|&target| Reverse(self.targets[target].rarity));

        KeptTargets { worth: self.of_targets(&targets).min(MOST_WORTH_OF_KEPT_TARGETS), targets }
    }

    /// Counts the candidate as chosen.
    pub fn meet(&mut self, candidate: &Candidate) {
        for &target in &candidate.targets {
            self.targets[target].times_met += 1;
        }
        for &property in &candidate.profile.properties {
            self.properties[property].times_met += 1;
        }
    }
}
