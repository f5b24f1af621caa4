//! Random boards.

use super::board::{Board, CELLS, Cell, Instance, MOST_PAIRS, Pair, Pairs};
use super::space::instance_count;
use crate::model::{Error, Random, Result};
use crate::wording::with_commas;
use rand::RngExt;
use rand::seq::SliceRandom;
use std::collections::HashSet;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// 1..k, shuffled.
    Dense,
    /// Any k of the six.
    Sparse,
    /// Never 1..k.
    Gapped,
}

impl Labels {
    pub const NAMES: [&str; 3] = ["dense", "sparse", "gapped"];

    pub fn named(name: &str) -> Self {
        match name {
            "sparse" => Self::Sparse,
            "gapped" => Self::Gapped,
            _ => Self::Dense,
        }
    }

    pub fn allow(self, board: &Board) -> bool {
        self == Self::Sparse || board.is_dense() == (self == Self::Dense)
    }

    /// The ways to label that many pairs.
    pub fn ways(self, pairs: u8) -> u64 {
        let orders_from = |labels: u64| (0..u64::from(pairs)).map(|used| labels - used).product::<u64>();
        match self {
            Self::Dense => orders_from(pairs.into()),
            Self::Sparse => orders_from(MOST_PAIRS as u64),
            Self::Gapped => Self::Sparse.ways(pairs) - Self::Dense.ways(pairs),
        }
    }

    /// Labels for that many pairs, of which there must be some `ways`.
    pub fn draw(self, pairs: u8, random: &mut Random) -> Vec<u8> {
        let mut labels: Vec<u8> = (1..=if self == Self::Dense { pairs } else { MOST_PAIRS as u8 }).collect();
        loop {
            labels.shuffle(random);
            let chosen = &labels[..usize::from(pairs)];
            if self != Self::Gapped || chosen.iter().any(|&label| label > pairs) {
                return chosen.to_vec();
            }
        }
    }
}

pub fn random_instance(pairs: u8, labels: Labels, random: &mut Random) -> Instance {
    let mut cells: [Cell; CELLS] = std::array::from_fn(|cell| cell as Cell);
    cells.shuffle(random);
    let pair = |(label, cells): (u8, &[Cell])| Pair { label, cells: [cells[0], cells[1]] };
    let pairs: Pairs = labels.draw(pairs, random).into_iter().zip(cells.chunks(2)).map(pair).collect();
    Instance { board: Board::from_pairs(&pairs), cursor: random.random_range(0..CELLS as Cell) }
}

/// The boards that a group may hold.
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    pub pairs: RangeInclusive<u8>,
    pub labels: Labels,
    /// Other groups have these.
    pub taken: &'a HashSet<Instance>,
}

impl Scope<'_> {
    pub fn allows(&self, instance: &Instance) -> bool {
        self.pairs.contains(&instance.pair_count())
            && self.labels.allow(&instance.board)
            && !self.taken.contains(instance)
    }

    /// The numbers of pairs that have any boards.
    pub fn sizes(&self) -> Vec<u8> {
        self.pairs.clone().filter(|&pairs| self.labels.ways(pairs) > 0).collect()
    }

    /// `count` sizes, taken in turn until one has no boards left.
    pub fn spread(&self, count: usize, most_six_pairs: usize) -> Result<Vec<u8>> {
        let room_for = |pairs: u8| {
            let is_rival = |other: &&Instance| other.pair_count() == pairs && self.labels.allow(&other.board);
            let free = instance_count(pairs.into()) * self.labels.ways(pairs)
                - self.taken.iter().filter(is_rival).count() as u64;
            if usize::from(pairs) == MOST_PAIRS { free.min(most_six_pairs as u64) } else { free }
        };
        let room: Vec<(u8, u64)> = self.sizes().into_iter().map(|pairs| (pairs, room_for(pairs))).collect();
        let total: u64 = room.iter().map(|&(_, free)| free).sum();
        if room.is_empty() {
            return Err(Error::input("six pairs use every label, so no such board has gapped labels"));
        }
        if count as u64 > total {
            let (count, total) = (with_commas(count as u64), with_commas(total));
            return Err(Error::input(format!(
                "{count} distinct cases were asked for, but only {total} exist with those pairs and labels; \
                 lower the count or allow more pairs"
            )));
        }
        let round = |round: u64| room.iter().filter(move |&&(_, free)| round < free).map(|&(pairs, _)| pairs);
        Ok((0..).flat_map(round).take(count).collect())
    }
}

/// Distinct boards, spread evenly over the sizes and the 16 cursors.
pub fn random_group(count: usize, scope: &Scope<'_>, random: &mut Random) -> Result<Vec<Instance>> {
    /// After that many repeats, the cursor's boards are probably used up.
    const TRIES_AT_ONE_CURSOR: usize = 200;
    let mut chosen = HashSet::with_capacity(count);
    let mut group = Vec::with_capacity(count);
    let mut cursors: [Cell; CELLS] = std::array::from_fn(|cell| cell as Cell);
    let group_seed: u64 = random.random();
    for (index, pairs) in scope.spread(count, usize::MAX)?.into_iter().enumerate() {
        if index.is_multiple_of(CELLS) {
            cursors.shuffle(random);
        }
        // A stream for each case, so that redrawing one leaves the later ones alone.
        let mut random = <Random as rand::SeedableRng>::seed_from_u64(group_seed);
        random.set_stream(index as u64);
        for tries in 0.. {
            let mut instance = random_instance(pairs, scope.labels, &mut random);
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
