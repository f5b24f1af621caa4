//! Finds what to make large. Large inputs are too dear to try by the hundred, so small ones stand in for them.

use super::climb::Climb;
use super::goal::Goal;
use super::plan::Plan;
use super::pool::{Candidate, Pool};
use super::want::Want;
use crate::model::{Input, Random, Result};
use crate::problem::declared::draw::{Fill, Intent};
use crate::problem::declared::maker::{Maker, Order};
use crate::problem::declared::programs::Memory;
use crate::problem::declared::stretch::Stretching;
use rand::SeedableRng;
use std::collections::HashSet;

/// The styles that do best at one reach go on to the next, so that none gets to the largest by luck alone.
const REACHES: [u64; 3] = [16, 41, 150];
const STYLES: usize = 600;
const INTENTS: [Intent; 6] =
    [Intent::Styled, Intent::Corner, Intent::Styled, Intent::Outlier, Intent::Styled, Intent::Styled];
/// How many of the best, for each aim, go on from each reach.
const PROMOTED: [usize; 3] = [12, 4, 2];
const FIRST_WAVE: usize = 16;
const MOST_CLIMBED: usize = 1000;
const WIDTHS_AIMED_AT: usize = 2;

pub struct Rehearsal<'a> {
    pub maker: &'a Maker,
    pub budget: u64,
    pub cost_of_making: u64,
}

/// A candidate that is the best at something.
struct Winner {
    candidate: usize,
    goal: Option<Goal>,
}

impl Rehearsal<'_> {
    /// Plans for large inputs, the most promising first: styles drawn again, and small inputs stretched.
    pub fn plans(&self, pool: &Pool<'_>, random: &mut Random) -> Result<Vec<Plan>> {
        let rules = pool.rules;
        let has_lengths = rules.format.inputs().is_some_and(|inputs| !inputs.have_one_size());
        if !matches!(self.maker, Maker::Forms) || !has_lengths || rules.extent.reach <= REACHES[1] {
            return Ok(Vec::new());
        }

        let style = |number: usize| Order {
            reach: rules.extent.reach_of(u64::MAX, Fill::Full),
            intent: INTENTS[number % INTENTS.len()],
            size: 0,
            random: Random::from_rng(random),
        };
        let mut styles: Vec<(Order, Option<Goal>)> = (0..STYLES).map(style).map(|order| (order, None)).collect();
        let mut first_stage = None;
        for (reach, promoted) in REACHES.into_iter().zip(PROMOTED) {
            let (stage, orders) = self.stage(pool, &styles, reach)?;
            let order_of = |winner: Winner| {
                let (_, order) = orders.iter().find(|(input, _)| *input == stage.candidates[winner.candidate].input)?;
                Some((order.clone(), winner.goal))
            };
            styles = winners(&stage, promoted).into_iter().filter_map(order_of).collect();
            first_stage.get_or_insert(stage);
        }

        let mut stretches = first_stage.map_or(Ok(Vec::new()), |stage| self.stretches(stage, random))?.into_iter();
        let mut plans = Vec::new();
        for (order, goal) in styles {
            plans.push(Plan::Draw(Box::new(order), goal.map(Want::Replayed)));
            plans.extend(stretches.next());
        }
        plans.extend(stretches);
        Ok(plans)
    }

    /// Tries as many of the styles at this reach as a share of the budget allows. Each input comes with its order.
    fn stage<'a>(
        &self,
        pool: &Pool<'a>,
        styles: &[(Order, Option<Goal>)],
        reach: u64,
    ) -> Result<(Pool<'a>, Vec<(Input, Order)>)> {
        let mut stage = Pool::new(pool.rules, pool.mutated, &HashSet::new(), pool.cancelled);
        let mut orders = Vec::new();
        let (first, rest) = styles.split_at(FIRST_WAVE.min(styles.len()));
        for wave in [first, rest] {
            let cost_of_one = stage.spent.saturating_sub(2 * pool.mutated.costs.start) / FIRST_WAVE as u64 + 1;
            let wave = &wave[..wave.len().min((self.budget / 4 / cost_of_one) as usize)];
            let small = wave
                .iter()
                .map(|(order, _)| Order { reach: pool.rules.extent.reach_of(reach, Fill::Full), ..order.clone() });
            let made = self.maker.make(pool.rules, small.collect(), Memory::Keep, pool.cancelled)?;
            let valid: Vec<_> = made.into_iter().zip(wave).filter(|(made, _)| made.objection.is_none()).collect();
            stage.spent += self.cost_of_making * wave.len() as u64;
            stage.add(valid.iter().map(|(made, _)| Candidate::new(made.input.clone())).collect())?;
            orders.extend(valid.into_iter().map(|(made, (order, _))| (made.input, order.clone())));
        }
        Ok((stage, orders))
    }

    fn stretches(&self, mut stage: Pool<'_>, random: &mut Random) -> Result<Vec<Plan>> {
        let largest = stage.candidates.iter().map(|candidate| candidate.input.size).max().unwrap_or(0);
        let climb = Climb {
            budget: self.budget / 2,
            most_candidates: MOST_CLIMBED,
            cost_of_making: self.cost_of_making,
            sizes: largest / 2..=largest,
            farthest_number: u64::MAX,
            farthest_count: u64::MAX,
        };
        climb.run(&mut stage, random)?;

        let mut plans = Vec::new();
        for how in [Stretching::EachItem, Stretching::Whole] {
            for Winner { candidate, goal } in winners(&stage, 1) {
                let tests = stage.rules.format.tests_of(&stage.candidates[candidate].input)?;
                plans.push(Plan::Stretch(tests, how, goal.map(Want::Replayed)));
            }
        }
        Ok(plans)
    }
}

/// The best at each aim, then the second best at each, and so on.
fn winners(stage: &Pool<'_>, places: usize) -> Vec<Winner> {
    let sites = &stage.mutated.sites;
    let widest =
        |&site: &usize| std::cmp::Reverse(stage.candidates.iter().map(|candidate| candidate.count_at(site)).max());
    let mut widths: Vec<usize> = (0..sites.len()).filter(|&site| sites[site].0.is_width()).collect();
    widths.sort_by_key(widest);

    let common = stage.common_answers();
    let kind_of =
        |number: usize| common.iter().position(|answer| Some(answer.as_str()) == stage.candidates[number].answer());
    let mut aims: Vec<(Goal, Option<Option<usize>>)> = vec![(Goal::LargestAnswer, None)];
    aims.extend([None].into_iter().chain((0..common.len()).map(Some)).map(|kind| (Goal::MostWork, Some(kind))));
    aims.extend(widths.into_iter().take(WIDTHS_AIMED_AT).map(|site| (Goal::MostAt(site), None)));
    aims.push((Goal::SmallestAnswer, None));

    let mut winners: Vec<Winner> = Vec::new();
    for &(goal, kind) in aims.iter().cycle().take(places * aims.len()) {
        let is_open = |number: &usize| {
            kind.is_none_or(|kind| kind_of(*number) == kind) && winners.iter().all(|winner| winner.candidate != *number)
        };
        let open = (0..stage.candidates.len()).filter(is_open);
        let named = Some(goal).filter(|goal| Goal::MAIN.contains(goal));
        let best = stage.best(goal, open.clone()).map(|candidate| Winner { candidate, goal: named });
        // Where steps are not counted, each kind of answer is still worth having.
        let any = open.clone().next().filter(|_| kind.is_some()).map(|candidate| Winner { candidate, goal: None });
        winners.extend(best.or(any));
    }
    winners
}
