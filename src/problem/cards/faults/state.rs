//! A game between two turns, as a wrong solver sees it.

use super::enumeration::History;
use crate::problem::cards::board::{CELLS, Cell, Mask, SUBSETS, Subset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The pairs still to clear.
    pub left: Subset,
    pub cursor: Cell,
    /// Cells that the solver wrongly believes to hold cards.
    pub ghosts: Mask,
    pub history: History,
}

impl State {
    pub const SLOTS: usize = SUBSETS * CELLS;

    pub fn start(left: Subset, cursor: Cell) -> Self {
        Self { left, cursor, ghosts: 0, history: History::Nothing }
    }

    pub fn pairs_left(self) -> usize {
        self.left.count_ones() as usize
    }

    /// A number below `SLOTS` for the pairs left and the cursor.
    pub fn slot(self) -> usize {
        usize::from(self.left) * CELLS + usize::from(self.cursor)
    }

    /// Whether its slot says all there is to it.
    pub fn is_plain(self) -> bool {
        self.ghosts == 0 && self.history == History::Nothing
    }
}
