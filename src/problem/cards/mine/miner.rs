//! Offers boards to choose a mined group from, and improves the best of them.

use super::climb::climb;
use super::necessity::properties;
use super::property::{PROPERTY_COUNT, Properties, describe, is_landmark};
use super::spares::{has_six_pairs, spares_for};
use super::targets::MiningAims;
use super::witnesses::{Target, recorded};
use crate::model::{Input, Random, Result};
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::{ASSUMES_DENSE_LABELS, Trial, aim};
use crate::problem::cards::generate::{Labels, Scope, random_group, random_instance};
use crate::problem::cards::inputs::{input_of, instance_of, instance_set};
use crate::problem::miner::{Miner, Survey};
use crate::problem::needs::{Candidate, Needs, Profile, Property};
use crate::problem::targets::Targets;
use rayon::prelude::*;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// For 1 to 6 pairs, how many random boards the rarity of faults is judged from.
const FAULT_SAMPLE: [usize; MOST_PAIRS] = [100, 300, 500, 400, 150, 50];
/// Properties are much quicker to find, so their sample is larger.
const PROPERTY_SAMPLE: [usize; MOST_PAIRS] = [8000; MOST_PAIRS];
/// For 1 to 6 pairs, what a case costs.
const COSTS: [u64; MOST_PAIRS] = [60, 70, 82, 100, 125, 150];

pub struct BoardMiner {
    pub pairs: RangeInclusive<u8>,
    pub labels: Labels,
    /// Those two, as a manifest records them.
    pub space_recipe: String,
    pub most_six_pairs: usize,
}

impl Miner for BoardMiner {
    fn recipe(&self) -> String {
        format!("{}, at most {} of the largest size", self.space_recipe, self.most_six_pairs)
    }

    fn targets(&self) -> &dyn Targets {
        &MiningAims
    }

    fn can_catch(&self, target: usize) -> bool {
        self.labels != Labels::Dense || aim(target).family != ASSUMES_DENSE_LABELS
    }

    fn most_slow(&self) -> usize {
        self.most_six_pairs
    }

    fn survey(&self, count: usize, aims: &[usize], taken: &HashSet<Input>, random: &mut Random) -> Result<Survey> {
        // A group that is full needs only boards to exchange for its own.
        if count == 0 {
            let spares = self.under_allowed_labels(spares_for(aims), random);
            let promising = spares.into_iter().filter(|board| self.allows(board)).map(input_of).collect();
            return Ok(Survey { sample: Vec::new(), promising, properties: Vec::new() });
        }

        let taken = instance_set(taken);
        let scope = Scope { pairs: self.pairs.clone(), labels: self.labels, taken: &taken };
        // This fails, with the reason, if there are too few boards.
        scope.spread(count, self.most_six_pairs)?;

        let sample = self.draw(&scope, FAULT_SAMPLE, random);
        let (properties, mut promising) = survey_properties(&self.draw(&scope, PROPERTY_SAMPLE, random));
        promising.extend(self.under_allowed_labels(witnesses_for(aims), random));

        // Enough distinct boards to fill the group, with six pairs only if it has no other size.
        let (least, most) = self.pairs.clone().into_inner();
        let filling = Scope { pairs: least..=most.min(MOST_PAIRS as u8 - 1).max(least), ..scope };
        promising.extend(random_group(count, &filling, random)?);

        Ok(Survey {
            sample: sample.into_iter().map(input_of).collect(),
            promising: promising.into_iter().filter(|board| self.allows(board)).map(input_of).collect(),
            properties,
        })
    }

    fn profile(&self, input: &Input) -> Profile {
        let instance = instance_of(input);
        Profile {
            properties: properties(&Trial::new(instance)).iter().collect(),
            cost: cost_of(&instance),
            is_slow: has_six_pairs(&instance),
        }
    }

    fn describe_property(&self, property: usize) -> String {
        describe(property)
    }

    /// Climbs toward wanted properties, without losing the faults for which `start` is most wanted.
    fn improve(&self, start: &Candidate, needs: &Needs, steps: usize, random: &mut Random) -> Input {
        let kept = needs.targets_to_keep(start);
        input_of(climb(
            instance_of(&start.input),
            steps,
            random,
            |trial| self.worth_of_change(trial, start, needs, kept.worth),
            |trial| kept.targets.iter().all(|&fault| aim(fault).solver.fails(trial)),
        ))
    }
}

impl BoardMiner {
    fn allows(&self, instance: &Instance) -> bool {
        self.pairs.contains(&instance.pair_count()) && self.labels.allow(&instance.board)
    }

    fn draw(&self, scope: &Scope<'_>, amounts: [usize; MOST_PAIRS], random: &mut Random) -> Vec<Instance> {
        let mut boards = Vec::new();
        for pairs in scope.sizes() {
            for _ in 0..amounts[usize::from(pairs) - 1] {
                boards.push(random_instance(pairs, self.labels, random));
            }
        }
        boards
    }

    fn under_allowed_labels(&self, witnesses: Vec<Instance>, random: &mut Random) -> Vec<Instance> {
        let mut boards = Vec::new();
        for witness in witnesses {
            if self.labels.allow(&witness.board) {
                boards.push(witness);
            } else if self.labels.ways(witness.pair_count()) > 0 {
                let mut labels = self.labels.draw(witness.pair_count(), random);
                labels.sort_unstable();
                boards.push(witness.relabelled(&labels));
            }
        }
        boards
    }

    /// `None` for a board that `start` may not become.
    fn worth_of_change(&self, trial: &Trial, start: &Candidate, needs: &Needs, worth_of_faults: u64) -> Option<u64> {
        let became_slow = has_six_pairs(&trial.instance) && !start.profile.is_slow;
        if became_slow || !self.allows(&trial.instance) {
            return None;
        }
        Some(needs.worth(worth_of_faults, properties(trial).iter(), cost_of(&trial.instance)))
    }
}

/// The witnesses of the properties, and of the faults aimed at.
fn witnesses_for(aims: &[usize]) -> Vec<Instance> {
    let wanted = recorded().boards().filter(|(target, _)| match target {
        Target::Fault(fault) => aims.contains(fault),
        Target::Property(_) => true,
        Target::Spare(_) => false,
    });
    wanted.map(|(_, board)| board).collect()
}

/// How common each property is in the sample, and the boards that were the first to show one.
fn survey_properties(sample: &[Instance]) -> (Vec<Property>, Vec<Instance>) {
    let found: Vec<Properties> = sample.par_iter().map(|&board| properties(&Trial::new(board))).collect();

    let mut hits = vec![0; PROPERTY_COUNT];
    let mut first_boards = Vec::new();
    for (&board, properties) in sample.iter().zip(found) {
        if properties.iter().any(|property| hits[property] == 0) {
            first_boards.push(board);
        }
        for property in properties.iter() {
            hits[property] += 1;
        }
    }

    let surveyed = hits.into_iter().enumerate().map(|(property, hits)| Property {
        hits,
        sample_size: sample.len(),
        is_landmark: is_landmark(property),
    });
    (surveyed.collect(), first_boards)
}

fn cost_of(instance: &Instance) -> u64 {
    COSTS[usize::from(instance.pair_count()) - 1]
}
