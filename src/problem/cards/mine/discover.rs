//! Finds the witnesses afresh: by sampling, and exhaustively where sampling finds too few.

use super::necessity::{LARGEST_ANSWERS, properties};
use super::property::PROPERTY_COUNT;
use super::witnesses::{Target, Witnesses};
use crate::model::Random;
use crate::model::work::{cores, map_in_parallel};
use crate::problem::cards::board::{Board, CELLS, Cell, Instance, MOST_PAIRS, Mask};
use crate::problem::cards::faults::{Trial, WrongSolver, library};
use crate::problem::cards::generate::{Labels, random_instance};
use crate::problem::cards::lanes::{Native, Row};
use crate::problem::cards::space::{boards_on, instance_count, masks, matchings, nth_instance};
use crate::problem::cards::table::{Tables, by_the_rules};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use std::collections::BTreeMap;

/// Boards of each size tried against every fault; fewer where they are slow.
const FAULT_SAMPLE: [usize; MOST_PAIRS] = [1000, 10_000, 20_000, 20_000, 8000, 3000];
const PROPERTY_SAMPLE: u64 = 1_000_000;
/// Mining's own random boards find a property that is more frequent than one in this many.
const RARE_PROPERTY: u64 = 2000;
/// A fault that fails fewer of its sample than this is searched for exhaustively.
const TOO_FEW_HITS: usize = 8;
/// One that fails so many needs just the one board that proves it wrong.
const PLENTY_OF_HITS: usize = 300;
const KEPT_PER_SIZE: usize = 3;
const KEPT_SIZES: usize = 3;

pub struct Discovery {
    pub witnesses: Witnesses,
    /// For the faults searched exhaustively, the instances failed at each size that was searched.
    pub exact_counts: Vec<(Target, Vec<u64>)>,
}

/// `progress` hears how many of how many steps are done.
pub fn discover(progress: &dyn Fn(usize, usize)) -> Discovery {
    let steps = library().len() + 1;
    progress(0, steps);
    let extremes = extremes();
    let by_property = rare_properties(&extremes);
    let mut random = Random::seed_from_u64(0);
    let mut sample = Vec::new();
    for (pairs, count) in (1..).zip(FAULT_SAMPLE) {
        sample.extend((0..count).map(|_| random_instance(pairs, Labels::Dense, &mut random)));
    }
    sample.extend(by_property.iter().flat_map(|(_, boards)| boards).chain(&extremes));
    let gapped: Vec<Instance> =
        (0..3000).map(|index| random_instance(1 + index as u8 % 4, Labels::Gapped, &mut random)).collect();
    let mut discovery = Discovery { witnesses: Witnesses::default(), exact_counts: Vec::new() };
    for (index, fault) in library().iter().enumerate() {
        progress(index + 1, steps);
        let mut hits = failures(&fault.solver, &sample);
        if hits.is_empty() {
            hits = failures(&fault.solver, &gapped);
        }
        if hits.len() < TOO_FEW_HITS {
            let (counts, found) = search_exhaustively(&fault.solver, &mut random);
            discovery.exact_counts.push((Target::Fault(index), counts));
            hits.extend(found);
        }
        let kept = if hits.len() >= PLENTY_OF_HITS { 1 } else { usize::MAX };
        discovery.witnesses.entries.push((Target::Fault(index), smallest(hits, KEPT_PER_SIZE).take(kept).collect()));
    }
    discovery.witnesses.entries.extend(by_property);
    discovery
}

fn failures(solver: &WrongSolver, boards: &[Instance]) -> Vec<Instance> {
    let mut hits = Vec::new();
    for batch in boards.chunks(4000) {
        let failed = map_in_parallel(batch, |&board| solver.fails(&Trial::new(board)).then_some(board));
        hits.extend(failed.into_iter().flatten());
        if hits.len() >= PLENTY_OF_HITS {
            break;
        }
    }
    hits
}

/// The first few distinct boards of each of the smallest sizes.
fn smallest(boards: Vec<Instance>, per_size: usize) -> impl Iterator<Item = Instance> {
    let mut by_size: BTreeMap<u8, Vec<Instance>> = BTreeMap::new();
    for board in boards {
        let kept = by_size.entry(board.pair_count()).or_default();
        if kept.len() < per_size && !kept.contains(&board) {
            kept.push(board);
        }
    }
    by_size.into_values().take(KEPT_SIZES).flatten()
}

/// How many of a mask's instances are `wanted`, and the first of them.
fn scan(mask: Mask, boards: usize, wanted: impl Fn(usize) -> [bool; CELLS]) -> (u64, Option<Instance>) {
    let (mut count, mut first) = (0, None);
    for (rank, cursors) in
        (0..boards).map(|rank| (rank, wanted(rank))).filter(|(_, cursors)| *cursors != [false; CELLS])
    {
        for cursor in (0..CELLS).filter(|&cursor| cursors[cursor]) {
            count += 1;
            first.get_or_insert_with(|| Instance {
                board: Board::from_pairs(&boards_on(mask)(rank)),
                cursor: cursor as Cell,
            });
        }
    }
    (count, first)
}

/// Some instances with the largest answer, and with the smallest, for each size.
fn extremes() -> Vec<Instance> {
    let mut random = Random::seed_from_u64(1);
    let mut tables = Tables::new([&by_the_rules]);
    let mut extremes = Vec::new();
    for (pairs, &largest) in (0..).zip(&LARGEST_ANSWERS).skip(1) {
        let by_mask = tables.advance::<Native, _>(cores(), |mask, [answers]| {
            [4 * pairs - 1, largest]
                .map(|keys| scan(mask, answers.len(), |rank| answers[rank].map(|answer| answer == keys)).1)
        });
        for end in 0..2 {
            let mut found: Vec<Instance> = by_mask.iter().filter_map(|ends| ends[end]).collect();
            found.shuffle(&mut random);
            extremes.extend(found.into_iter().take(KEPT_PER_SIZE));
        }
    }
    extremes
}

/// The instance with that number, under labels drawn for it alone.
fn numbered(pairs: u8, number: u64) -> Instance {
    nth_instance(pairs.into(), number).relabelled(&Labels::Dense.draw(pairs, &mut Random::seed_from_u64(number)))
}

/// Failures by size, and some of them. A fault in distances is tabulated, and one that rules out turns
/// is tried on every first turn. Any other is played out on every instance of up to three pairs.
fn search_exhaustively(solver: &WrongSolver, random: &mut Random) -> (Vec<u64>, Vec<Instance>) {
    let faulty = |mask| solver.distances(mask);
    let mut tables = Tables::new([&by_the_rules, &faulty]);
    let differ = |right: &Row, given: &Row| {
        if right == given { [false; CELLS] } else { std::array::from_fn(|at| right[at] != given[at]) }
    };
    let (mut counts, mut found) = (Vec::new(), Vec::new());
    for pairs in 1..=if solver.only_changes_distances() || solver.only_rules_out_turns() { MOST_PAIRS as u8 } else { 3 }
    {
        let parts = if solver.only_changes_distances() {
            tables.advance::<Native, _>(cores(), |mask, [right, given]| {
                scan(mask, right.len(), |rank| differ(&right[rank], &given[rank]))
            })
        } else if solver.only_rules_out_turns() {
            map_in_parallel(masks(pairs.into()), |&mask| {
                let board = boards_on(mask);
                scan(mask, matchings(pairs.into()).len(), |rank| {
                    let trial = Trial::new(Instance { board: Board::from_pairs(&board(rank)), cursor: 0 });
                    std::array::from_fn(|cursor| solver.loses_first_turn(&trial, cursor as Cell))
                })
            })
        } else {
            let numbers: Vec<u64> = (0..instance_count(pairs.into())).collect();
            let failure =
                |&number: &u64| Some(numbered(pairs, number)).filter(|&board| solver.fails(&Trial::new(board)));
            map_in_parallel(&numbers, failure).into_iter().flatten().map(|board| (1, Some(board))).collect()
        };
        counts.push(parts.iter().map(|&(count, _)| count).sum());
        let mut boards: Vec<Instance> = parts.into_iter().filter_map(|(_, board)| board).collect();
        boards.shuffle(random);
        found.extend(boards.into_iter().take(KEPT_PER_SIZE));
    }
    (counts, found)
}

fn rare_properties(extremes: &[Instance]) -> Vec<(Target, Vec<Instance>)> {
    const BATCH: u64 = 20_000;
    let batches: Vec<(u8, u64)> = (1..=MOST_PAIRS as u8)
        .flat_map(|pairs| (0..PROPERTY_SAMPLE / BATCH).map(move |batch| (pairs, batch)))
        .collect();
    let tally = |boards: &mut dyn Iterator<Item = Instance>| {
        let mut seen = vec![(0u64, None); PROPERTY_COUNT];
        for board in boards {
            for property in properties(&Trial::new(board)).iter() {
                seen[property] = (seen[property].0 + 1, Some(board));
            }
        }
        seen
    };
    let mut tallies = map_in_parallel(&batches, |&(pairs, batch)| {
        let mut random = Random::seed_from_u64(batch << 8 | u64::from(pairs));
        tally(&mut (0..BATCH).map(|_| random_instance(pairs, Labels::Dense, &mut random)))
    });
    tallies.extend(extremes.iter().map(|&board| tally(&mut std::iter::once(board))));
    let witnesses = |property: usize| {
        let hits: u64 = tallies.iter().map(|seen| seen[property].0).sum();
        let boards = tallies.iter().filter_map(|seen| seen[property].1).collect();
        let is_rare = hits > 0 && hits * RARE_PROPERTY < PROPERTY_SAMPLE * MOST_PAIRS as u64;
        is_rare.then(|| (Target::Property(property), smallest(boards, 2).collect()))
    };
    (0..PROPERTY_COUNT).filter_map(witnesses).collect()
}
