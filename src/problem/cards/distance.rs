//! The reference solver's movement: the fewest keys between cells, given which cells hold cards.

use super::board::{CELLS, Cell, Mask, SIDE, members, row_and_column};
use super::lanes::{Lanes, Row, prefetch};
use parking_lot::Once;
use std::cell::UnsafeCell;
use wide::bytemuck::cast;
use wide::u64x2;

/// `[to][from]`: one key for each of row and column that differs, which no route can beat.
pub static AXES_APART: [Row; CELLS] = {
    let mut table = [[0; CELLS]; CELLS];
    let mut index = 0;
    while index < CELLS * CELLS {
        let to = index / CELLS;
        let from = index % CELLS;
        if to / SIDE != from / SIDE {
            table[to][from] += 1;
        }
        if to % SIDE != from % SIDE {
            table[to][from] += 1;
        }
        index += 1;
    }
    table
};

pub fn axes_apart(a: Cell, b: Cell) -> u8 {
    AXES_APART[usize::from(a)][usize::from(b)]
}

const EXCESS_BITS: u8 = 2;
const EXCESS_MASK: u8 = (1 << EXCESS_BITS) - 1;

/// The excess of each trip: the keys that it takes beyond `AXES_APART`. That is never more than 3, so a
/// board's 256 trips fit one cache line, and the solver is not left waiting for memory.
///
/// There is one `Row` for each row of targets. Its byte for a starting cell holds
/// the excess of the trips to that row's four cells.
#[repr(align(64))]
pub struct Distances([Row; SIDE]);

impl Distances {
    /// The excess of the trips to a cell, from each cursor.
    #[inline(always)]
    pub fn excess_to(&self, to: Cell) -> Lanes {
        let (row, column) = row_and_column(to);
        let words: u64x2 = cast(self.0[usize::from(row) % SIDE]);
        cast::<u64x2, Lanes>(words >> u32::from(column * EXCESS_BITS)) & Lanes::splat(EXCESS_MASK)
    }

    pub fn between(&self, from: Cell, to: Cell) -> u8 {
        let (row, column) = row_and_column(to);
        let byte = self.0[usize::from(row) % SIDE][usize::from(from) % CELLS];
        axes_apart(to, from) + ((byte >> (column * EXCESS_BITS)) & EXCESS_MASK)
    }
}

/// Cards come in pairs, so a mask's lowest bit follows from the others.
const EVEN_MASKS: usize = 1 << (CELLS - 1);

fn slot_of(cards: Mask) -> usize {
    usize::from(cards >> 1)
}

/// Filled one mask at a time, on first use. All zero at the start, so it costs nothing until then.
/// A `OnceLock` for each mask would put its flag beside the distances, and double the memory read.
struct Memo {
    slots: [UnsafeCell<Distances>; EVEN_MASKS],
    filled: [Once; EVEN_MASKS],
}

// SAFETY: only `distances` reads or writes a slot. It writes inside the slot's `Once`, and reads after it.
unsafe impl Sync for Memo {}

static MEMO: Memo = Memo {
    slots: [const { UnsafeCell::new(Distances([[0; CELLS]; SIDE])) }; EVEN_MASKS],
    filled: [const { Once::new() }; EVEN_MASKS],
};

/// The distances on a board whose whole pairs occupy `cards`.
#[inline(always)]
pub fn distances(cards: Mask) -> &'static Distances {
    debug_assert!(cards.count_ones().is_multiple_of(2));
    let slot = MEMO.slots[slot_of(cards)].get();

    MEMO.filled[slot_of(cards)].call_once(move || {
        // SAFETY: one thread alone gets here, and every other waits for it before reading the slot.
        unsafe { slot.write(Distances(packed_excess(cards))) }
    });
    // SAFETY: the slot's only write has ended, and `call_once` has made it visible to this thread.
    unsafe { &*slot }
}

/// Says that `distances` will be asked about these cards.
#[inline(always)]
pub fn prefetch_distances(cards: Mask) {
    prefetch(&MEMO.slots[slot_of(cards)]);
    prefetch(&MEMO.filled[slot_of(cards)]);
}

/// The rows of a `Distances`, by a breadth-first search from each cell.
fn packed_excess(cards: Mask) -> [Row; SIDE] {
    let neighbours: [Mask; CELLS] = std::array::from_fn(|cell| one_key_away(cards, cell as Cell));
    let mut rows = [[0; CELLS]; SIDE];

    for from in 0..CELLS as Cell {
        let mut seen: Mask = 0;
        let mut frontier: Mask = 1 << from;
        let mut keys = 0;
        while frontier != 0 {
            let mut next = 0;
            for to in members(frontier) {
                let (row, column) = row_and_column(to);
                let excess = keys - axes_apart(to, from);
                rows[usize::from(row)][usize::from(from)] |= excess << (column * EXCESS_BITS);
                next |= neighbours[usize::from(to)];
            }

            seen |= frontier;
            frontier = next & !seen;
            keys += 1;
        }
    }
    rows
}

/// On each side of the cell: the neighbour, and the nearest of the cards and the line's end.
fn one_key_away(cards: Mask, cell: Cell) -> Mask {
    const TOP_ROW: Mask = 0x000f;
    const LEFT_COLUMN: Mask = 0x1111;
    let (row, column) = row_and_column(cell);
    let here: Mask = 1 << cell;
    let earlier_cells = here - 1;

    let mut reach = 0;
    for line in [TOP_ROW << (row * SIDE as u8), LEFT_COLUMN << column] {
        let before = line & earlier_cells;
        if before != 0 {
            reach |= last_of(before) | last_of((before & cards) | first_of(before));
        }

        let after = line & !earlier_cells & !here;
        if after != 0 {
            reach |= first_of(after) | first_of((after & cards) | last_of(after));
        }
    }
    reach
}

fn first_of(cells: Mask) -> Mask {
    1 << cells.trailing_zeros()
}

fn last_of(cells: Mask) -> Mask {
    1 << cells.ilog2()
}
