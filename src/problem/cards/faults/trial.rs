//! An instance with what is known of it, prepared once for the many solvers that will try it.

use crate::problem::cards::board::{Cell, Instance, MOST_PAIRS, Mask, Pairs, members};
use crate::problem::cards::distance::distances;
use crate::problem::cards::solver::{BySubset, by_subset};

/// A shortest trip to a card.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leg {
    pub cards: Mask,
    pub from: Cell,
    pub to: Cell,
    pub keys: u8,
}

/// One way to clear one pair, by the true rules.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub pair: u8,
    pub way: u8,
    pub legs: [Leg; 2],
    pub is_optimal: bool,
}

#[derive(Clone)]
pub struct Trial {
    pub instance: Instance,
    pub pairs: Pairs,
    pub masks: [Mask; 1 << MOST_PAIRS],
    pub right: u8,
    keys: BySubset,
    one_optimal_play: [[Leg; 2]; MOST_PAIRS],
}

impl Trial {
    pub fn new(instance: Instance) -> Self {
        let pairs = instance.board.pairs();
        let keys = by_subset(&pairs);
        let right = keys[usize::from(pairs.all())][usize::from(instance.cursor)];
        let mut trial =
            Self { instance, pairs, masks: pairs.masks(), right, keys, one_optimal_play: Default::default() };
        let (mut left, mut cursor) = (pairs.all(), instance.cursor);
        for step in 0..pairs.len() {
            let Some(choice) = trial.choices(left, cursor).find(|choice| choice.is_optimal) else { break };
            trial.one_optimal_play[step] = choice.legs;
            (left, cursor) = (left ^ 1 << choice.pair, choice.legs[1].to);
        }
        trial
    }

    pub fn optimal_legs(&self) -> &[Leg] {
        self.one_optimal_play[..self.pairs.len()].as_flattened()
    }

    /// Both ways round each of the pairs `left`.
    pub fn choices(&self, left: u8, cursor: Cell) -> impl Iterator<Item = Choice> + Clone {
        let cards = self.masks[usize::from(left)];
        let distance = distances(cards);
        let leg = move |from: Cell, to: Cell| Leg { cards, from, to, keys: distance.between(from, to) };
        members(left).flat_map(|pair| [(pair, 0), (pair, 1)]).map(move |(pair, way)| {
            let cells = self.pairs[usize::from(pair)].cells;
            let (first, second) = (cells[usize::from(way)], cells[usize::from(1 - way)]);
            let legs = [leg(cursor, first), leg(first, second)];
            let rest = self.keys[usize::from(left ^ 1 << pair)][usize::from(second)];
            let is_optimal =
                legs[0].keys + legs[1].keys + 2 + rest == self.keys[usize::from(left)][usize::from(cursor)];
            Choice { pair, way, legs, is_optimal }
        })
    }
}
