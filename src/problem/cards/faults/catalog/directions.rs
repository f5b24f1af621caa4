//! The sets of directions in which a slip is made, with the names of their variants.

use super::family::PLAIN;
use crate::problem::cards::faults::movement::Directions;

type Named = &'static [(&'static str, Directions)];

/// A slip in a helper that all directions share, or in the branch for one.
pub const ALL_AND_EACH: Named = &[
    (PLAIN, Directions::ALL),
    ("up", Directions::UP),
    ("down", Directions::DOWN),
    ("left", Directions::LEFT),
    ("right", Directions::RIGHT),
];

pub const EACH_ALONE: Named = ALL_AND_EACH.split_at(1).1;

pub const EACH_AXIS: Named = &[("vertical", Directions::VERTICAL), ("horizontal", Directions::HORIZONTAL)];

/// A slip in the test against the lower bound, or against the upper.
pub const EACH_BOUND: Named = &[
    ("up-and-left", Directions::UP.and(Directions::LEFT)),
    ("down-and-right", Directions::DOWN.and(Directions::RIGHT)),
];
