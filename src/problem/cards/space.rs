//! Numbers every board up to renaming: first by the cells occupied, then by how they are matched.

use super::board::{Board, CELLS, Cell, Instance, MOST_PAIRS, Mask, Pair, Pairs, members};
use std::sync::LazyLock;

/// A way to match the occupied cells, as pairs of their ranks. Each pair starts with the lowest
/// rank that the pairs before it left over.
pub type Matching = [[u8; 2]; MOST_PAIRS];

/// The masks with room for that many pairs, ascending.
pub fn masks(pairs: usize) -> &'static [Mask] {
    static MASKS: LazyLock<Vec<Vec<Mask>>> = LazyLock::new(|| {
        let with = |pairs: usize| (0..=Mask::MAX).filter(|mask| mask.count_ones() as usize == 2 * pairs).collect();
        (0..=MOST_PAIRS).map(with).collect()
    });
    &MASKS[pairs]
}

/// Every matching of that many pairs, ascending.
pub fn matchings(pairs: usize) -> &'static [Matching] {
    fn extend(free: Mask, mut matching: Matching, placed: usize, all: &mut Vec<Matching>) {
        let mut ranks = members(free);
        let Some(first) = ranks.next() else { return all.push(matching) };
        for second in ranks {
            matching[placed] = [first, second];
            extend(free ^ 1 << first ^ 1 << second, matching, placed + 1, all);
        }
    }
    static MATCHINGS: LazyLock<[Vec<Matching>; MOST_PAIRS + 1]> = LazyLock::new(|| {
        std::array::from_fn(|pairs| {
            let mut all = Vec::new();
            extend((1 << (2 * pairs)) - 1, Matching::default(), 0, &mut all);
            all
        })
    });
    &MATCHINGS[pairs]
}

pub fn board_count(pairs: usize) -> u64 {
    let choices = (0..2 * pairs as u64).fold(1, |ways, taken| ways * (CELLS as u64 - taken) / (taken + 1));
    choices * (1..2 * pairs as u64).step_by(2).product::<u64>()
}

pub fn instance_count(pairs: usize) -> u64 {
    board_count(pairs) * CELLS as u64
}

/// The boards on one mask, in the order of `matchings`, labelled in reading order.
pub fn boards_on(mask: Mask) -> impl Fn(usize) -> Pairs {
    let cells: Vec<Cell> = members(mask).collect();
    let matchings = matchings(cells.len() / 2);
    move |rank| {
        let pair = |(ranks, label): (&[u8; 2], u8)| Pair { label, cells: ranks.map(|rank| cells[usize::from(rank)]) };
        matchings[rank][..cells.len() / 2].iter().zip(1..).map(pair).collect()
    }
}

/// The instance with that number, below `instance_count`.
pub fn nth_instance(pairs: usize, number: u64) -> Instance {
    let (board, per_mask) = (number as usize / CELLS, matchings(pairs).len());
    let pairs = boards_on(masks(pairs)[board / per_mask])(board % per_mask);
    Instance { board: Board::from_pairs(&pairs), cursor: (number % CELLS as u64) as Cell }
}
