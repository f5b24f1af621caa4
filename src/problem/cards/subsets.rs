//! The reference solver's method: a dynamic programme over subsets of pairs, for all 16 cursors at once.
//!
//! A mismatch wastes two keys and changes nothing, so an optimal play takes the pairs one by one.

use super::board::{CELLS, Cell, ENTERS_PER_PAIR, MOST_PAIRS, Mask, Pairs, SUBSETS, Subset};
use super::distance::{AXES_APART, axes_apart, distances};
use super::lanes::{Lanes, Row, UNREACHABLE, splat};

/// For each subset of the pairs still on the board, the fewest keys from each cursor.
pub type BySubset = [Row; SUBSETS];

pub fn by_subset(pairs: &Pairs) -> BySubset {
    let mut keys = unsolved();
    solve_from_size(1, pairs, &pairs.masks(), &mut keys);
    keys
}

/// Only the empty subset is solved, which takes no keys.
pub fn unsolved() -> BySubset {
    let mut keys = [[UNREACHABLE; CELLS]; SUBSETS];
    keys[0] = [0; CELLS];
    keys
}

/// Solves the subsets of `first_size` pairs or more, which must stand at `UNREACHABLE`. Those a size
/// smaller must be solved.
pub fn solve_from_size(first_size: usize, pairs: &Pairs, masks: &[Mask; SUBSETS], keys: &mut BySubset) {
    // `wide` picks its instructions when it is compiled, and a build for every x86-64 processor lacks
    // SSSE3's shuffle. The solver is much slower without that, so it is picked here, as the solver runs.
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("ssse3") {
        // SAFETY: the processor was just seen to have SSSE3.
        return unsafe { solve_with_ssse3(first_size, pairs, masks, keys) };
    }
    solve(first_size, pairs, masks, keys, broadcast_lane);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "ssse3")]
fn solve_with_ssse3(first_size: usize, pairs: &Pairs, masks: &[Mask; SUBSETS], keys: &mut BySubset) {
    use std::arch::x86_64::_mm_shuffle_epi8;
    solve(first_size, pairs, masks, keys, |lanes, cell| _mm_shuffle_epi8(lanes.into(), splat(cell).into()).into());
}

/// The value in one cell's lane, in every lane.
#[inline(always)]
pub fn broadcast_lane(lanes: Lanes, cell: Cell) -> Lanes {
    splat(lanes.to_array()[usize::from(cell)])
}

/// `solve_from_size`, with `broadcast` to do the work of `broadcast_lane`.
#[inline(always)]
pub fn solve(
    first_size: usize,
    pairs: &Pairs,
    masks: &[Mask; SUBSETS],
    keys: &mut BySubset,
    broadcast: impl Fn(Lanes, Cell) -> Lanes,
) {
    for size in first_size..=pairs.len() {
        for (index, pair) in pairs.iter().enumerate() {
            // What clearing this pair takes on any board, from card `a` or from card `b`.
            let [a, b] = pair.cells;
            let least_between = splat(axes_apart(a, b) + ENTERS_PER_PAIR);
            let least_a_first = Lanes::from_array(AXES_APART[usize::from(a)]) + least_between;
            let least_b_first = Lanes::from_array(AXES_APART[usize::from(b)]) + least_between;

            for &subset in subsets_holding(index, size, pairs.len()) {
                // The remainders change nothing, and spare the bounds checks.
                let subset = usize::from(subset) % SUBSETS;
                let rest = Lanes::from_array(keys[(subset ^ (1 << index)) % SUBSETS]);
                let distance = distances(masks[subset]);
                let excess_to_a = distance.excess_to(a);
                let excess_to_b = distance.excess_to(b);

                // To one card, from there to the other, and from there through the rest of the pairs.
                let a_first = least_a_first + excess_to_a + broadcast(excess_to_b, a) + broadcast(rest, b);
                let b_first = least_b_first + excess_to_b + broadcast(excess_to_a, b) + broadcast(rest, a);
                keys[subset] = Lanes::from_array(keys[subset]).min(a_first.min(b_first)).to_array();
            }
        }
    }
}

/// The subsets of `size` pairs, out of `count`, that hold the pair at `index`.
#[inline(always)]
fn subsets_holding(index: usize, size: usize, count: usize) -> &'static [Subset] {
    let ways_to_choose_the_others = CHOOSE[count - 1][size - 1];
    &HOLDING[size][index][..usize::from(ways_to_choose_the_others)]
}

/// Pascal's triangle.
const CHOOSE: [[u8; MOST_PAIRS]; MOST_PAIRS] = [
    [1, 0, 0, 0, 0, 0],
    [1, 1, 0, 0, 0, 0],
    [1, 2, 1, 0, 0, 0],
    [1, 3, 3, 1, 0, 0],
    [1, 4, 6, 4, 1, 0],
    [1, 5, 10, 10, 5, 1],
];

/// The largest number in `CHOOSE`.
const MOST_HOLDING: usize = 10;

/// `[size][pair]`: the subsets of that size that hold that pair. They ascend, so those of a board with
/// fewer pairs come first.
static HOLDING: [[[Subset; MOST_HOLDING]; MOST_PAIRS]; MOST_PAIRS + 1] = {
    let mut lists = [[[0; MOST_HOLDING]; MOST_PAIRS]; MOST_PAIRS + 1];
    let mut lengths = [[0; MOST_PAIRS]; MOST_PAIRS + 1];
    let mut subset = 0;
    while subset < SUBSETS {
        let size = subset.count_ones() as usize;
        let mut pair = 0;
        while pair < MOST_PAIRS {
            if subset & (1 << pair) != 0 {
                lists[size][pair][lengths[size][pair]] = subset as Subset;
                lengths[size][pair] += 1;
            }
            pair += 1;
        }
        subset += 1;
    }
    lists
};
