//! How many cases of a suite catch each fault.

use super::choose::mine;
use crate::model::work::map_in_parallel;
use crate::model::{Random, Result};
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::{Stage, Trial, library};
use crate::problem::cards::generate::{Labels, Scope};
use rand::SeedableRng;
use std::collections::HashSet;

/// For each fault of the library, the number of `cases` that it fails. `progress` hears of each case.
pub fn catches(cases: &[Instance], progress: &(dyn Fn() + Sync)) -> Vec<usize> {
    let mut counts = vec![0; library().len()];
    for batch in cases.chunks(4096) {
        let by_case = map_in_parallel(batch, |&case| {
            progress();
            let trial = Trial::new(case);
            library().iter().map(|fault| fault.solver.fails(&trial)).collect::<Vec<bool>>()
        });
        for failed in by_case {
            counts.iter_mut().zip(failed).for_each(|(count, failed)| *count += usize::from(failed));
        }
    }
    counts
}

/// Mines without the faults of one stage or their witnesses. Returns each of those faults' names,
/// and whether the mined boards catch it all the same.
pub fn held_out(stage: Stage, count: usize, most_full: usize, seed: u64) -> Result<Vec<(&'static str, bool)>> {
    let scope = Scope { pairs: 1..=MOST_PAIRS as u8, labels: Labels::Dense, taken: &HashSet::new() };
    let mined = mine(count, most_full, &scope, |fault| fault.stage != stage, &mut Random::seed_from_u64(seed))?;
    let boards: Vec<Instance> = mined.iter().map(|case| case.instance).collect();
    let left_out = library().iter().zip(catches(&boards, &|| ())).filter(|(fault, _)| fault.stage == stage);
    // No board with labels 1..k can show that fault.
    let visible = left_out.filter(|(fault, _)| fault.family != crate::problem::cards::faults::ASSUMES_DENSE_LABELS);
    Ok(visible.map(|(fault, cases)| (fault.name.as_str(), cases > 0)).collect())
}
