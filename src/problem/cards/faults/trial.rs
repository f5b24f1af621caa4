//! An instance with what is known of it, prepared once for the many solvers that will try it.

use super::turn::{Card, Turn, Way};
use crate::problem::cards::board::{
    Cell, ENTERS_PER_PAIR, Instance, MOST_PAIRS, Mask, Pair, Pairs, SUBSETS, Subset, members,
};
use crate::problem::cards::distance::distances;
use crate::problem::cards::subsets::{BySubset, by_subset};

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
    /// Its place in the board's pairs.
    pub pair: u8,
    pub way: Way,
    pub to_first: Leg,
    pub to_second: Leg,
    pub is_optimal: bool,
}

impl Choice {
    pub fn leg_to(&self, card: Card) -> Leg {
        match card {
            Card::First => self.to_first,
            Card::Second => self.to_second,
        }
    }

    /// Its keys without the Enters.
    pub fn moves(&self) -> u8 {
        self.to_first.keys + self.to_second.keys
    }

    pub fn as_turn(&self) -> Turn {
        Turn {
            pair: self.pair,
            way: self.way,
            first: self.to_first.to,
            second: self.to_second.to,
            keys_to_first: self.to_first.keys,
            keys: self.moves() + ENTERS_PER_PAIR,
        }
    }
}

#[derive(Clone)]
pub struct Trial {
    pub instance: Instance,
    pub pairs: Pairs,
    /// The right answer.
    pub right: u8,
    masks: [Mask; SUBSETS],
    keys: BySubset,
    one_optimal_play: [[Leg; 2]; MOST_PAIRS],
}

impl Trial {
    pub fn new(instance: Instance) -> Self {
        let pairs = instance.board.pairs();
        let keys = by_subset(&pairs);
        let right = keys[usize::from(pairs.all())][usize::from(instance.cursor)];

        let mut trial =
            Self { instance, pairs, right, masks: pairs.masks(), keys, one_optimal_play: Default::default() };
        trial.find_one_optimal_play();
        trial
    }

    fn find_one_optimal_play(&mut self) {
        let mut left = self.pairs.all();
        let mut cursor = self.instance.cursor;
        for turn in 0..self.pairs.len() {
            let Some(choice) = self.choices(left, cursor).find(|choice| choice.is_optimal) else { break };
            self.one_optimal_play[turn] = [choice.to_first, choice.to_second];
            left ^= 1 << choice.pair;
            cursor = choice.to_second.to;
        }
    }

    /// The trips of one optimal play.
    pub fn optimal_legs(&self) -> &[Leg] {
        self.one_optimal_play[..self.pairs.len()].as_flattened()
    }

    pub fn pair(&self, index: u8) -> Pair {
        self.pairs[usize::from(index)]
    }

    /// The cells that those pairs occupy.
    pub fn cards_of(&self, pairs: Subset) -> Mask {
        self.masks[usize::from(pairs)]
    }

    /// Both ways round each of the pairs `left`.
    pub fn choices(&self, left: Subset, cursor: Cell) -> impl Iterator<Item = Choice> {
        members(left).flat_map(move |pair| Way::BOTH.map(|way| self.choice(left, cursor, pair, way)))
    }

    #[inline(always)]
    pub fn choice(&self, left: Subset, cursor: Cell, pair: u8, way: Way) -> Choice {
        let cards = self.cards_of(left);
        let distance = distances(cards);
        let [first, second] = way.cells(self.pair(pair));
        let to_first = Leg { cards, from: cursor, to: first, keys: distance.between(cursor, first) };
        let to_second = Leg { cards, from: first, to: second, keys: distance.between(first, second) };

        let rest = self.fewest_keys(left ^ (1 << pair), second);
        let total = to_first.keys + to_second.keys + ENTERS_PER_PAIR + rest;
        Choice { pair, way, to_first, to_second, is_optimal: total == self.fewest_keys(left, cursor) }
    }

    fn fewest_keys(&self, left: Subset, cursor: Cell) -> u8 {
        self.keys[usize::from(left)][usize::from(cursor)]
    }
}
