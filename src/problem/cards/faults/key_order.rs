//! The orders in which a search may try the eight keys.

use crate::problem::cards::rules::{Direction, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyOrder {
    /// One loop over the directions, which tries the arrow and then Ctrl.
    OneLoop([Direction; 4]),
    OneLoopCtrlFirst([Direction; 4]),
    /// A loop for the arrows, and then one for Ctrl.
    TwoLoops([Direction; 4]),
    TwoLoopsCtrlFirst([Direction; 4]),
}

impl KeyOrder {
    /// Each kind of loop, with each order of the directions.
    pub fn all() -> Vec<Self> {
        let loops = [Self::OneLoop, Self::OneLoopCtrlFirst, Self::TwoLoops, Self::TwoLoopsCtrlFirst];
        let orders = orders_of_directions();
        loops.into_iter().flat_map(|kind| orders.iter().copied().map(kind)).collect()
    }

    pub fn key(self, place: usize) -> Move {
        match self {
            Self::OneLoop(directions) => Move { direction: directions[place / 2], ctrl: place % 2 == 1 },
            Self::TwoLoops(directions) => {
                Move { direction: directions[place % directions.len()], ctrl: place >= directions.len() }
            }
            Self::OneLoopCtrlFirst(directions) => other_kind(Self::OneLoop(directions).key(place)),
            Self::TwoLoopsCtrlFirst(directions) => other_kind(Self::TwoLoops(directions).key(place)),
        }
    }

    /// Whether a round of a loop over the directions starts at that place.
    pub fn starts_a_round(self, place: usize) -> bool {
        match self {
            Self::OneLoop(_) | Self::OneLoopCtrlFirst(_) => place.is_multiple_of(2),
            Self::TwoLoops(_) | Self::TwoLoopsCtrlFirst(_) => true,
        }
    }
}

fn other_kind(key: Move) -> Move {
    Move { ctrl: !key.ctrl, ..key }
}

fn orders_of_directions() -> Vec<[Direction; 4]> {
    let mut orders = vec![Direction::ALL];
    for place in 1..Direction::ALL.len() {
        for order in orders.clone() {
            for earlier in 0..place {
                let mut swapped = order;
                swapped.swap(earlier, place);
                orders.push(swapped);
            }
        }
    }
    orders
}
