//! The reference solver's movement: the fewest keys between cells, given which cells hold cards.

use super::board::{CELLS, Cell, Mask, members};
use super::lanes::{Row, prefetch};
use crate::model::work::lock;
use std::cell::UnsafeCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

/// `[to][from]`: one key for each of row and column that differs, which no route can beat.
pub static AXES_APART: [Row; CELLS] = {
    let mut table = [[0; CELLS]; CELLS];
    let mut index = 0;
    while index < CELLS * CELLS {
        let (to, from) = (index / CELLS, index % CELLS);
        table[to][from] = (to / 4 != from / 4) as u8 + (to % 4 != from % 4) as u8;
        index += 1;
    }
    table
};

/// The keys that each trip takes beyond `AXES_APART`. That is never more than 3, so a board's
/// 256 trips fit one cache line, and the solver is not left waiting for memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Distances([Row; 4]);

impl Distances {
    const ZERO: Self = Self([[0; CELLS]; 4]);

    /// The row with the excess of the trips to a cell, and the bit at which it starts in each byte.
    #[inline(always)]
    pub fn excess_to(&self, to: Cell) -> (&Row, u8) {
        (&self.0[usize::from(to / 4 % 4)], to % 4 * 2)
    }

    pub fn between(&self, from: Cell, to: Cell) -> u8 {
        let (row, shift) = self.excess_to(to);
        AXES_APART[usize::from(to)][usize::from(from)] + (row[usize::from(from)] >> shift & 3)
    }
}

/// Cards come in pairs, so a mask's lowest bit follows from the others.
const EVEN_MASKS: usize = 1 << (CELLS - 1);

/// Filled one mask at a time, on first use. All zero at the start, so it costs nothing until then.
struct Memo {
    distances: UnsafeCell<[Distances; EVEN_MASKS]>,
    ready: [AtomicBool; EVEN_MASKS],
}

// SAFETY: a slot is written once, under `FILLING`, before its `ready` flag is released, and is read
// only after that flag was acquired.
unsafe impl Sync for Memo {}

static MEMO: Memo = Memo {
    distances: UnsafeCell::new([Distances::ZERO; EVEN_MASKS]),
    ready: [const { AtomicBool::new(false) }; EVEN_MASKS],
};
static FILLING: Mutex<()> = Mutex::new(());

/// The distances on a board whose whole pairs occupy `cards`.
#[inline(always)]
pub fn distances(cards: Mask) -> &'static Distances {
    debug_assert!(cards.count_ones().is_multiple_of(2));
    let index = usize::from(cards >> 1);
    let slot = MEMO.distances.get().cast::<Distances>().wrapping_add(index);
    if !MEMO.ready[index].load(Ordering::Acquire) {
        fill(cards, slot, &MEMO.ready[index]);
    }
    // SAFETY: `index` is in bounds, and the slot is ready, so nothing writes to it again.
    unsafe { &*slot }
}

/// Says that `distances` will be asked about these cards.
#[inline(always)]
pub fn expect(cards: Mask) {
    prefetch(MEMO.distances.get().cast::<Distances>().wrapping_add(usize::from(cards >> 1)));
    prefetch(&MEMO.ready[usize::from(cards >> 1)]);
}

#[cold]
fn fill(cards: Mask, slot: *mut Distances, ready: &AtomicBool) {
    let computed = search(cards);
    let _filling = lock(&FILLING);
    if !ready.load(Ordering::Acquire) {
        // SAFETY: the lock excludes other writers, and nothing reads a slot that is not ready.
        unsafe { slot.write(computed) };
        ready.store(true, Ordering::Release);
    }
}

fn search(cards: Mask) -> Distances {
    let one_key: [Mask; CELLS] = std::array::from_fn(|cell| one_key_away(cards, cell as Cell));
    let mut distances = Distances::ZERO;
    for from in members(Mask::MAX).map(usize::from) {
        let (mut seen, mut frontier, mut keys): (Mask, Mask, u8) = (0, 1 << from, 0);
        while frontier != 0 {
            seen |= frontier;
            for to in members(frontier).map(usize::from) {
                distances.0[to / 4][from] |= (keys - AXES_APART[to][from]) << (to % 4 * 2);
            }
            frontier = members(frontier).fold(0, |next, cell| next | one_key[usize::from(cell)]) & !seen;
            keys += 1;
        }
    }
    distances
}

fn one_key_away(cards: Mask, cell: Cell) -> Mask {
    let here: Mask = 1 << cell;
    let mut reach = 0;
    for line in [0x000f << (cell & 12), 0x1111 << (cell & 3)] {
        let (before, after): (Mask, Mask) = (line & (here - 1), line & !(here - 1) & !here);
        // On each side: the neighbour, then the nearest of the cards and the line's end.
        if before != 0 {
            let end = 1 << before.trailing_zeros();
            reach |= 1 << before.ilog2() | 1 << (before & cards | end).ilog2();
        }
        if after != 0 {
            let end = 1 << after.ilog2();
            reach |= 1 << after.trailing_zeros() | 1 << (after & cards | end).trailing_zeros();
        }
    }
    reach
}
