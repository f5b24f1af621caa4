//! A breadth-first search with a slip in its bookkeeping. What it finds depends on the order in
//! which it tries the keys.

use super::key_order::KeyOrder;
use super::trip::Trip;
use crate::problem::cards::board::{CELLS, Cell, Mask, holds};
use crate::problem::cards::lanes::UNREACHABLE;
use crate::problem::cards::rules::{Direction, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueSlip {
    SlidesOverVisitedCards,
    /// But not over one that the arrow in the same direction has just reached.
    SlidesOverEarlierVisitedCards,
    /// But not over one in the next cell, which it tests before the slide.
    SlidesOverVisitedFarCards,
    SlideStopsAtVisitedCell,
    VisitedNeighbourSkipsCtrl,
    SlideMarksCellsVisited,
    EdgeEndsTheLoop,
    /// A stack in place of the queue.
    DepthFirst,
    /// It adds to the count of the cell that it came from, once for each cell that it queues.
    CountGrowsWithEachCell,
    /// The same, once in each round of its loop over the directions.
    CountGrowsWithEachDirection,
}

impl QueueSlip {
    pub fn only_loses_routes(self) -> bool {
        !matches!(
            self,
            Self::SlidesOverVisitedCards | Self::SlidesOverEarlierVisitedCards | Self::SlidesOverVisitedFarCards
        )
    }
}

/// A cell that waits to have the keys tried from it.
#[derive(Clone, Copy)]
struct Visit {
    cell: Cell,
    keys: u8,
}

/// The keys of the first route that the search finds.
pub fn keys(trip: Trip<'_>, slip: QueueSlip, order: KeyOrder) -> u8 {
    let mut visited: Mask = 1 << trip.from;
    let mut queue = [Visit { cell: trip.from, keys: 0 }; CELLS];
    let mut head = 0;
    let mut tail = 1;

    while head < tail {
        let Visit { cell, keys } = if slip == QueueSlip::DepthFirst {
            tail -= 1;
            queue[tail]
        } else {
            head += 1;
            queue[head - 1]
        };

        let visited_before = visited;
        let mut keys_after = keys + 1;
        for place in 0..Move::COUNT {
            if slip == QueueSlip::CountGrowsWithEachDirection && place > 0 && order.starts_a_round(place) {
                keys_after += 1;
            }

            let key = order.key(place);
            let Some(neighbour) = key.direction.beyond(cell) else {
                if slip == QueueSlip::EdgeEndsTheLoop && key.ctrl && matches!(order, KeyOrder::TwoLoops(_)) {
                    break;
                }
                continue;
            };
            if slip == QueueSlip::VisitedNeighbourSkipsCtrl && holds(visited_before, neighbour) {
                continue;
            }

            let stoppers = match slip {
                QueueSlip::SlidesOverVisitedCards => trip.stoppers & !visited,
                QueueSlip::SlidesOverEarlierVisitedCards => trip.stoppers & !visited_before,
                QueueSlip::SlidesOverVisitedFarCards => trip.stoppers & (!visited | (1 << neighbour)),
                QueueSlip::SlideStopsAtVisitedCell => trip.stoppers | visited_before,
                _ => trip.stoppers,
            };
            let landing = trip.landings.of(key, stoppers, cell);

            if !holds(visited, landing) {
                if landing == trip.to {
                    return keys_after;
                }
                visited |= 1 << landing;
                queue[tail] = Visit { cell: landing, keys: keys_after };
                tail += 1;
                if slip == QueueSlip::CountGrowsWithEachCell {
                    keys_after += 1;
                }
            }
            if slip == QueueSlip::SlideMarksCellsVisited {
                visited |= cells_passed(key.direction, cell, landing);
            }
        }
    }
    UNREACHABLE
}

/// The cells after `from`, up to and with `to`.
fn cells_passed(direction: Direction, from: Cell, to: Cell) -> Mask {
    let mut passed = 0;
    let mut cell = from;
    while let Some(next) = direction.beyond(cell)
        && direction.progress(next) <= direction.progress(to)
    {
        passed |= 1 << next;
        cell = next;
    }
    passed
}
