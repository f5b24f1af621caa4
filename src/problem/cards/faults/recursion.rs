//! A recursive search for a route, which never unmarks a cell that it has visited.

use super::key_order::KeyOrder;
use super::trip::Trip;
use crate::problem::cards::board::{Cell, Mask, holds};
use crate::problem::cards::lanes::UNREACHABLE;
use crate::problem::cards::rules::Move;

/// Which of its arrivals at the target it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    First,
    Best,
    /// The best, and it enters no cell from which that cannot be beaten.
    BestWithPruning,
}

pub fn keys(trip: Trip<'_>, arrival: Arrival, order: KeyOrder) -> u8 {
    let mut search = Search { trip, arrival, order, visited: 0, best: UNREACHABLE };
    search.visit(trip.from, 0);
    search.best
}

struct Search<'a> {
    trip: Trip<'a>,
    arrival: Arrival,
    order: KeyOrder,
    visited: Mask,
    best: u8,
}

impl Search<'_> {
    fn visit(&mut self, cell: Cell, keys: u8) {
        let is_cut_off = match self.arrival {
            Arrival::First => self.best != UNREACHABLE,
            Arrival::Best => false,
            Arrival::BestWithPruning => keys >= self.best,
        };
        if is_cut_off || holds(self.visited, cell) {
            return;
        }
        if cell == self.trip.to {
            self.best = self.best.min(keys);
            return;
        }

        self.visited |= 1 << cell;
        for place in 0..Move::COUNT {
            self.visit(self.trip.landings.of(self.order.key(place), self.trip.stoppers, cell), keys + 1);
        }
    }
}
