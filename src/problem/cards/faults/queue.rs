//! A breadth-first search with a slip in its bookkeeping. What it finds depends on the order in
//! which it tries the keys.

use super::route::Trip;
use crate::problem::cards::board::{CELLS, Cell, Mask};
use crate::problem::cards::rules::Direction::{self, Down, Left, Right, Up};
use crate::problem::cards::rules::Move;
use crate::problem::cards::table::UNREACHABLE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueSlip {
    SlidesOverVisitedCards,
    /// But not over one that the arrow in the same direction has just reached.
    SlidesOverEarlierVisitedCards,
    SlideStopsAtVisitedCell,
    VisitedNeighbourSkipsCtrl,
    SlideMarksCellsVisited,
    EdgeEndsTheLoop,
    /// A stack in place of the queue.
    DepthFirst,
}

impl QueueSlip {
    pub fn only_loses_routes(self) -> bool {
        !matches!(self, Self::SlidesOverVisitedCards | Self::SlidesOverEarlierVisitedCards)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyOrder {
    directions: [Direction; 4],
    arrows_first: bool,
}

impl KeyOrder {
    pub const NAMED: [(&str, Self); 4] = [
        ("up-down-left-right", Self { directions: [Up, Down, Left, Right], arrows_first: false }),
        ("right-down-left-up", Self { directions: [Right, Down, Left, Up], arrows_first: false }),
        ("left-right-up-down", Self { directions: [Left, Right, Up, Down], arrows_first: true }),
        ("down-up-right-left", Self { directions: [Down, Up, Right, Left], arrows_first: true }),
    ];

    fn key(self, turn: usize) -> Move {
        let (direction, ctrl) = if self.arrows_first { (turn % 4, turn >= 4) } else { (turn / 2, turn % 2 == 1) };
        Move { direction: self.directions[direction], ctrl }
    }
}

pub fn keys(trip: Trip<'_>, slip: QueueSlip, order: KeyOrder) -> u8 {
    let mut visited: Mask = 1 << trip.from;
    let mut queue = [(trip.from, 0); CELLS];
    let (mut head, mut tail) = (0, 1);
    while head < tail {
        let (cell, keys) = if slip == QueueSlip::DepthFirst {
            tail -= 1;
            queue[tail]
        } else {
            head += 1;
            queue[head - 1]
        };
        let visited_before = visited;
        for key in (0..Move::COUNT).map(|turn| order.key(turn)) {
            let Some(neighbour) = key.direction.beyond(cell) else {
                if slip == QueueSlip::EdgeEndsTheLoop && key.ctrl && order.arrows_first {
                    break;
                }
                continue;
            };
            let stoppers = match slip {
                QueueSlip::SlidesOverVisitedCards => trip.stoppers & !visited,
                QueueSlip::SlidesOverEarlierVisitedCards => trip.stoppers & !visited_before,
                QueueSlip::SlideStopsAtVisitedCell => trip.stoppers | visited_before,
                QueueSlip::VisitedNeighbourSkipsCtrl if visited_before & 1 << neighbour != 0 => continue,
                _ => trip.stoppers,
            };
            let landing = trip.landings.of(key, stoppers, cell);
            if visited & 1 << landing == 0 {
                if landing == trip.to {
                    return keys + 1;
                }
                visited |= 1 << landing;
                queue[tail] = (landing, keys + 1);
                tail += 1;
            }
            if slip == QueueSlip::SlideMarksCellsVisited {
                visited |= passed(key.direction, cell, landing);
            }
        }
    }
    UNREACHABLE
}

/// The cells after `from`, up to and with `to`.
fn passed(direction: Direction, from: Cell, to: Cell) -> Mask {
    let cells = std::iter::successors(direction.beyond(from), |&cell| direction.beyond(cell));
    cells.take_while(|&cell| direction.progress(cell) <= direction.progress(to)).fold(0, |mask, cell| mask | 1 << cell)
}
