//! Numbers every board up to renaming: first by the cells occupied, then by how they are matched.

use super::board::{Board, CELLS, Cell, Instance, MOST_PAIRS, Mask, Pair, Pairs, members};
use std::sync::LazyLock;

/// A way to match the occupied cells, as pairs of their ranks. Each pair starts with the lowest
/// rank that the pairs before it left over.
pub type Matching = [[u8; 2]; MOST_PAIRS];

/// The masks with room for that many pairs, ascending.
pub fn masks(pairs: usize) -> &'static [Mask] {
    static MASKS: LazyLock<[Vec<Mask>; MOST_PAIRS + 1]> = LazyLock::new(|| std::array::from_fn(list_masks));
    &MASKS[pairs]
}

fn list_masks(pairs: usize) -> Vec<Mask> {
    (0..=Mask::MAX).filter(|mask| mask.count_ones() as usize == 2 * pairs).collect()
}

/// Every matching of that many pairs, ascending.
pub fn matchings(pairs: usize) -> &'static [Matching] {
    static MATCHINGS: LazyLock<[Vec<Matching>; MOST_PAIRS + 1]> = LazyLock::new(|| std::array::from_fn(list_matchings));
    &MATCHINGS[pairs]
}

fn list_matchings(pairs: usize) -> Vec<Matching> {
    let every_rank = (1 << (2 * pairs)) - 1;
    let mut all = Vec::new();
    complete_matching(Matching::default(), 0, every_rank, &mut all);
    all
}

/// Adds to `all` each way to match the `free` ranks after the pairs already `placed`.
fn complete_matching(mut matching: Matching, placed: usize, free: u16, all: &mut Vec<Matching>) {
    let mut ranks = members(free);
    let Some(first) = ranks.next() else {
        all.push(matching);
        return;
    };

    for second in ranks {
        matching[placed] = [first, second];
        complete_matching(matching, placed + 1, free ^ (1 << first) ^ (1 << second), all);
    }
}

pub fn board_count(pairs: usize) -> u64 {
    let cards = 2 * pairs as u64;

    let mut ways_to_place = 1;
    for placed in 0..cards {
        ways_to_place = ways_to_place * (CELLS as u64 - placed) / (placed + 1);
    }

    let ways_to_match: u64 = (1..cards).step_by(2).product();
    ways_to_place * ways_to_match
}

pub fn instance_count(pairs: usize) -> u64 {
    board_count(pairs) * CELLS as u64
}

/// The boards on one mask, in the order of `matchings`, labelled in reading order.
pub struct BoardsOnMask {
    cells: Vec<Cell>,
    matchings: &'static [Matching],
}

impl BoardsOnMask {
    pub fn new(mask: Mask) -> Self {
        let cells: Vec<Cell> = members(mask).collect();
        Self { matchings: matchings(cells.len() / 2), cells }
    }

    pub fn count(&self) -> usize {
        self.matchings.len()
    }

    #[inline]
    pub fn pairs(&self, number: usize) -> Pairs {
        let mut pairs = Pairs::default();
        for (label, ranks) in (1..).zip(&self.matchings[number][..self.cells.len() / 2]) {
            pairs.push(Pair { label, cells: ranks.map(|rank| self.cells[usize::from(rank)]) });
        }
        pairs
    }

    pub fn instance(&self, number: usize, cursor: Cell) -> Instance {
        Instance { board: Board::from_pairs(&self.pairs(number)), cursor }
    }
}

/// The instance with that number, below `instance_count`.
pub fn nth_instance(pairs: usize, number: u64) -> Instance {
    let board = number as usize / CELLS;
    let cursor = (number % CELLS as u64) as Cell;
    let per_mask = matchings(pairs).len();
    BoardsOnMask::new(masks(pairs)[board / per_mask]).instance(board % per_mask, cursor)
}
