//! Clearing one pair: a trip to one of its cards, and from there to the other.

use crate::problem::cards::board::{Cell, Mask, Pair};
use crate::problem::cards::lanes::UNREACHABLE;

/// The way round a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Way {
    /// Its cards are taken in reading order.
    #[default]
    Forwards,
    Backwards,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Forwards, Self::Backwards];

    pub fn opposite(self) -> Self {
        match self {
            Self::Forwards => Self::Backwards,
            Self::Backwards => Self::Forwards,
        }
    }

    /// The pair's cells, in the order in which they are taken.
    pub fn cells(self, pair: Pair) -> [Cell; 2] {
        let [earlier, later] = pair.cells;
        match self {
            Self::Forwards => [earlier, later],
            Self::Backwards => [later, earlier],
        }
    }
}

/// One of a pair's cards, by when it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    First,
    Second,
}

/// One way to clear one pair, at the cost that a solver believes it to have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    /// Its place in the board's pairs.
    pub pair: u8,
    pub way: Way,
    pub first: Cell,
    pub second: Cell,
    pub keys_to_first: u8,
    /// Both trips and both Enters.
    pub keys: u8,
}

/// The turns that clear one pair, in the order of `Way::BOTH`.
pub type BothWays = [Turn; 2];

impl Turn {
    pub fn cell_of(&self, card: Card) -> Cell {
        match card {
            Card::First => self.first,
            Card::Second => self.second,
        }
    }

    pub fn mask(&self) -> Mask {
        (1 << self.first) | (1 << self.second)
    }

    pub fn rule_out(&mut self) {
        self.keys = UNREACHABLE;
    }

    pub fn is_ruled_out(&self) -> bool {
        self.keys == UNREACHABLE
    }
}
