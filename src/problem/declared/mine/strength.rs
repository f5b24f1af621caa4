//! Measures a stored suite by the reference's mutants.

use super::catch::{Catches, Quota, can_catch};
use super::laboratory::{EXAMPLES_FOR_MUTANTS, Laboratory};
use super::pool::{Candidate, Pool};
use crate::model::{Input, Result};
use crate::problem::source::Bench;
use crate::problem::study::{MutantReport, MutantResult};
use std::collections::HashSet;

/// In the units of `Costs`. The cheapest cases are tried first, so it is large ones that a survivor may not meet.
const BUDGET_FOR_THE_SUITE: u64 = 12_000_000;
const BUDGET_FOR_OTHER_INPUTS: u64 = 2_000_000;

/// `others` are inputs outside the suite, which may show that a survivor is wrong.
pub fn try_mutants(
    laboratory: &Laboratory,
    cases: &[Input],
    others: Vec<Input>,
    enough: usize,
    bench: Bench<'_>,
) -> Result<MutantReport> {
    let mut by_size = cases.to_vec();
    by_size.sort_by_key(|input| input.text.len());
    let mutated =
        laboratory.mutated(|| Ok(by_size.iter().take(EXAMPLES_FOR_MUTANTS).cloned().collect()), bench.cancelled)?;
    if mutated.mutants.is_empty() {
        let obstacle = mutated.obstacle.clone().unwrap_or_else(|| "it has nothing that could be changed".to_owned());
        return Ok(MutantReport { obstacle: Some(obstacle), results: Vec::new() });
    }

    let mut pool = Pool::new(&laboratory.rules, mutated, &HashSet::new(), bench.cancelled);
    pool.add(by_size.into_iter().map(Candidate::new).collect())?;
    let in_suite = pool.candidates.len();
    let mut catches = Catches::new(&pool, bench.examiner()?);
    let (for_large_values, usual): (Vec<usize>, Vec<usize>) =
        (0..mutated.mutants.len()).partition(|&mutant| mutated.mutants[mutant].needs_large_values);
    let order: Vec<usize> = (0..in_suite).collect();
    let quota = Quota { catches: enough, tries: usize::MAX, budget: BUDGET_FOR_THE_SUITE };
    catches.try_mutants(&pool, &usual, &order, quota)?;
    catches.try_mutants(&pool, &for_large_values, &order, Quota { budget: BUDGET_FOR_THE_SUITE / 2, ..quota })?;

    let survivors: Vec<usize> =
        (0..mutated.mutants.len()).filter(|&mutant| catches.mutants[mutant].catchers().next().is_none()).collect();
    let usual_cost = pool.candidates.get(in_suite / 4).map_or(1, |candidate| pool.cost_of(candidate));
    pool.add(
        others.into_iter().take((BUDGET_FOR_OTHER_INPUTS / 2 / usual_cost) as usize).map(Candidate::new).collect(),
    )?;
    let mut outside: Vec<usize> = (in_suite..pool.candidates.len()).collect();
    outside.sort_by_key(|&number| pool.candidates[number].input.text.len());
    catches.try_mutants(
        &pool,
        &survivors,
        &outside,
        Quota { catches: 1, tries: usize::MAX, budget: BUDGET_FOR_OTHER_INPUTS },
    )?;

    let mut results = Vec::new();
    for (number, (mutant, record)) in mutated.mutants.iter().zip(&catches.mutants).enumerate() {
        // A narrower type is no fault where no value is too wide for it.
        if mutant.least_count > 1 && !(0..pool.candidates.len()).any(|candidate| can_catch(&pool, candidate, number)) {
            continue;
        }
        let from_outside = record.catchers().filter(|&candidate| candidate >= in_suite);
        let is_untried = |&case: &usize| {
            let might_catch = can_catch(&pool, case, number) || pool.candidates[case].answer().is_none();
            might_catch && !record.tried.contains_key(&case)
        };
        results.push(MutantResult {
            untried: (0..in_suite).filter(is_untried).count(),
            family: mutant.family,
            name: mutant.name.clone(),
            before: mutant.before.clone(),
            after: mutant.after.clone(),
            cases: record.catchers().filter(|&candidate| candidate < in_suite).count().min(enough),
            caught_by: from_outside
                .map(|candidate| pool.candidates[candidate].input.clone())
                .min_by_key(|input| input.text.len()),
        });
    }
    Ok(MutantReport { obstacle: None, results })
}
