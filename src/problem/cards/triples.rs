//! The answers of the three-pair boards solved so far, which are half the work of a full board.

use super::board::{CELLS, MOST_PAIRS, Mask, Pair, Pairs, SUBSETS};
use super::distance::prefetch_distances;
use super::lanes::{Row, prefetch};
use super::subsets::{BySubset, by_subset};
use std::sync::atomic::{AtomicU64, Ordering};
use wide::bytemuck::cast;

/// The pairs in a triple.
pub const TRIPLE: usize = 3;

const fn choose_two(items: usize) -> usize {
    items * items.saturating_sub(1) / 2
}

const fn choose_three(items: usize) -> usize {
    items * items.saturating_sub(1) * items.saturating_sub(2) / 6
}

/// A `Row` as two words. No answer is 0, so a zero word is one not stored yet.
type Slot = [AtomicU64; 2];

/// One for each way to choose three pairs of cells.
const SLOTS: usize = choose_three(choose_two(CELLS));

static SOLVED: [Slot; SLOTS] = [const { [AtomicU64::new(0), AtomicU64::new(0)] }; SLOTS];

/// The places of three pairs among a board's.
#[derive(Clone, Copy)]
struct Triple {
    low: usize,
    middle: usize,
    high: usize,
}

impl Triple {
    fn subset(self) -> usize {
        (1 << self.low) | (1 << self.middle) | (1 << self.high)
    }
}

/// Their subsets ascend, so those of a board with fewer pairs come first.
const TRIPLES: [Triple; choose_three(MOST_PAIRS)] = {
    let mut triples = [Triple { low: 0, middle: 0, high: 0 }; choose_three(MOST_PAIRS)];
    let mut found = 0;
    let mut subset: usize = 0;
    while subset < SUBSETS {
        if subset.count_ones() as usize == TRIPLE {
            let without_lowest = subset & (subset - 1);
            triples[found] = Triple {
                low: subset.trailing_zeros() as usize,
                middle: without_lowest.trailing_zeros() as usize,
                high: subset.ilog2() as usize,
            };
            found += 1;
        }
        subset += 1;
    }
    triples
};

/// The subsets of four pairs or more, in the order in which they are solved.
const LARGER_SUBSETS: [usize; 22] =
    [15, 23, 27, 29, 30, 39, 43, 45, 46, 51, 53, 54, 57, 58, 60, 31, 47, 55, 59, 61, 62, 63];

/// What a pair adds to the number of a triple's slot, by its place in the triple. This is the
/// combinatorial number system: once for two cells, and again for three pairs.
#[derive(Clone, Copy, Default)]
struct Terms {
    as_low: usize,
    as_middle: usize,
    as_high: usize,
}

impl Terms {
    fn of(pair: &Pair) -> Self {
        let [first, second] = pair.cells.map(usize::from);
        let number = choose_two(second) + first;
        Self { as_low: number, as_middle: choose_two(number), as_high: choose_three(number) }
    }
}

#[inline(always)]
fn slot_of(triple: Triple, terms: &[Terms; MOST_PAIRS]) -> &'static Slot {
    &SOLVED[terms[triple.low].as_low + terms[triple.middle].as_middle + terms[triple.high].as_high]
}

/// Fills in the subsets of three pairs. `pairs` must be in the order of `Pairs::by_last_cell`.
#[inline(always)]
pub fn recall_triples(pairs: &Pairs, masks: &[Mask; SUBSETS], keys: &mut BySubset) {
    let triples = &TRIPLES[..choose_three(pairs.len())];
    let mut terms = [Terms::default(); MOST_PAIRS];
    for (terms, pair) in terms.iter_mut().zip(pairs.iter()) {
        *terms = Terms::of(pair);
    }

    // All that this board will read from far memory, asked for together.
    for &triple in triples {
        prefetch(slot_of(triple, &terms));
    }
    for subset in LARGER_SUBSETS {
        prefetch_distances(masks[subset]);
    }

    for &triple in triples {
        let slot = slot_of(triple, &terms);
        keys[triple.subset() % SUBSETS] = match [slot[0].load(Ordering::Relaxed), slot[1].load(Ordering::Relaxed)] {
            [0, _] | [_, 0] => solve_and_store(triple, pairs, slot),
            words => cast(words),
        };
    }
}

#[cold]
fn solve_and_store(triple: Triple, pairs: &Pairs, slot: &Slot) -> Row {
    let three = Pairs::from_iter([pairs[triple.low], pairs[triple.middle], pairs[triple.high]]);
    let answers = by_subset(&three)[usize::from(three.all())];

    let words: [u64; 2] = cast(answers);
    slot[0].store(words[0], Ordering::Relaxed);
    slot[1].store(words[1], Ordering::Relaxed);
    answers
}
