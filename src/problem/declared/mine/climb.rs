//! Edits the most unusual candidates, again and again, toward extreme answers, most work and rare branches.

use super::goal::Goal;
use super::pool::{Candidate, Pool};
use super::want::Want;
use crate::model::{Input, Random, Result, Value};
use crate::problem::declared::inputs::Test;
use crate::problem::declared::programs::Memory;
use crate::problem::declared::vary::vary;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const SMALLEST_WAVE: u64 = 96;
/// A wave's runs cost so many times the starts of its batches.
const RUNS_PER_START: u64 = 2;
/// A parent may cost at most one part in so many of the budget.
const PARENTS_PER_BUDGET: u64 = 150;
const RAREST_WANTS: usize = 48;

pub struct Climb {
    pub budget: u64,
    pub most_candidates: usize,
    pub cost_of_making: u64,
    /// What a child must keep to.
    pub sizes: RangeInclusive<u64>,
    pub farthest_number: u64,
    /// Unless its parent had more. A graph of many vertices and two edges is short, and is no small case.
    pub farthest_count: u64,
}

impl Climb {
    pub fn run(&self, pool: &mut Pool<'_>, random: &mut Random) -> Result<()> {
        let costs = pool.mutated.costs;
        let wave = (RUNS_PER_START * costs.start / costs.run).max(SMALLEST_WAVE);
        let end = pool.spent + self.budget;
        for _ in 0..self.most_candidates.div_ceil(wave as usize) {
            let [main, others, rare] = self.parents(pool);
            let mut parents = Vec::new();
            let mut cost = pool.spent;
            while (parents.len() as u64) < wave && cost < end {
                let kinds: Vec<&Vec<usize>> =
                    [&main, &main, &others, &rare, &rare].into_iter().filter(|kind| !kind.is_empty()).collect();
                let Some(&parent) = kinds.choose(random).and_then(|kind| kind.choose(random)) else { break };
                cost += pool.cost_of(&pool.candidates[parent]) + self.cost_of_making;
                parents.push(parent);
            }
            if parents.is_empty() {
                break;
            }
            self.add_children(pool, &parents, random)?;
        }
        Ok(())
    }

    /// The best of each size at the main goals, the same at the others, and the holders of the rarest wants.
    fn parents(&self, pool: &Pool<'_>) -> [Vec<usize>; 3] {
        let is_cheap = |&number: &usize| {
            let candidate = &pool.candidates[number];
            candidate.answer().is_some()
                && pool.cost_of(candidate) <= (self.budget / PARENTS_PER_BUDGET).max(2 * pool.mutated.costs.run)
        };
        let cheap = (0..pool.candidates.len()).filter(is_cheap);

        let (mut main, mut others) = (Vec::new(), Vec::new());
        for (goal, _, best) in pool.best_for_each_size(cheap.clone()) {
            if matches!(goal, Goal::MostAt(_)) { &mut others } else { &mut main }.push(best);
        }

        let mut holders: BTreeMap<&Want, (usize, usize)> = BTreeMap::new();
        for number in cheap {
            for want in pool.candidates[number].wants.iter().filter(|want| !matches!(want, Want::Fact(_))) {
                let (count, latest) = holders.entry(want).or_default();
                (*count, *latest) = (*count + 1, number);
            }
        }
        let mut rarest: Vec<(usize, usize)> = holders.into_values().collect();
        rarest.sort_unstable();
        [main, others, rarest.into_iter().take(RAREST_WANTS).map(|(_, latest)| latest).collect()]
    }

    /// One child for each entry of `parents`, where a valid one is found.
    pub fn add_children(&self, pool: &mut Pool<'_>, parents: &[usize], random: &mut Random) -> Result<()> {
        let format = &pool.rules.format;
        let Some(inputs) = format.inputs() else { return Ok(()) };
        let couples: Vec<(usize, usize, Random)> = parents
            .iter()
            .map(|&parent| (parent, parents[random.random_range(0..parents.len())], Random::from_rng(random)))
            .collect();

        let child = |(parent, donor, mut random): (usize, usize, Random)| -> Result<Option<Input>> {
            let [tests, donor] = [parent, donor].map(|number| format.tests_of(&pool.candidates[number].input));
            let tests = tests?;
            let most_count = self.farthest_count.max(inputs.greatest_count(&tests));
            let varied = vary(inputs, &tests, &donor?, &mut random)
                .filter(|varied| self.has_small_enough_numbers(varied) && inputs.greatest_count(varied) <= most_count);
            let input = varied.map(|varied| format.input_of(&varied));
            Ok(input.filter(|input| self.sizes.contains(&input.size) && pool.rules.read_back(input).is_ok()))
        };
        let children = couples.into_par_iter().map(child).collect::<Result<Vec<_>>>()?;
        let children = pool.rules.without_rejected(children, Memory::Keep, pool.cancelled)?;
        pool.spent += self.cost_of_making * parents.len() as u64;
        let as_candidate = |(child, &parent): (Option<Input>, &usize)| {
            Some(Candidate { founder: Some(pool.founder_of(parent)), ..Candidate::new(child?) })
        };
        let children = children.into_iter().zip(parents).filter_map(as_candidate).collect();
        pool.add(children)
    }

    fn has_small_enough_numbers(&self, tests: &[Test]) -> bool {
        tests.iter().flatten().filter_map(Value::whole).all(|number| number.unsigned_abs() <= self.farthest_number)
    }
}
