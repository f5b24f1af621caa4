//! The reference solver. `subsets.rs` holds its method, and `triples.rs` a shortcut for many boards.

use super::board::{Board, CELLS, Instance, Pairs, SIDE, SUBSETS};
use super::lanes::{Row, UNREACHABLE};
use super::subsets::{by_subset, solve_from_size};
use super::triples::{TRIPLE, recall_triples};
use std::sync::atomic::{AtomicU64, Ordering};

impl Board {
    /// The fewest key presses that clear the board, for the cursor at each `[row][column]`.
    pub fn fewest_keys(&self) -> [[u8; 4]; 4] {
        let answers = answers(&self.pairs());
        std::array::from_fn(|row| std::array::from_fn(|column| answers[row * SIDE + column]))
    }
}

impl Instance {
    pub fn answer(&self) -> u8 {
        answers(&self.board.pairs())[usize::from(self.cursor)]
    }
}

/// The fewest keys that clear the pairs, from each cursor.
pub fn answers(pairs: &Pairs) -> Row {
    if pairs.len() <= TRIPLE || !has_solved_many() {
        return by_subset(pairs)[usize::from(pairs.all())];
    }

    let pairs = pairs.by_last_cell();
    let masks = pairs.masks();
    let mut keys = [[UNREACHABLE; CELLS]; SUBSETS];
    recall_triples(&pairs, &masks, &mut keys);
    solve_from_size(TRIPLE + 1, &pairs, &masks, &mut keys);
    keys[usize::from(pairs.all())]
}

/// Counts one more board. Remembering triples pays for the memory that it touches only over many.
#[inline(always)]
fn has_solved_many() -> bool {
    const MANY_BOARDS: u64 = 4000;
    static SOLVED: AtomicU64 = AtomicU64::new(0);

    // Once there are many the count is only read, so that threads do not contend for it.
    if SOLVED.load(Ordering::Relaxed) >= MANY_BOARDS {
        return true;
    }
    SOLVED.fetch_add(1, Ordering::Relaxed);
    false
}
