//! Mines a group. It picks inputs one at a time, each for the most that is still wanted: first every
//! target, then the rare targets again and the properties that no chosen input has.

use crate::model::{Input, Random, Result};
use crate::problem::{Candidate, Miner, Needs};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::HashSet;

/// Steps of improving for a whole group, which bounds the time that mining takes.
const IMPROVING_STEPS: usize = 400_000;
/// A smaller group takes no more steps for each case than one of this size.
const SMALL_GROUP: usize = 50;
const IMPROVED_PER_CHOICE: usize = 4;
const PROPERTIES_NAMED: usize = 2;

pub struct Chosen {
    pub input: Input,
    pub why: String,
    /// Those that it catches.
    pub targets: Vec<usize>,
}

/// `count` inputs outside `taken`, aimed at the targets in `aims`.
pub fn choose(
    miner: &dyn Miner,
    count: usize,
    aims: &[usize],
    taken: &HashSet<Input>,
    random: &mut Random,
) -> Result<Vec<Chosen>> {
    let survey = miner.survey(count, aims, taken, random)?;
    let mut candidates = assess(miner, survey.sample, aims)?;
    let needs = Needs::new(miner.targets().list().len(), &candidates, &survey.properties);
    candidates.extend(assess(miner, survey.promising, aims)?);

    let mut pool = Pool { candidates: Vec::new(), seen: HashSet::new(), needs, slow_left: miner.most_slow() };
    pool.add(candidates);

    let steps = IMPROVING_STEPS / IMPROVED_PER_CHOICE / count.max(SMALL_GROUP);
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let slow_rule = pool.slow_rule();
        pool.sort(&slow_rule);
        pool.add(assess(miner, pool.improve_the_best(miner, steps, random), aims)?);
        let Some(best) = pool.take_best(&slow_rule) else { break };

        let why = reasons_for(&best, miner, &pool.needs);
        pool.needs.meet(&best);
        // Another group's input is counted as met and passed over. So it sways no other choice, and
        // changing that group leaves the rest of this one alone.
        if taken.contains(&best.input) {
            continue;
        }
        if best.profile.is_slow {
            pool.slow_left = pool.slow_left.saturating_sub(1);
        }
        chosen.push(Chosen { input: best.input, why, targets: best.targets });
    }
    Ok(chosen)
}

fn assess(miner: &dyn Miner, inputs: Vec<Input>, aims: &[usize]) -> Result<Vec<Candidate>> {
    let caught = miner.targets().caught_by(&inputs, aims)?;
    let assessed = inputs.into_par_iter().zip(caught);
    Ok(assessed.map(|(input, targets)| Candidate { profile: miner.profile(&input), input, targets }).collect())
}

/// What was most wanted of the candidate.
fn reasons_for(candidate: &Candidate, miner: &dyn Miner, needs: &Needs) -> String {
    let mut reasons = Vec::new();
    if let Some(&target) = candidate.targets.iter().min_by_key(|&&target| Reverse(needs.of_target(target))) {
        reasons.push(format!("catches {}", miner.targets().list()[target].name));
    }

    let mut properties = candidate.profile.properties.clone();
    properties.sort_by_key(|&property| Reverse(needs.of_property(property)));
    reasons.extend(properties.into_iter().take(PROPERTIES_NAMED).map(|property| miner.describe_property(property)));
    reasons.join("; ")
}

/// Which slow candidates may be chosen next. The few places go first to the targets that need them.
enum SlowRule {
    NoneLeft,
    /// For each target, whether it is uncaught and only a slow candidate catches it.
    OnlyThoseCatching(Vec<bool>),
    Any,
}

impl SlowRule {
    fn admits(&self, candidate: &Candidate) -> bool {
        match self {
            _ if !candidate.profile.is_slow => true,
            Self::NoneLeft => false,
            Self::OnlyThoseCatching(wanted) => catches_any(candidate, wanted),
            Self::Any => true,
        }
    }
}

fn catches_any(candidate: &Candidate, wanted: &[bool]) -> bool {
    candidate.targets.iter().any(|&target| wanted[target])
}

struct Pool {
    candidates: Vec<Candidate>,
    /// Every input that is or was a candidate.
    seen: HashSet<Input>,
    needs: Needs,
    slow_left: usize,
}

impl Pool {
    fn add(&mut self, candidates: Vec<Candidate>) {
        for candidate in candidates {
            if self.seen.insert(candidate.input.clone()) {
                self.candidates.push(candidate);
            }
        }
    }

    fn slow_rule(&self) -> SlowRule {
        if self.slow_left == 0 {
            return SlowRule::NoneLeft;
        }

        let mut needs_slow = self.needs.uncaught();
        let quick = self.candidates.iter().filter(|candidate| !candidate.profile.is_slow);
        for &target in quick.flat_map(|candidate| &candidate.targets) {
            needs_slow[target] = false;
        }

        if self.candidates.iter().any(|candidate| catches_any(candidate, &needs_slow)) {
            SlowRule::OnlyThoseCatching(needs_slow)
        } else {
            SlowRule::Any
        }
    }

    fn sort(&mut self, slow_rule: &SlowRule) {
        self.candidates.sort_by_cached_key(|candidate| rank(candidate, &self.needs, slow_rule));
    }

    /// Of a sorted pool. Each has a seed of its own, so the threads' timing changes nothing.
    fn improve_the_best(&self, miner: &dyn Miner, steps: usize, random: &mut Random) -> Vec<Input> {
        let best = self.candidates.iter().take(IMPROVED_PER_CHOICE);
        let starts: Vec<(&Candidate, u64)> = best.map(|start| (start, random.random())).collect();
        starts
            .into_par_iter()
            .map(|(start, seed)| miner.improve(start, &self.needs, steps, &mut Random::seed_from_u64(seed)))
            .collect()
    }

    fn take_best(&mut self, slow_rule: &SlowRule) -> Option<Candidate> {
        let places = 0..self.candidates.len();
        let best = places.min_by_key(|&place| rank(&self.candidates[place], &self.needs, slow_rule))?;
        Some(self.candidates.remove(best))
    }
}

/// The most worth comes first, and those that may not be chosen last.
fn rank(candidate: &Candidate, needs: &Needs, slow_rule: &SlowRule) -> Reverse<Option<u64>> {
    if slow_rule.admits(candidate) { Reverse(Some(needs.of_candidate(candidate))) } else { Reverse(None) }
}
