//! Results that a solver remembers under too coarse a key, and so reuses where they do not hold.

use super::state::State;
use super::trial::Trial;
use super::turn::Way;
use crate::problem::cards::board::{CELLS, Cell, SUBSETS, Subset, members, row_and_column};

/// What a remembered result is filed under. A rest is the keys that the rest of the game takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cache {
    /// The pairs left, and `row_weight * row + column_weight * column`.
    RestByCursor {
        row_weight: u8,
        column_weight: u8,
    },
    RestByLastPair,
    RestByPairCount,
    RestByLabelSum,
    TripByEnds,
    TripByEndsAndPairCount,
    /// A trip and its reverse, on one board.
    TripEitherWay,
    /// The trip between a pair's cards is measured this way round alone.
    PairOneWay(Way),
}

impl Cache {
    /// The state under which the rest of the game from `state` is filed.
    pub fn key_of_rest(self, state: State, trial: &Trial) -> State {
        match self {
            Self::RestByCursor { row_weight, column_weight } => {
                let (row, column) = row_and_column(state.cursor);
                State { cursor: row_weight * row + column_weight * column, ..state }
            }
            Self::RestByLastPair => State { cursor: trial.instance.board.label_at(state.cursor), ..state },
            Self::RestByPairCount => State { left: state.pairs_left() as u8, ..state },
            Self::RestByLabelSum => {
                let label_sum = members(state.left).map(|pair| trial.pair(pair).label).sum();
                State { left: label_sum, ..state }
            }
            Self::TripByEnds | Self::TripByEndsAndPairCount | Self::TripEitherWay | Self::PairOneWay(_) => state,
        }
    }

    /// How many slots its trips need.
    pub fn trip_slots(self) -> usize {
        match self {
            Self::TripByEnds | Self::TripByEndsAndPairCount | Self::TripEitherWay => SUBSETS * CELLS * CELLS,
            _ => 0,
        }
    }

    /// Where a trip is filed, if trips are remembered.
    pub fn slot_of_trip(self, left: Subset, from: Cell, to: Cell) -> Option<usize> {
        match self {
            Self::TripByEnds => Some(trip_slot(0, from, to)),
            Self::TripByEndsAndPairCount => Some(trip_slot(left.count_ones() as u8, from, to)),
            Self::TripEitherWay => Some(trip_slot(left, from.min(to), from.max(to))),
            _ => None,
        }
    }
}

fn trip_slot(board: u8, from: Cell, to: Cell) -> usize {
    (usize::from(board) * CELLS + usize::from(from)) * CELLS + usize::from(to)
}
