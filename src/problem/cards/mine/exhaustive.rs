//! Searches every board, for what sampling would miss: the extreme answers, and the rarest failures.

use super::kinds::Extreme;
use super::necessity::extreme_answer;
use crate::model::Random;
use crate::problem::cards::board::{CELLS, Cell, Instance, MOST_PAIRS, Mask};
use crate::problem::cards::faults::{Trial, WrongSolver};
use crate::problem::cards::generate::Labels;
use crate::problem::cards::lanes::Row;
use crate::problem::cards::space::{BoardsOnMask, instance_count, masks, nth_instance};
use crate::problem::cards::table::{Cores, Tables, by_the_rules};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

pub const KEPT_PER_SIZE: usize = 3;
/// Larger boards are too many to play out one by one.
const MOST_PAIRS_PLAYED_OUT: usize = 3;

/// How many instances of one size a search found, and some of them.
pub struct Found {
    pub count: u64,
    pub examples: Vec<Instance>,
}

impl Found {
    fn on_masks<'a>(by_mask: impl IntoIterator<Item = &'a FoundOnMask>) -> Self {
        let mut found = Self { count: 0, examples: Vec::new() };
        for part in by_mask {
            found.count += part.count;
            found.examples.extend(part.first);
        }
        found
    }

    fn keep_a_few(&mut self, random: &mut Random) {
        self.examples.shuffle(random);
        self.examples.truncate(KEPT_PER_SIZE);
    }
}

struct FoundOnMask {
    count: u64,
    first: Option<Instance>,
}

/// `wanted` says, for the board with a number, at which cursors it is wanted.
fn scan(boards: &BoardsOnMask, wanted: impl Fn(usize) -> [bool; CELLS]) -> FoundOnMask {
    let mut found = FoundOnMask { count: 0, first: None };
    for number in 0..boards.count() {
        let is_wanted = wanted(number);
        if is_wanted == [false; CELLS] {
            continue;
        }

        for cursor in (0..CELLS).filter(|&cursor| is_wanted[cursor]) {
            found.count += 1;
            if found.first.is_none() {
                found.first = Some(boards.instance(number, cursor as Cell));
            }
        }
    }
    found
}

/// Some instances with the smallest answer, and with the largest, for each size.
pub fn extremes() -> Vec<Instance> {
    const EXTREMES: [Extreme; 2] = [Extreme::Smallest, Extreme::Largest];
    let mut random = Random::seed_from_u64(1);
    let mut tables = Tables::new([&by_the_rules]);

    let mut instances = Vec::new();
    for pairs in 1..=MOST_PAIRS {
        let by_mask = tables.advance(Cores::All, |mask, [answers]| {
            EXTREMES.map(|extreme| with_answer(extreme_answer(extreme, pairs), mask, answers))
        });

        for extreme in EXTREMES {
            let mut found = Found::on_masks(by_mask.iter().map(|by_extreme| &by_extreme[extreme as usize]));
            found.keep_a_few(&mut random);
            instances.extend(found.examples);
        }
    }
    instances
}

fn with_answer(keys: u8, mask: Mask, answers: &[Row]) -> FoundOnMask {
    scan(&BoardsOnMask::new(mask), |number| answers[number].map(|answer| answer == keys))
}

/// The solver's failures with one pair, with two, and so on. A fault in distances is tabulated, and one
/// that rules out turns is tried on every first turn. Any other is played out on every small instance.
pub fn failures_by_size(solver: &WrongSolver, random: &mut Random) -> Vec<Found> {
    let mut by_size: Vec<Found> = if solver.only_changes_distances() {
        tabulated_failures(solver)
    } else if solver.only_rules_out_turns() {
        (1..=MOST_PAIRS).map(|pairs| lost_first_turns(solver, pairs)).collect()
    } else {
        (1..=MOST_PAIRS_PLAYED_OUT).map(|pairs| played_out_failures(solver, pairs)).collect()
    };

    for found in &mut by_size {
        found.keep_a_few(random);
    }
    by_size
}

fn tabulated_failures(solver: &WrongSolver) -> Vec<Found> {
    let by_the_solver = |cards| solver.distances(cards);
    let mut tables = Tables::new([&by_the_rules, &by_the_solver]);

    let mut by_size = Vec::new();
    for _ in 1..=MOST_PAIRS {
        let by_mask = tables.advance(Cores::All, |mask, [right, given]| {
            scan(&BoardsOnMask::new(mask), |number| differences(&right[number], &given[number]))
        });
        by_size.push(Found::on_masks(&by_mask));
    }
    by_size
}

#[inline]
fn differences(right: &Row, given: &Row) -> [bool; CELLS] {
    std::array::from_fn(|cursor| right[cursor] != given[cursor])
}

fn lost_first_turns(solver: &WrongSolver, pairs: usize) -> Found {
    let by_mask: Vec<FoundOnMask> = masks(pairs).par_iter().map(|&mask| lost_on_mask(solver, mask)).collect();
    Found::on_masks(&by_mask)
}

fn lost_on_mask(solver: &WrongSolver, mask: Mask) -> FoundOnMask {
    let boards = BoardsOnMask::new(mask);
    scan(&boards, |number| {
        // A trial holds the answers from every cursor, whichever it was made with.
        let trial = Trial::new(boards.instance(number, 0));
        std::array::from_fn(|cursor| solver.loses_first_turn(&trial, cursor as Cell))
    })
}

fn played_out_failures(solver: &WrongSolver, pairs: usize) -> Found {
    let instances = (0..instance_count(pairs)).into_par_iter().map(|number| labelled_instance(pairs, number));
    let examples: Vec<Instance> = instances.filter(|&instance| solver.fails(&Trial::new(instance))).collect();
    Found { count: examples.len() as u64, examples }
}

/// The instance with that number, under labels drawn for it alone.
fn labelled_instance(pairs: usize, number: u64) -> Instance {
    let labels = Labels::Dense.draw(pairs as u8, &mut Random::seed_from_u64(number));
    nth_instance(pairs, number).relabelled(&labels)
}
