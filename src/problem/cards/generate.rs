//! Random boards.

use super::board::{Board, CELLS, Cell, EMPTY, Instance, MOST_PAIRS};
use super::space::instance_count;
use crate::model::{Error, Random, Result};
use crate::wording::with_commas;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// Which labels a board of k pairs has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Labels {
    /// 1..k, shuffled.
    Dense,
    /// Any k of the six.
    Sparse,
    /// Never 1..k.
    Gapped,
}

impl Labels {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::Sparse => "sparse",
            Self::Gapped => "gapped",
        }
    }

    pub fn allow(self, board: &Board) -> bool {
        match self {
            Self::Dense => board.is_dense(),
            Self::Sparse => true,
            Self::Gapped => !board.is_dense(),
        }
    }

    /// The ways to label that many pairs.
    pub fn ways(self, pairs: u8) -> u64 {
        match self {
            Self::Dense => arrangements(pairs, pairs),
            Self::Sparse => arrangements(pairs, MOST_PAIRS as u8),
            Self::Gapped => Self::Sparse.ways(pairs) - Self::Dense.ways(pairs),
        }
    }

    /// Labels for that many pairs, of which there must be some `ways`.
    pub fn draw(self, pairs: u8, random: &mut Random) -> Vec<u8> {
        let highest = if self == Self::Dense { pairs } else { MOST_PAIRS as u8 };
        let mut labels: Vec<u8> = (1..=highest).collect();
        loop {
            labels.shuffle(random);
            let chosen = &labels[..usize::from(pairs)];
            let has_gap = chosen.iter().any(|&label| label > pairs);
            if has_gap || self != Self::Gapped {
                return chosen.to_vec();
            }
        }
    }
}

/// The ways to give each of the pairs a different one of the labels.
fn arrangements(pairs: u8, labels: u8) -> u64 {
    (0..pairs).map(|used| u64::from(labels - used)).product()
}

fn every_cell() -> [Cell; CELLS] {
    std::array::from_fn(|cell| cell as Cell)
}

pub fn random_instance(pairs: u8, labels: Labels, random: &mut Random) -> Instance {
    let mut cells = every_cell();
    cells.shuffle(random);

    let mut board = Board { cells: [EMPTY; CELLS] };
    for (label, &two_cells) in labels.draw(pairs, random).into_iter().zip(cells.as_chunks().0) {
        board.fill(two_cells, label);
    }

    Instance { board, cursor: random.random_range(0..CELLS as Cell) }
}

/// The boards that a group may hold.
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    pub pairs: RangeInclusive<u8>,
    pub labels: Labels,
    /// Other groups have these.
    pub taken: &'a HashSet<Instance>,
}

/// How many instances of one size a group may still take.
struct Room {
    pairs: u8,
    free: u64,
}

impl Scope<'_> {
    /// The numbers of pairs that have any boards.
    pub fn sizes(&self) -> Vec<u8> {
        self.pairs.clone().filter(|&pairs| self.labels.ways(pairs) > 0).collect()
    }

    /// `count` sizes, taken in turn until one has no boards left.
    pub fn spread(&self, count: usize, most_six_pairs: usize) -> Result<Vec<u8>> {
        let rooms: Vec<Room> = self.sizes().into_iter().map(|pairs| self.room(pairs, most_six_pairs)).collect();
        if rooms.is_empty() {
            return Err(Error::input("six pairs use every label, so no such board has gapped labels"));
        }

        let total: u64 = rooms.iter().map(|room| room.free).sum();
        if count as u64 > total {
            return Err(Error::input(format!(
                "{} distinct cases were asked for, but only {} exist with those pairs and labels; \
                 lower the count or allow more pairs",
                with_commas(count as u64),
                with_commas(total)
            )));
        }

        let mut sizes = Vec::new();
        let mut round = 0;
        while sizes.len() < count {
            sizes.extend(rooms.iter().filter(|room| round < room.free).map(|room| room.pairs));
            round += 1;
        }
        sizes.truncate(count);
        Ok(sizes)
    }

    fn room(&self, pairs: u8, most_six_pairs: usize) -> Room {
        let all = instance_count(pairs.into()) * self.labels.ways(pairs);
        let taken = self.taken.iter().filter(|other| other.pair_count() == pairs && self.labels.allow(&other.board));

        let mut free = all - taken.count() as u64;
        if usize::from(pairs) == MOST_PAIRS {
            free = free.min(most_six_pairs as u64);
        }
        Room { pairs, free }
    }
}

/// Distinct boards, spread evenly over the sizes and the 16 cursors.
pub fn random_group(count: usize, scope: &Scope<'_>, random: &mut Random) -> Result<Vec<Instance>> {
    /// After that many repeats, the cursor's boards are probably used up.
    const TRIES_AT_ONE_CURSOR: usize = 200;

    let group_seed: u64 = random.random();
    let sizes = scope.spread(count, usize::MAX)?;

    let mut chosen = HashSet::with_capacity(count);
    let mut group = Vec::with_capacity(count);
    let mut cursors = every_cell();
    for (index, pairs) in sizes.into_iter().enumerate() {
        if index.is_multiple_of(CELLS) {
            cursors.shuffle(random);
        }

        // A stream for each case, so that redrawing one leaves the later ones alone.
        let mut stream = Random::seed_from_u64(group_seed);
        stream.set_stream(index as u64);

        for tries in 0.. {
            let mut instance = random_instance(pairs, scope.labels, &mut stream);
            if tries < TRIES_AT_ONE_CURSOR {
                instance.cursor = cursors[index % CELLS];
            }
            if !scope.taken.contains(&instance) && chosen.insert(instance) {
                group.push(instance);
                break;
            }
        }
    }
    Ok(group)
}
