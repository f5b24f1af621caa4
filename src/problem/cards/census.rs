//! Runs a solver on every board, against the layer-by-layer table, and counts the answers.

use super::board::{CELLS, Cell, Instance, Mask, Pairs};
use super::lanes::Row;
use super::space::BoardsOnMask;
use super::table::{Cores, Tables, by_the_rules};
use serde::Serialize;
use std::time::{Duration, Instant};

/// Above every answer.
const KEYS_BOUND: usize = 64;

/// How many instances of one size have one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub pairs: usize,
    pub keys: usize,
    pub instances: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disagreement {
    pub instance: Instance,
    pub solver: u8,
    pub table: u8,
}

#[derive(Debug, Default)]
pub struct Census {
    pub tallies: Vec<Tally>,
    pub disagreements: u64,
    pub first_disagreement: Option<Disagreement>,
}

/// The census of the boards on one mask.
struct MaskCensus {
    by_keys: [u32; KEYS_BOUND],
    disagreements: u64,
    first_disagreement: Option<Disagreement>,
}

/// `progress` hears of each batch of boards as it is done.
pub fn take(most_pairs: usize, solver: impl Fn(&Pairs) -> Row + Sync, progress: &(dyn Fn(u64) + Sync)) -> Census {
    let mut census = Census::default();
    let mut tables = Tables::new([&by_the_rules]);
    for pairs in 1..=most_pairs {
        let by_mask = tables.advance(Cores::All, |mask, [answers]| {
            progress(answers.len() as u64);
            take_on_mask(mask, answers, &solver)
        });
        census.add_layer(pairs, &by_mask);
    }
    census
}

impl Census {
    fn add_layer(&mut self, pairs: usize, by_mask: &[MaskCensus]) {
        for keys in 0..KEYS_BOUND {
            let instances = by_mask.iter().map(|part| u64::from(part.by_keys[keys])).sum();
            if instances > 0 {
                self.tallies.push(Tally { pairs, keys, instances });
            }
        }

        for part in by_mask {
            self.disagreements += part.disagreements;
            self.first_disagreement = self.first_disagreement.or(part.first_disagreement);
        }
    }
}

fn take_on_mask(mask: Mask, table: &[Row], solver: &impl Fn(&Pairs) -> Row) -> MaskCensus {
    let boards = BoardsOnMask::new(mask);
    // One histogram for each cursor, so that neighbouring increments do not wait on each other.
    let mut histograms = [[0u32; KEYS_BOUND]; CELLS];
    let mut disagreements = 0;
    let mut first_disagreement = None;

    for (number, expected) in table.iter().enumerate() {
        let given = solver(&boards.pairs(number));
        for (histogram, &keys) in histograms.iter_mut().zip(expected) {
            histogram[usize::from(keys) % KEYS_BOUND] += 1;
        }
        if given == *expected {
            continue;
        }

        for cursor in (0..CELLS).filter(|&cursor| given[cursor] != expected[cursor]) {
            disagreements += 1;
            if first_disagreement.is_none() {
                let instance = boards.instance(number, cursor as Cell);
                first_disagreement = Some(Disagreement { instance, solver: given[cursor], table: expected[cursor] });
            }
        }
    }

    let by_keys = std::array::from_fn(|keys| histograms.iter().map(|histogram| histogram[keys]).sum());
    MaskCensus { by_keys, disagreements, first_disagreement }
}

/// How long the table alone takes on one core.
pub fn time_table(most_pairs: usize) -> Duration {
    let start = Instant::now();
    let mut tables = Tables::new([&by_the_rules]);
    for _ in 0..most_pairs {
        tables.advance(Cores::One, |_, [answers]| std::hint::black_box(answers).len());
    }
    start.elapsed()
}
