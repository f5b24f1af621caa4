//! Picks boards one at a time, each for the most that is still wanted: first every fault, then the
//! rare faults again and the properties that no chosen board has.

use super::climb::climb;
use super::necessity::properties;
use super::property::{PROPERTY_COUNT, Properties, describe, is_landmark};
use super::witnesses::{Target, recorded};
use crate::model::work::map_in_parallel;
use crate::model::{Random, Result};
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::{Fault, Trial, library};
use crate::problem::cards::generate::{Scope, random_group, random_instance};
use rand::{RngExt, SeedableRng};
use std::cmp::Reverse;
use std::collections::HashSet;

/// Random boards of each size from which rarity is judged, and which join the candidates.
const SAMPLE_PER_SIZE: [usize; MOST_PAIRS] = [100, 300, 500, 400, 150, 50];
/// Further ones, for the properties alone.
const PROPERTY_SAMPLE_PER_SIZE: usize = 8000;
/// Steps of climbing for a whole group, which bounds the time that mining takes.
const CLIMBING_STEPS: usize = 400_000;
const CLIMBS_PER_CASE: usize = 4;
/// What a case costs, by its pairs: small boards are quicker to judge and easier to understand.
const COSTS: [u64; MOST_PAIRS + 1] = [0, 60, 70, 82, 100, 125, 150];

pub struct Mined {
    pub instance: Instance,
    pub why: String,
    pub catches: Vec<&'static Fault>,
}

struct Candidate {
    instance: Instance,
    faults: Vec<usize>,
    properties: Properties,
}

impl Candidate {
    fn new(instance: Instance, faults: &[usize]) -> Self {
        let trial = Trial::new(instance);
        let faults = faults.iter().copied().filter(|&fault| library()[fault].solver.fails(&trial)).collect();
        Self { instance, faults, properties: properties(&trial) }
    }

    fn is_full(&self) -> bool {
        usize::from(self.instance.pair_count()) == MOST_PAIRS
    }
}

/// How rare a target is, and how many chosen boards have it.
#[derive(Clone, Copy)]
struct Need {
    rarity: u64,
    met: u32,
}

impl Need {
    fn new(hits: usize, sample: usize) -> Self {
        let bits = u64::from((2 * sample / (2 * hits + 1) + 1).ilog2());
        Self { rarity: bits * bits + 1, met: 0 }
    }

    fn worth(self, first_times: &[u64]) -> u64 {
        self.rarity * first_times.get(self.met as usize).unwrap_or(&0)
    }
}

struct Needs {
    faults: Vec<Need>,
    properties: Vec<Need>,
}

impl Needs {
    fn of_fault(&self, fault: usize) -> u64 {
        self.faults[fault].worth(&[16_000, 256, 128, 16, 4, 1])
    }

    fn of_property(&self, property: usize) -> u64 {
        self.properties[property].worth(if is_landmark(property) { &[256, 16, 1] } else { &[64, 20, 6, 2, 1] })
    }

    fn worth(&self, instance: &Instance, of_faults: u64, properties: &Properties) -> u64 {
        let of_properties: u64 = properties.iter().map(|property| self.of_property(property)).sum();
        (of_faults + of_properties) * 1000 / COSTS[usize::from(instance.pair_count())]
    }

    fn of_candidate(&self, candidate: &Candidate) -> u64 {
        let of_faults = candidate.faults.iter().map(|&fault| self.of_fault(fault)).sum();
        self.worth(&candidate.instance, of_faults, &candidate.properties)
    }

    /// Counts the candidate in, and says what was most wanted of it.
    fn meet(&mut self, candidate: &Candidate) -> Mined {
        let mut faults = candidate.faults.clone();
        faults.sort_by_key(|&fault| Reverse(self.of_fault(fault)));
        let mut properties: Vec<usize> = candidate.properties.iter().collect();
        properties.sort_by_key(|&property| Reverse(self.of_property(property)));
        let caught = faults.first().map(|&fault| format!("catches {}", library()[fault].name));
        let reasons: Vec<String> =
            caught.into_iter().chain(properties.iter().take(2).map(|&property| describe(property))).collect();
        faults.iter().for_each(|&fault| self.faults[fault].met += 1);
        properties.iter().for_each(|&property| self.properties[property].met += 1);
        let catches = candidate.faults.iter().map(|&fault| &library()[fault]).collect();
        Mined { instance: candidate.instance, why: reasons.join("; "), catches }
    }
}

/// `count` boards within `scope`, aimed at the faults for which `aims_at` holds.
pub fn mine(
    count: usize,
    most_full: usize,
    scope: &Scope<'_>,
    aims_at: impl Fn(&Fault) -> bool,
    random: &mut Random,
) -> Result<Vec<Mined>> {
    scope.spread(count, most_full)?;
    let faults: Vec<usize> = (0..library().len()).filter(|&fault| aims_at(&library()[fault])).collect();
    // Other groups' boards sway no choice, so that changing those groups leaves this one alone.
    let (taken, scope) = (scope.taken, &Scope { taken: &HashSet::new(), ..scope.clone() });
    let (mut pool, mut needs) = candidates(count, scope, taken, &faults, random)?;
    let mut chosen: Vec<Mined> = Vec::new();
    let mut known: HashSet<Instance> = pool.iter().map(|candidate| candidate.instance).collect();
    let mut full_left = most_full;
    while chosen.len() < count {
        // The few full boards go first to the faults that no smaller board catches.
        let mut needs_full: Vec<bool> = needs.faults.iter().map(|need| need.met == 0).collect();
        pool.iter()
            .filter(|candidate| !candidate.is_full())
            .flat_map(|candidate| &candidate.faults)
            .for_each(|&fault| needs_full[fault] = false);
        let earns_place = |candidate: &Candidate| candidate.faults.iter().any(|&fault| needs_full[fault]);
        let is_reserved = pool.iter().any(earns_place);
        let rank = |candidate: &Candidate| {
            let is_eligible = !candidate.is_full() || full_left > 0 && (!is_reserved || earns_place(candidate));
            Reverse(is_eligible.then(|| needs.of_candidate(candidate)))
        };
        pool.sort_by_cached_key(rank);
        let starts: Vec<(&Candidate, u64)> =
            pool.iter().take(CLIMBS_PER_CASE).map(|start| (start, random.random())).collect();
        let improved = map_in_parallel(&starts, |&(start, seed)| {
            let steps = CLIMBING_STEPS / CLIMBS_PER_CASE / count.max(50);
            Candidate::new(improve(start, steps, seed, scope, &needs), &faults)
        });
        pool.extend(improved.into_iter().filter(|candidate| known.insert(candidate.instance)));
        let Some(best) = (0..pool.len()).min_by_key(|&index| rank(&pool[index])) else { break };
        let best = pool.remove(best);
        let mined = needs.meet(&best);
        if !taken.contains(&best.instance) {
            full_left = full_left.saturating_sub(usize::from(best.is_full()));
            chosen.push(mined);
        }
    }
    Ok(chosen)
}

/// Climbs toward wanted properties, without losing the faults for which `start` is most wanted.
fn improve(start: &Candidate, steps: usize, seed: u64, scope: &Scope<'_>, needs: &Needs) -> Instance {
    let most = start.faults.iter().map(|&fault| needs.of_fault(fault)).max().unwrap_or(0);
    let floor = (most / 8).max(needs.of_candidate(start) / 200);
    let mut kept: Vec<usize> = start.faults.iter().copied().filter(|&fault| needs.of_fault(fault) > floor).collect();
    kept.sort_by_key(|&fault| Reverse(needs.faults[fault].rarity));
    // Capped, so that a board's properties still count against its size.
    let of_faults = kept.iter().map(|&fault| needs.of_fault(fault)).sum::<u64>().min(40_000);
    let worth = |trial: &Trial| {
        let is_allowed = scope.allows(&trial.instance) && (trial.pairs.len() < MOST_PAIRS || start.is_full());
        is_allowed.then(|| needs.worth(&trial.instance, of_faults, &properties(trial)))
    };
    let keeps = |trial: &Trial| kept.iter().all(|&fault| library()[fault].solver.fails(trial));
    climb(start.instance, steps, &mut Random::seed_from_u64(seed), worth, keeps)
}

fn candidates(
    count: usize,
    scope: &Scope<'_>,
    taken: &HashSet<Instance>,
    faults: &[usize],
    random: &mut Random,
) -> Result<(Vec<Candidate>, Needs)> {
    let mut draw = |amount: &dyn Fn(u8) -> usize| -> Vec<Instance> {
        let sizes = scope.sizes().into_iter().flat_map(|pairs| std::iter::repeat_n(pairs, amount(pairs)));
        sizes.map(|pairs| random_instance(pairs, scope.labels, random)).collect()
    };
    let mut boards = draw(&|pairs| SAMPLE_PER_SIZE[usize::from(pairs) - 1]);
    let sampled = boards.len();
    let property_sample = draw(&|_| PROPERTY_SAMPLE_PER_SIZE);
    let mut hits = vec![0; PROPERTY_COUNT];
    for (&board, properties) in
        property_sample.iter().zip(map_in_parallel(&property_sample, |&board| properties(&Trial::new(board))))
    {
        properties.iter().for_each(|property| hits[property] += 1);
        if properties.iter().any(|property| hits[property] == 1) {
            boards.push(board);
        }
    }
    let is_aimed_at = |target: Target| !matches!(target, Target::Fault(fault) if !faults.contains(&fault));
    for (_, witness) in recorded().boards().filter(|&(target, _)| is_aimed_at(target)) {
        let pairs = witness.pair_count();
        if scope.labels.allow(&witness.board) {
            boards.push(witness);
        } else if scope.labels.ways(pairs) > 0 {
            let mut labels = scope.labels.draw(pairs, random);
            labels.sort_unstable();
            boards.push(witness.relabelled(&labels));
        }
    }
    // Enough distinct boards to fill the group, however narrow its scope.
    let (least, most) = scope.pairs.clone().into_inner();
    let filling = Scope { pairs: least..=most.min(MOST_PAIRS as u8 - 1).max(least), taken, ..*scope };
    boards.extend(random_group(count, &filling, random)?);
    let mut pool = map_in_parallel(&boards, |&board| Candidate::new(board, faults));
    let mut caught = vec![0; library().len()];
    pool[..sampled].iter().flat_map(|candidate| &candidate.faults).for_each(|&fault| caught[fault] += 1);
    let mut distinct = HashSet::new();
    pool.retain(|candidate| scope.allows(&candidate.instance) && distinct.insert(candidate.instance));
    let needs = Needs {
        faults: caught.into_iter().map(|hits| Need::new(hits, sampled)).collect(),
        properties: hits.into_iter().map(|hits| Need::new(hits, property_sample.len())).collect(),
    };
    Ok((pool, needs))
}
