//! Improves a board by small random changes, so that one case does the work of several.

use crate::model::Random;
use crate::problem::cards::board::{CELLS, Cell, Instance, MOST_PAIRS, SYMMETRIES};
use crate::problem::cards::faults::Trial;
use crate::problem::cards::generate::Labels;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// `worth` is `None` for a board that is not allowed. `keeps` is the slow part of the test, and is
/// asked only about boards that are worth as much as the last.
pub fn climb(
    start: Instance,
    steps: usize,
    random: &mut Random,
    worth: impl Fn(&Trial) -> Option<u64>,
    keeps: impl Fn(&Trial) -> bool,
) -> Instance {
    let mut best = (start, worth(&Trial::new(start)));
    for _ in 0..steps {
        let mut changed = change(best.0, random);
        while random.random_ratio(1, 3) {
            changed = change(changed, random);
        }
        if changed != best.0 {
            let trial = Trial::new(changed);
            let value = worth(&trial);
            if value >= best.1 && keeps(&trial) {
                best = (changed, value);
            }
        }
    }
    best.0
}

fn change(mut instance: Instance, random: &mut Random) -> Instance {
    let (pairs, kind) = (instance.board.pairs(), random.random_range(0..12u8));
    let mut cell = || usize::from(random.random_range(0..CELLS as Cell));
    let (a, b) = (cell(), cell());
    let cells = &mut instance.board.cells;
    match kind {
        0 | 1 => instance.cursor = a as Cell,
        2 => return instance.turned(a as u8 % SYMMETRIES),
        3 => {
            let order = Labels::Dense.draw(pairs.len() as u8, random);
            let labels: Vec<u8> = order.iter().map(|&place| pairs[usize::from(place) - 1].label).collect();
            return instance.relabelled(&labels);
        }
        4 | 5 => {
            let empty: Vec<usize> = (0..CELLS).filter(|&cell| cells[cell] == 0).collect();
            if let Some(unused) = (1..=MOST_PAIRS as u8).find(|label| !cells.contains(label)) {
                empty.sample(random, 2).for_each(|&cell| cells[cell] = unused);
            }
        }
        6 if pairs.len() > 1 => {
            // The highest label takes the place of the one removed, so that 1..k stays 1..k.
            let (removed, highest) = (pairs[a % pairs.len()], pairs[pairs.len() - 1]);
            highest.cells.iter().for_each(|&cell| cells[usize::from(cell)] = removed.label);
            removed.cells.iter().for_each(|&cell| cells[usize::from(cell)] = 0);
        }
        _ => cells.swap(a, b),
    }
    instance
}
