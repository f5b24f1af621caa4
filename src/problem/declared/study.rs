//! A declared problem's means of finding out why a submission fails, and how strong a suite is.

use super::draw::{Fill, Intent, one_of};
use super::facts::facts_of;
use super::maker::{LARGEST_SIZE, Maker, Order};
use super::mine::{Laboratory, small_orders, try_mutants};
use super::programs::Memory;
use super::series::series_up_to;
use super::vary::vary;
use crate::model::{Cancelled, Input, Random, Result};
use crate::problem::examiner::Answered;
use crate::problem::facts::Facts;
use crate::problem::source::Bench;
use crate::problem::study::{MutantReport, Scale, Series, Study};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::sync::Arc;
use std::time::Duration;

/// Where no case is longer, even the largest inputs count as small.
const LONGEST_SHORT_CASE: f64 = 2000.0;
const INPUTS_FOR_SURVIVORS: usize = 200;

pub struct DeclaredStudy {
    pub laboratory: Arc<Laboratory>,
    pub makers: Vec<Maker>,
}

impl Study for DeclaredStudy {
    fn facts(&self, case: Answered<'_>) -> Result<Facts> {
        facts_of(&self.laboratory.rules.format, case.input, Some(case.answer))
    }

    fn fresh(&self, scale: Scale, count: usize, random: &mut Random, cancelled: Cancelled<'_>) -> Result<Vec<Input>> {
        let rules = &self.laboratory.rules;
        let mut inputs = Vec::new();
        for maker in &self.makers {
            let is_short = matches!(maker, Maker::Forms) && rules.extent.bytes <= LONGEST_SHORT_CASE;
            let mut orders = small_orders(rules, count.div_ceil(self.makers.len()), random);
            for order in &mut orders {
                if scale == Scale::Large || (is_short && random.random_ratio(1, 3)) {
                    let reach =
                        rules.extent.reach_of(u64::MAX, one_of([Fill::Any, Fill::UpperHalf, Fill::Full], random));
                    let intent = if random.random_ratio(1, 4) { Intent::Corner } else { order.intent };
                    *order = Order {
                        reach,
                        intent,
                        size: random.random_range(LARGEST_SIZE / 3..=LARGEST_SIZE),
                        ..order.clone()
                    };
                }
            }
            let made = maker.make(rules, orders, Memory::Forget, cancelled)?;
            inputs.extend(made.into_iter().filter(|made| made.objection.is_none()).map(|made| made.input));
        }
        Ok(inputs)
    }

    fn varied(
        &self,
        parents: &[Input],
        count: usize,
        random: &mut Random,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<Input>> {
        let rules = &self.laboratory.rules;
        let Some(inputs) = rules.format.inputs().filter(|_| self.makers.iter().any(|maker| maker.allows_edits(rules)))
        else {
            return Ok(Vec::new());
        };
        let parents = parents.iter().map(|parent| rules.format.tests_of(parent)).collect::<Result<Vec<_>>>()?;
        let mut children = Vec::new();
        for parent in parents.iter().cycle().take(count) {
            let varied = vary(inputs, parent, parents.choose(random).unwrap_or(parent), random);
            children
                .push(varied.map(|tests| rules.format.input_of(&tests)).filter(|child| rules.read_back(child).is_ok()));
        }
        Ok(rules.without_rejected(children, Memory::Forget, cancelled)?.into_iter().flatten().collect())
    }

    fn series_up_to<'a>(&'a self, input: &Input) -> Result<Vec<Box<dyn Series + 'a>>> {
        series_up_to(&self.laboratory.rules, &self.makers, input)
    }

    fn reference_time(&self, input: &Input, cancelled: Cancelled<'_>) -> Result<Duration> {
        self.laboratory.reference.time_on(input, cancelled)
    }

    fn try_mutants(&self, cases: &[Input], enough: usize, seed: u64, bench: Bench<'_>) -> Result<MutantReport> {
        let others =
            self.fresh(Scale::Small, INPUTS_FOR_SURVIVORS, &mut Random::seed_from_u64(seed), bench.cancelled)?;
        try_mutants(&self.laboratory, cases, others, enough, bench)
    }
}
