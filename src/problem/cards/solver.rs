//! The reference solver: a dynamic programme over subsets of pairs, for all 16 cursors at once.
//!
//! A mismatch wastes two keys and changes nothing, so an optimal play takes the pairs one by one.

use super::board::{CELLS, MOST_PAIRS, Mask, Pair, Pairs};
use super::distance::{AXES_APART, Distances, distances, expect};
use super::lanes::{Lanes, Native, Row, prefetch};
use std::sync::atomic::{AtomicU64, Ordering};

const SUBSETS: usize = 1 << MOST_PAIRS;

/// For each subset of the pairs still on the board, the fewest keys from each cursor.
pub type BySubset = [Row; SUBSETS];

pub fn answers(pairs: &Pairs) -> Row {
    if pairs.len() <= 3 || !is_busy() {
        return by_subset(pairs)[usize::from(pairs.all())];
    }
    let mut keys = [[u8::MAX; CELLS]; SUBSETS];
    let pairs = pairs.by_last_cell();
    let masks = pairs.masks();
    recall_triples(&pairs, &masks, &mut keys);
    solve_natively(&pairs, &masks, 4, &mut keys);
    keys[usize::from(pairs.all())]
}

/// Remembering triples pays for the memory that it touches only over many boards.
#[inline(always)]
fn is_busy() -> bool {
    const MANY_BOARDS: u64 = 4000;
    static SOLVED: AtomicU64 = AtomicU64::new(0);
    SOLVED.load(Ordering::Relaxed) >= MANY_BOARDS || SOLVED.fetch_add(1, Ordering::Relaxed) >= MANY_BOARDS
}

pub fn by_subset(pairs: &Pairs) -> BySubset {
    let mut keys = unsolved();
    solve_natively(pairs, &pairs.masks(), 1, &mut keys);
    keys
}

pub(super) fn unsolved() -> BySubset {
    std::array::from_fn(|subset| if subset == 0 { [0; CELLS] } else { [u8::MAX; CELLS] })
}

fn solve_natively(pairs: &Pairs, masks: &[Mask; SUBSETS], first_size: usize, keys: &mut BySubset) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("ssse3") {
        #[target_feature(enable = "ssse3")]
        fn with_shuffles(pairs: &Pairs, masks: &[Mask; SUBSETS], first_size: usize, keys: &mut BySubset) {
            solve::<Native>(pairs, masks, first_size, keys, |lanes, lane| {
                std::arch::x86_64::_mm_shuffle_epi8(lanes, lane)
            });
        }
        // SAFETY: the processor was just seen to have SSSE3.
        return unsafe { with_shuffles(pairs, masks, first_size, keys) };
    }
    solve::<Native>(pairs, masks, first_size, keys, spread);
}

/// The lane that `lane` numbers, in every lane.
pub(super) fn spread<L: Lanes>(lanes: L, lane: L) -> L {
    L::splat(lanes.store()[usize::from(lane.store()[0])])
}

/// `[size][pair]`: the subsets of that size that hold that pair, ascending.
static HOLDING: [[[u8; 10]; MOST_PAIRS]; MOST_PAIRS + 1] = {
    let mut lists = [[[0; 10]; MOST_PAIRS]; MOST_PAIRS + 1];
    let mut lengths = [[0; MOST_PAIRS]; MOST_PAIRS + 1];
    let mut index = 0;
    while index < SUBSETS * MOST_PAIRS {
        let (subset, pair) = (index / MOST_PAIRS, index % MOST_PAIRS);
        let size = subset.count_ones() as usize;
        if subset & 1 << pair != 0 {
            lists[size][pair][lengths[size][pair]] = subset as u8;
            lengths[size][pair] += 1;
        }
        index += 1;
    }
    lists
};

/// Pascal's triangle.
const CHOOSE: [[u8; MOST_PAIRS]; MOST_PAIRS] = [
    [1, 0, 0, 0, 0, 0],
    [1, 1, 0, 0, 0, 0],
    [1, 2, 1, 0, 0, 0],
    [1, 3, 3, 1, 0, 0],
    [1, 4, 6, 4, 1, 0],
    [1, 5, 10, 10, 5, 1],
];

/// Solves the subsets from `first_size` up. Those a size smaller must be solved, and the rest at 255.
#[inline(always)]
pub(super) fn solve<L: Lanes>(
    pairs: &Pairs,
    masks: &[Mask; SUBSETS],
    first_size: usize,
    keys: &mut BySubset,
    spread: impl Fn(L, L) -> L,
) {
    const ENTERS: u8 = 2;
    for size in first_size..=pairs.len() {
        for (index, pair) in pairs.iter().enumerate() {
            let [a, b] = pair.cells;
            let least_between = L::splat(AXES_APART[usize::from(a)][usize::from(b)] + ENTERS);
            let [least_by_a, least_by_b] =
                [a, b].map(|first| L::load(&AXES_APART[usize::from(first)]).plus(least_between));
            let (lane_a, lane_b) = (L::splat(a), L::splat(b));
            for &subset in &HOLDING[size][index][..usize::from(CHOOSE[pairs.len() - 1][size - 1])] {
                let subset = usize::from(subset) % SUBSETS;
                let excess = |distance: &Distances, to: u8| {
                    let (row, shift) = distance.excess_to(to);
                    L::load(row).two_bits(shift)
                };
                let distance = distances(masks[subset]);
                let (to_a, to_b, after) =
                    (excess(distance, a), excess(distance, b), L::load(&keys[(subset ^ 1 << index) % SUBSETS]));
                let a_first = least_by_a.plus(to_a).plus(spread(to_b, lane_a)).plus(spread(after, lane_b));
                let b_first = least_by_b.plus(to_b).plus(spread(to_a, lane_b)).plus(spread(after, lane_a));
                keys[subset] = L::load(&keys[subset]).least(a_first.least(b_first)).store();
            }
        }
    }
}

/// Two cells can be chosen in 120 ways, and three of those in this many.
const TRIPLES: usize = 120 * 119 * 118 / 6;

/// The answers of the three-pair boards solved so far, which are half the work of a full board.
/// No answer is 0, so a zero word is one not stored yet.
static SOLVED_TRIPLES: [[AtomicU64; 2]; TRIPLES] = [const { [const { AtomicU64::new(0) }; 2] }; TRIPLES];

/// The subsets of four pairs or more.
const LARGER_SUBSETS: [usize; 22] =
    [15, 23, 27, 29, 30, 39, 43, 45, 46, 51, 53, 54, 57, 58, 60, 31, 47, 55, 59, 61, 62, 63];

/// The members of each subset of three pairs, with the subsets ascending.
const TRIPLE_SUBSETS: [[usize; 3]; 20] = {
    let mut triples = [[0; 3]; 20];
    let (mut subset, mut found): (u32, usize) = (0, 0);
    while found < triples.len() {
        if subset.count_ones() == 3 {
            let above_lowest = subset & (subset - 1);
            triples[found] =
                [subset.trailing_zeros() as usize, above_lowest.trailing_zeros() as usize, subset.ilog2() as usize];
            found += 1;
        }
        subset += 1;
    }
    triples
};

/// Fills in the subsets of three pairs, which must be in the order of `Pairs::by_last_cell`.
#[inline(always)]
fn recall_triples(pairs: &Pairs, masks: &[Mask; SUBSETS], keys: &mut BySubset) {
    let mut places = [[0; 3]; MOST_PAIRS];
    for (place, Pair { cells: [a, b], .. }) in places.iter_mut().zip(pairs.iter().copied()) {
        let number = usize::from(b) * usize::from(b - 1) / 2 + usize::from(a);
        *place = [
            number,
            number * number.saturating_sub(1) / 2,
            number * number.saturating_sub(1) * number.saturating_sub(2) / 6,
        ];
    }
    let triples = &TRIPLE_SUBSETS[..pairs.len() * (pairs.len() - 1) * (pairs.len() - 2) / 6];
    let slot = |[low, middle, high]: [usize; 3]| &SOLVED_TRIPLES[places[low][0] + places[middle][1] + places[high][2]];
    triples.iter().for_each(|&triple| prefetch(slot(triple)));
    for subset in LARGER_SUBSETS {
        expect(masks[subset]);
    }
    for &triple @ [low, middle, high] in triples {
        let slot = slot(triple);
        keys[(1 << high | 1 << middle | 1 << low) % SUBSETS] =
            match [&slot[0], &slot[1]].map(|word| word.load(Ordering::Relaxed)) {
                [0, _] | [_, 0] => solve_triple(triple.map(|index| pairs[index]), slot),
                [first, second] => (u128::from(second) << 64 | u128::from(first)).to_le_bytes(),
            };
    }
}

#[cold]
fn solve_triple(pairs: [Pair; 3], slot: &[AtomicU64; 2]) -> Row {
    let row = answers(&pairs.into_iter().collect());
    let both = u128::from_le_bytes(row);
    slot[0].store(both as u64, Ordering::Relaxed);
    slot[1].store((both >> 64) as u64, Ordering::Relaxed);
    row
}
