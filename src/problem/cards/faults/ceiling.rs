//! A best total that starts too low, so that no answer is ever above it.

use crate::problem::cards::board::ENTERS_PER_PAIR;

/// The value that the best total starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ceiling {
    Keys(u8),
    Moves(u8),
    KeysPerPair(u8),
    MovesPerPair(u8),
}

impl Ceiling {
    /// The largest answer that it allows for that many pairs.
    pub fn keys(self, pairs: u8) -> u8 {
        match self {
            Self::Keys(keys) => keys,
            Self::Moves(moves) => moves + ENTERS_PER_PAIR * pairs,
            Self::KeysPerPair(keys) => keys * pairs,
            Self::MovesPerPair(moves) => (moves + ENTERS_PER_PAIR) * pairs,
        }
    }
}
