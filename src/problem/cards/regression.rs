//! Checks of a solver against everything that does not depend on it. Each returns its failures.

use super::SAMPLES;
use super::board::{Instance, MOST_PAIRS, SYMMETRIES};
use super::generate::{Labels, random_instance};
use super::rules::optimal_keys;
use super::space::{instance_count, nth_instance};
use crate::model::Random;
use crate::model::work::map_in_parallel;
use rand::SeedableRng;

pub type Solver<'a> = &'a (dyn Fn(&Instance) -> u8 + Sync);

pub fn against_samples(solver: Solver<'_>) -> Vec<String> {
    let failure = |(sample, official): &(Instance, u8)| {
        let given = solver(sample);
        (given != *official).then(|| format!("{sample}: the reference gives {given}, the statement {official}"))
    };
    SAMPLES.iter().filter_map(failure).collect()
}

/// Every instance of one and two pairs.
pub fn small_instances() -> Vec<Instance> {
    (1..=2).flat_map(|pairs| (0..instance_count(pairs)).map(move |number| nth_instance(pairs, number))).collect()
}

/// Seeded instances of three to six pairs, with any labels.
pub fn larger_instances(seed: u64, count: usize) -> Vec<Instance> {
    let mut random = Random::seed_from_u64(seed);
    (3..=MOST_PAIRS as u8)
        .cycle()
        .take(count)
        .map(|pairs| random_instance(pairs, Labels::Sparse, &mut random))
        .collect()
}

pub fn against_second_solver(solver: Solver<'_>, instances: &[Instance]) -> Vec<String> {
    let failure = |instance: &Instance| {
        let (given, second) = (solver(instance), optimal_keys(instance).len());
        (usize::from(given) != second)
            .then(|| format!("{instance}: the reference gives {given}, the second solver {second}"))
    };
    map_in_parallel(instances, failure).into_iter().flatten().collect()
}

pub fn under_symmetries(solver: Solver<'_>, instances: &[Instance]) -> Vec<String> {
    let failure = |instance: &Instance| {
        let renamed = [[6, 5, 4, 3, 2, 1], [3, 1, 5, 2, 6, 4]].map(|labels| instance.relabelled(&labels));
        let mut images = (1..SYMMETRIES).map(|symmetry| instance.turned(symmetry)).chain(renamed);
        let given = solver(instance);
        let image = images.find(|image| solver(image) != given)?;
        Some(format!("{instance}: the reference gives {given}, but {} for its image {image}", solver(&image)))
    };
    map_in_parallel(instances, failure).into_iter().flatten().collect()
}
