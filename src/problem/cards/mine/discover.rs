//! Finds the witnesses afresh: by sampling, and exhaustively where sampling finds too few.

use super::exhaustive::{KEPT_PER_SIZE, extremes, failures_by_size};
use super::rare::rare_properties;
use super::spares::find_spares;
use super::witnesses::{Entry, Target, Witnesses};
use crate::model::Random;
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::{Trial, WrongSolver, library};
use crate::problem::cards::generate::{Labels, random_instance};
use rand::SeedableRng;
use rayon::prelude::*;

/// Boards of each size tried against every fault; fewer where they are slow.
const FAULT_SAMPLE: [usize; MOST_PAIRS] = [1000, 10_000, 20_000, 20_000, 8000, 3000];
/// Boards with gapped labels, for a fault that none of those shows.
const GAPPED_SAMPLE: usize = 3000;
const MOST_GAPPED_PAIRS: u8 = 4;
/// The hits are counted after each batch of so many boards.
const BATCH: usize = 4000;
/// A fault that fails fewer of its sample than this is searched for exhaustively.
const TOO_FEW_HITS: usize = 8;
/// One that fails so many needs just the one board that proves it wrong.
const PLENTY_OF_HITS: usize = 300;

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

    // Boards with rare properties are likely to show rare faults too.
    let mut random = Random::seed_from_u64(0);
    let mut sample = dense_sample(&mut random);
    sample.extend(by_property.iter().flat_map(|entry| &entry.boards));
    sample.extend(&extremes);
    let gapped = gapped_sample(&mut random);

    let mut witnesses = Witnesses::default();
    let mut exact_counts = Vec::new();
    for (index, fault) in library().iter().enumerate() {
        progress(index + 1, steps);
        let target = Target::Fault(index);

        let mut hits = failures(&fault.solver, &sample);
        if hits.is_empty() {
            hits = failures(&fault.solver, &gapped);
        }
        if hits.len() < TOO_FEW_HITS {
            let by_size = failures_by_size(&fault.solver, &mut random);
            exact_counts.push((target, by_size.iter().map(|found| found.count).collect()));
            hits.extend(by_size.into_iter().flat_map(|found| found.examples));
        }

        witnesses.entries.push(entry_for(target, hits));
    }

    witnesses.entries.extend(by_property);
    witnesses.entries.extend(find_spares(&witnesses.entries));
    Discovery { witnesses, exact_counts }
}

fn dense_sample(random: &mut Random) -> Vec<Instance> {
    let mut sample = Vec::new();
    for (pairs, count) in (1..).zip(FAULT_SAMPLE) {
        for _ in 0..count {
            sample.push(random_instance(pairs, Labels::Dense, random));
        }
    }
    sample
}

fn gapped_sample(random: &mut Random) -> Vec<Instance> {
    let sizes = (1..=MOST_GAPPED_PAIRS).cycle().take(GAPPED_SAMPLE);
    sizes.map(|pairs| random_instance(pairs, Labels::Gapped, random)).collect()
}

/// The boards that the solver fails, until they are plenty.
fn failures(solver: &WrongSolver, boards: &[Instance]) -> Vec<Instance> {
    let mut hits = Vec::new();
    for batch in boards.chunks(BATCH) {
        hits.par_extend(batch.par_iter().filter(|&&board| solver.fails(&Trial::new(board))));
        if hits.len() >= PLENTY_OF_HITS {
            break;
        }
    }
    hits
}

fn entry_for(fault: Target, hits: Vec<Instance>) -> Entry {
    let is_common = hits.len() >= PLENTY_OF_HITS;
    let mut entry = Entry::of_smallest(fault, hits, KEPT_PER_SIZE);
    if is_common {
        entry.boards.truncate(1);
    }
    entry
}
