//! Improves a board by small random changes, so that one case does the work of several.

use crate::model::Random;
use crate::problem::cards::board::{CELLS, Cell, EMPTY, Instance, MOST_PAIRS, SYMMETRIES};
use crate::problem::cards::faults::Trial;
use crate::problem::cards::generate::Labels;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A step goes on to one more change once in this many times.
const ODDS_OF_ANOTHER_CHANGE: u32 = 3;

/// `worth` is `None` for a board that is not allowed. `keeps` is the slow part of the test, and is
/// asked only about boards that are worth as much as the last.
pub fn climb(
    start: Instance,
    steps: usize,
    random: &mut Random,
    worth: impl Fn(&Trial) -> Option<u64>,
    keeps: impl Fn(&Trial) -> bool,
) -> Instance {
    let mut best = start;
    let mut best_worth = worth(&Trial::new(start));

    for _ in 0..steps {
        let mut candidate = changed(best, random);
        while random.random_ratio(1, ODDS_OF_ANOTHER_CHANGE) {
            candidate = changed(candidate, random);
        }
        if candidate == best {
            continue;
        }

        let trial = Trial::new(candidate);
        let candidate_worth = worth(&trial);
        if candidate_worth >= best_worth && keeps(&trial) {
            best = candidate;
            best_worth = candidate_worth;
        }
    }
    best
}

#[derive(Clone, Copy)]
enum Change {
    MoveCursor,
    Turn,
    ShuffleLabels,
    AddPair,
    RemovePair,
    SwapCells,
}

impl Change {
    /// Each is as likely as its range of rolls is long.
    fn draw(random: &mut Random) -> Self {
        match random.random_range(0..12u8) {
            0..=1 => Self::MoveCursor,
            2 => Self::Turn,
            3 => Self::ShuffleLabels,
            4..=5 => Self::AddPair,
            6 => Self::RemovePair,
            _ => Self::SwapCells,
        }
    }
}

fn changed(mut instance: Instance, random: &mut Random) -> Instance {
    // Every change draws both cells, needed or not. What a seed generates depends on that.
    let change = Change::draw(random);
    let cell = random.random_range(0..CELLS as Cell);
    let other_cell = random.random_range(0..CELLS as Cell);

    match change {
        Change::MoveCursor => Instance { cursor: cell, ..instance },
        Change::Turn => instance.turned(cell % SYMMETRIES),
        Change::ShuffleLabels => with_labels_shuffled(instance, random),
        Change::AddPair => with_another_pair(instance, random),
        Change::RemovePair if instance.pair_count() > 1 => without_pair(instance, cell % instance.pair_count()),
        Change::RemovePair | Change::SwapCells => {
            instance.board.cells.swap(cell.into(), other_cell.into());
            instance
        }
    }
}

fn with_labels_shuffled(instance: Instance, random: &mut Random) -> Instance {
    let pairs = instance.board.pairs();
    let ranks = Labels::Dense.draw(instance.pair_count(), random);
    let labels: Vec<u8> = ranks.iter().map(|&rank| pairs[usize::from(rank) - 1].label).collect();
    instance.relabelled(&labels)
}

/// A full board stays as it is.
fn with_another_pair(mut instance: Instance, random: &mut Random) -> Instance {
    let cells = &mut instance.board.cells;
    if let Some(unused) = (1..=MOST_PAIRS as u8).find(|label| !cells.contains(label)) {
        let empty: Vec<usize> = (0..CELLS).filter(|&cell| cells[cell] == EMPTY).collect();
        for &cell in empty.sample(random, 2) {
            cells[cell] = unused;
        }
    }
    instance
}

fn without_pair(mut instance: Instance, index: u8) -> Instance {
    let pairs = instance.board.pairs();
    let removed = pairs[usize::from(index)];
    let highest = pairs[pairs.len() - 1];

    // The highest label takes the place of the one removed, so that 1..k stays 1..k.
    instance.board.fill(highest.cells, removed.label);
    instance.board.fill(removed.cells, EMPTY);
    instance
}
