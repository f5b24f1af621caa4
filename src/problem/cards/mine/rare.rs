//! Finds witnesses for the properties that are too rare for mining to meet by chance.

use super::necessity::properties;
use super::property::PROPERTY_COUNT;
use super::witnesses::{Entry, Target};
use crate::model::Random;
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::Trial;
use crate::problem::cards::generate::{Labels, random_instance};
use rand::SeedableRng;
use rayon::prelude::*;

const SAMPLE_PER_SIZE: u64 = 1_000_000;
/// Each batch of so many boards has a seed of its own, so that any thread can draw it.
const BATCH: u64 = 20_000;
/// Mining's own random boards find a property that is more frequent than one in this many.
const RARE: u64 = 2000;
const KEPT_PER_SIZE: usize = 2;

/// How often some boards have one property.
#[derive(Clone, Copy, Default)]
struct Sightings {
    count: u64,
    last: Option<Instance>,
}

/// Looks among random boards and the `extremes`.
pub fn rare_properties(extremes: &[Instance]) -> Vec<Entry> {
    let mut tallies = Vec::new();
    for pairs in 1..=MOST_PAIRS as u8 {
        let batches = (0..SAMPLE_PER_SIZE / BATCH).into_par_iter();
        tallies.par_extend(batches.map(|batch| tally(random_batch(pairs, batch))));
    }
    for &board in extremes {
        tallies.push(tally([board]));
    }

    let mut entries = Vec::new();
    for property in 0..PROPERTY_COUNT {
        let hits: u64 = tallies.iter().map(|tally| tally[property].count).sum();
        if hits > 0 && hits * RARE < SAMPLE_PER_SIZE * MOST_PAIRS as u64 {
            let boards = tallies.iter().filter_map(|tally| tally[property].last).collect();
            entries.push(Entry::of_smallest(Target::Property(property), boards, KEPT_PER_SIZE));
        }
    }
    entries
}

fn random_batch(pairs: u8, batch: u64) -> impl Iterator<Item = Instance> {
    let mut random = Random::seed_from_u64((batch << u8::BITS) | u64::from(pairs));
    (0..BATCH).map(move |_| random_instance(pairs, Labels::Dense, &mut random))
}

/// The sightings of each property.
fn tally(boards: impl IntoIterator<Item = Instance>) -> Vec<Sightings> {
    let mut sightings = vec![Sightings::default(); PROPERTY_COUNT];
    for board in boards {
        for property in properties(&Trial::new(board)).iter() {
            sightings[property].count += 1;
            sightings[property].last = Some(board);
        }
    }
    sightings
}
