//! A trip from one cell to another, by a solver's own idea of the keys and of what stops Ctrl.

use super::movement::Landings;
use crate::problem::cards::board::{Cell, Mask, holds, members};
use crate::problem::cards::lanes::UNREACHABLE;

#[derive(Clone, Copy)]
pub struct Trip<'a> {
    pub landings: &'a Landings,
    pub stoppers: Mask,
    pub from: Cell,
    pub to: Cell,
}

impl Trip<'_> {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// The fewest keys over every route, by breadth-first search.
    pub fn shortest(self) -> u8 {
        let mut reached: Mask = 0;
        let mut frontier: Mask = 1 << self.from;
        let mut keys = 0;

        while frontier != 0 {
            if holds(frontier, self.to) {
                return keys;
            }

            let mut next = 0;
            for cell in members(frontier) {
                next |= self.landings.of_every_key(self.stoppers, cell);
            }
            reached |= frontier;
            frontier = next & !reached;
            keys += 1;
        }
        UNREACHABLE
    }
}
