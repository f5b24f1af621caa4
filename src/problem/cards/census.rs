//! Runs a solver on every board, against the layer-by-layer table, and counts the answers.

use super::board::{Board, CELLS, Cell, Instance, Mask, Pairs};
use super::lanes::{Native, Row};
use super::space::boards_on;
use super::table::{Tables, by_the_rules};
use crate::model::work::cores;
use serde::Serialize;
use std::time::{Duration, Instant};

/// Above every answer.
const KEYS_BOUND: usize = 64;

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

struct MaskCount {
    by_keys: [u32; KEYS_BOUND],
    disagreements: u64,
    first_disagreement: Option<Disagreement>,
}

/// `progress` hears of each batch of boards as it is done.
pub fn take(most_pairs: usize, solver: impl Fn(&Pairs) -> Row + Sync, progress: &(dyn Fn(u64) + Sync)) -> Census {
    let mut census = Census::default();
    let mut tables = Tables::new([&by_the_rules]);
    for pairs in 1..=most_pairs {
        let counts = tables.advance::<Native, _>(cores(), |mask, [answers]| {
            progress(answers.len() as u64);
            count(mask, answers, &solver)
        });
        let tally = |keys: usize| Tally {
            pairs,
            keys,
            instances: counts.iter().map(|count| u64::from(count.by_keys[keys])).sum(),
        };
        census.tallies.extend((0..KEYS_BOUND).map(tally).filter(|tally| tally.instances > 0));
        for count in counts {
            census.disagreements += count.disagreements;
            census.first_disagreement = census.first_disagreement.or(count.first_disagreement);
        }
    }
    census
}

fn count(mask: Mask, table: &[Row], solver: &impl Fn(&Pairs) -> Row) -> MaskCount {
    let board = boards_on(mask);
    // One histogram for each cursor, so that neighbouring increments do not wait on each other.
    let mut histograms = [[0u32; KEYS_BOUND]; CELLS];
    let (mut disagreements, mut first_disagreement) = (0, None);
    for (rank, expected) in table.iter().enumerate() {
        let pairs = board(rank);
        let given = solver(&pairs);
        for (histogram, &keys) in histograms.iter_mut().zip(expected) {
            histogram[usize::from(keys) % KEYS_BOUND] += 1;
        }
        if given != *expected {
            for cursor in (0..CELLS).filter(|&cursor| given[cursor] != expected[cursor]) {
                disagreements += 1;
                first_disagreement.get_or_insert_with(|| Disagreement {
                    instance: Instance { board: Board::from_pairs(&pairs), cursor: cursor as Cell },
                    solver: given[cursor],
                    table: expected[cursor],
                });
            }
        }
    }
    let by_keys = std::array::from_fn(|keys| histograms.iter().map(|histogram| histogram[keys]).sum());
    MaskCount { by_keys, disagreements, first_disagreement }
}

/// How long the table alone takes on one core.
pub fn time_table(most_pairs: usize) -> Duration {
    let start = Instant::now();
    let mut tables = Tables::new([&by_the_rules]);
    for _ in 0..most_pairs {
        tables.advance::<Native, _>(1, |_, [answers]| std::hint::black_box(answers).len());
    }
    start.elapsed()
}
