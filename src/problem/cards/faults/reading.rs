//! Slips before and after the search: in reading the arguments, and in counting the Enters.

use super::trial::Trial;
use crate::problem::cards::board::{
    Cell, EMPTY, ENTERS_PER_PAIR, Mask, Subset, cell_at, members, row_and_column, transposed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    CursorSwapped,
    CursorInCorner,
    CursorFromOne,
    RowTwice,
    ColumnTwice,
    /// Pairs with a card in these cells are not collected.
    Misses(Mask),
    MissesLabel(u8),
    MissesCardUnderCursor,
    NeedsDenseLabels,
    StopsAtFirstGap,
    EntersByLargestLabel,
    FirstEnterFree,
    LastEnterFree,
}

impl Reading {
    pub fn crashes_on(self, trial: &Trial) -> bool {
        self == Self::NeedsDenseLabels && !trial.instance.board.is_dense()
    }

    /// The cursor that the solver believes it was given.
    pub fn cursor(self, given: Cell) -> Cell {
        let (row, column) = row_and_column(given);
        match self {
            Self::CursorSwapped => transposed(given),
            Self::CursorInCorner => cell_at(0, 0),
            Self::CursorFromOne => cell_at(row.saturating_sub(1), column.saturating_sub(1)),
            Self::RowTwice => cell_at(row, row),
            Self::ColumnTwice => cell_at(column, column),
            _ => given,
        }
    }

    /// The pairs that the solver sets out to clear.
    pub fn noticed_pairs(self, trial: &Trial) -> Subset {
        let mut noticed = 0;
        for index in members(trial.pairs.all()) {
            let pair = trial.pair(index);
            let is_missed = match self {
                Self::Misses(cells) => pair.mask() & cells != 0,
                Self::MissesLabel(label) => pair.label == label,
                Self::MissesCardUnderCursor => pair.cells.contains(&trial.instance.cursor),
                Self::StopsAtFirstGap => pair.label != index + 1,
                _ => false,
            };
            if !is_missed {
                noticed |= 1 << index;
            }
        }
        noticed
    }

    /// What the solver answers, once it has found a play of so many keys.
    pub fn reported_keys(self, keys: u8, trial: &Trial) -> u8 {
        match self {
            Self::EntersByLargestLabel => {
                let pairs = trial.pairs.len() as u8;
                let unused_labels = trial.pair(pairs - 1).label - pairs;
                keys.saturating_add(ENTERS_PER_PAIR * unused_labels)
            }
            Self::FirstEnterFree if trial.instance.board.label_at(trial.instance.cursor) != EMPTY => keys - 1,
            Self::LastEnterFree => keys - 1,
            _ => keys,
        }
    }
}
