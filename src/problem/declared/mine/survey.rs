//! Fills a pool with inputs that owe nothing to each other.

use super::goal::Goal;
use super::pool::{Candidate, Pool};
use super::want::Want;
use crate::model::{Random, Result};
use crate::problem::declared::draw::{Fill, Intent, Shape, one_of};
use crate::problem::declared::form::{Form, Kind, Order as ItemOrder};
use crate::problem::declared::inputs::Inputs;
use crate::problem::declared::maker::{LARGEST_SIZE, LARGEST_SMALL_SIZE, Maker, Order, Rules};
use crate::problem::declared::programs::Memory;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::collections::HashSet;

const SMALL_REACHES: [u64; 16] = [1, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 15, 25, 50, 100, 300];
/// Where no length varies. A solution that counts up to such a number is still quick.
const SMALL_MAGNITUDES: [u64; 8] = [3, 10, 30, 100, 300, 1000, 3000, LARGEST_SMALL_MAGNITUDE];
pub const LARGEST_SMALL_MAGNITUDE: u64 = 30_000;
/// A reach at which a grid, say, has more values than this is not small.
pub const MOST_SMALL_VALUES: u64 = 4000;
/// The first wave shows what the others will cost.
const FIRST_WAVE: usize = 24;
const FIRST_LARGE_WAVE: usize = 4;
const LARGEST_WAVE: usize = 400;
/// Styles are tried at this reach, and the best are drawn again at the largest.
const REHEARSAL_REACH: u64 = 24;
const REHEARSALS: usize = 300;
/// After its first few, a large group has a shape again in one order of so many.
const ORDERS_PER_SHAPE: usize = 4;

pub struct Survey<'a> {
    pub maker: &'a Maker,
    pub budget: u64,
    pub most_candidates: usize,
    /// What the generator and the validator add to each.
    pub cost_of_making: u64,
}

pub fn small_orders(rules: &Rules, count: usize, random: &mut Random) -> Vec<Order> {
    let mut reaches = SMALL_REACHES.to_vec();
    match rules.format.inputs() {
        Some(inputs) if inputs.have_one_size() => reaches = SMALL_MAGNITUDES.to_vec(),
        Some(_) => {
            let is_small = |&length: &u64| {
                let made = rules.draw(
                    rules.extent.reach_of(length, Fill::Full),
                    Intent::Uniform,
                    &mut Random::seed_from_u64(0),
                );
                made.is_ok_and(|made| made.input.size <= MOST_SMALL_VALUES)
            };
            reaches.truncate(reaches.iter().take_while(|length| is_small(length)).count().max(2));
        }
        None => {}
    }

    let mut orders = Vec::with_capacity(count);
    for _ in 0..count {
        let length = *reaches.choose(random).unwrap_or(&1);
        let reach = rules.extent.reach_of(length, one_of([Fill::Any, Fill::UpperHalf], random));
        let size = random.random_range(1..=LARGEST_SMALL_SIZE).min(random.random_range(1..=2 * LARGEST_SMALL_SIZE));
        orders.push(Order { reach, intent: Intent::choose(random), size, random: Random::from_rng(random) });
    }
    orders
}

impl Survey<'_> {
    pub fn small(&self, pool: &mut Pool<'_>, random: &mut Random) -> Result<()> {
        let orders = small_orders(pool.rules, self.most_candidates, random);
        self.in_waves(pool, &mut orders.into_iter().map(|order| (order, None)), FIRST_WAVE, false)
    }

    /// At least `count` are drawn, though the budget may not let the reference run on them all.
    pub fn large(&self, pool: &mut Pool<'_>, count: usize, random: &mut Random) -> Result<()> {
        let rules = pool.rules;
        let shapes =
            rules.format.inputs().filter(|_| matches!(self.maker, Maker::Forms)).map(shapes_of).unwrap_or_default();
        let mut replays = self.rehearse(pool, random)?.into_iter();
        let mut order = |intent: Intent, fill: Fill| Order {
            reach: rules.extent.reach_of(u64::MAX, fill),
            intent,
            size: LARGEST_SIZE,
            random: Random::from_rng(random),
        };

        let mut orders = Vec::new();
        for &shape in &shapes {
            orders.push((order(Intent::Shaped(shape), Fill::Full), None));
            orders.extend(replays.next());
        }
        orders.insert(orders.len().min(2), (order(Intent::Uniform, Fill::Full), None));
        orders.extend(replays);
        for number in orders.len()..self.most_candidates.max(count) {
            let (intent, fill) = match number % ORDERS_PER_SHAPE {
                0 if !shapes.is_empty() => {
                    (Intent::Shaped(shapes[number / ORDERS_PER_SHAPE % shapes.len()]), Fill::Full)
                }
                1 => (Intent::Corner, Fill::Full),
                2 => (Intent::Styled, Fill::UpperHalf),
                _ => (Intent::Styled, Fill::Full),
            };
            orders.push((order(intent, fill), None));
        }

        let mut orders = orders.into_iter();
        self.in_waves(pool, &mut orders, FIRST_LARGE_WAVE, true)?;
        let missing = count.saturating_sub(pool.candidates.len());
        let unobserved = self.make(pool, orders.take(missing).collect(), true)?;
        pool.admit(unobserved);
        Ok(())
    }

    /// Orders for the largest inputs, in the styles that gave the most unusual results at a small size.
    fn rehearse(&self, pool: &mut Pool<'_>, random: &mut Random) -> Result<Vec<(Order, Option<Want>)>> {
        let rules = pool.rules;
        let has_lengths = rules.format.inputs().is_some_and(|inputs| !inputs.have_one_size());
        if !matches!(self.maker, Maker::Forms) || !has_lengths || rules.extent.reach <= REHEARSAL_REACH {
            return Ok(Vec::new());
        }

        let reach = rules.extent.reach_of(REHEARSAL_REACH, Fill::Full);
        let affordable = self.budget / 6 / (pool.mutated.costs.of_bytes(500) + self.cost_of_making);
        let mut orders = Vec::new();
        for number in 0..REHEARSALS.min(affordable as usize) {
            let intent = if number % 5 == 0 { Intent::Corner } else { Intent::Styled };
            orders.push(Order { reach, intent, size: 0, random: Random::from_rng(random) });
        }
        let mut stage = Pool::new(rules, pool.mutated, &HashSet::new(), pool.cancelled);
        let mut staged_orders = Vec::new();
        for wave in [&orders[..orders.len().min(FIRST_WAVE)], &orders[orders.len().min(FIRST_WAVE)..]] {
            // A reference that is slow even here is not rehearsed further.
            if stage.spent * (wave.len() / FIRST_WAVE) as u64 > self.budget {
                break;
            }
            let made = self.maker.make(rules, wave.to_vec(), Memory::Keep, pool.cancelled)?;
            let valid: Vec<_> = made.into_iter().zip(wave).filter(|(made, _)| made.objection.is_none()).collect();
            stage.add(valid.iter().map(|(made, _)| Candidate::new(made.input.clone())).collect())?;
            staged_orders.extend(valid.into_iter().map(|(made, order)| (made.input, order.clone())));
        }
        pool.spent += stage.spent;

        let replay = |(number, goal): (usize, Option<Goal>)| {
            let (_, order) = staged_orders.iter().find(|(input, _)| *input == stage.candidates[number].input)?;
            Some((
                Order { reach: rules.extent.reach_of(u64::MAX, Fill::Full), ..order.clone() },
                goal.map(Want::Replayed),
            ))
        };
        Ok(winners(&stage).into_iter().filter_map(replay).collect())
    }

    fn in_waves(
        &self,
        pool: &mut Pool<'_>,
        orders: &mut impl Iterator<Item = (Order, Option<Want>)>,
        first_wave: usize,
        is_large: bool,
    ) -> Result<()> {
        let (start, mut ordered, mut wave) = (pool.spent, 0, first_wave);
        loop {
            let batch: Vec<_> = orders.take(wave).collect();
            if batch.is_empty() {
                return Ok(());
            }
            ordered += batch.len();
            let candidates = self.make(pool, batch, is_large)?;
            pool.add(candidates)?;

            let cost_of_one = (pool.spent - start) / ordered as u64 + 1;
            let affordable = self.budget.saturating_sub(pool.spent) / cost_of_one;
            wave = (affordable as usize).min(LARGEST_WAVE).min(8 * ordered);
        }
    }

    fn make(&self, pool: &mut Pool<'_>, orders: Vec<(Order, Option<Want>)>, is_large: bool) -> Result<Vec<Candidate>> {
        let (orders, wants): (Vec<Order>, Vec<Option<Want>>) = orders.into_iter().unzip();
        let mut candidates = Vec::new();
        for (made, want) in self.maker.make(pool.rules, orders, Memory::Keep, pool.cancelled)?.into_iter().zip(wants) {
            pool.spent += self.cost_of_making;
            if made.objection.is_some() || (is_large && !made.is_near_largest) {
                pool.spent += pool.mutated.costs.of_run(&made.input, 0);
                continue;
            }
            let shape = match made.intent {
                Some(Intent::Shaped(shape)) if is_large => Some(Want::Shape(shape)),
                Some(Intent::Uniform) if is_large => Some(Want::Even),
                _ => None,
            };
            let command = made.intent.is_none().then_some(made.why);
            candidates.push(Candidate {
                command,
                wants: shape.into_iter().chain(want).collect(),
                ..Candidate::new(made.input)
            });
        }
        Ok(candidates)
    }
}

/// The best at each main goal, one with each kind of answer, and then the next best.
fn winners(stage: &Pool<'_>) -> Vec<(usize, Option<Goal>)> {
    let widths = (0..stage.mutated.sites.len()).filter(|&site| stage.mutated.sites[site].0.is_width());
    let common = stage.common_answers();
    let kind_of =
        |number: usize| common.iter().position(|answer| Some(answer.as_str()) == stage.candidates[number].answer());

    let mut winners: Vec<(usize, Option<Goal>)> = Vec::new();
    let mut add_best = |goal: Goal, is_wanted: &dyn Fn(usize) -> bool, names_goal: bool| {
        let left = (0..stage.candidates.len())
            .filter(|&number| is_wanted(number) && winners.iter().all(|(other, _)| *other != number));
        winners.extend(stage.best(goal, left).map(|best| (best, names_goal.then_some(goal))));
    };
    for round in 0..3 {
        for goal in Goal::MAIN {
            add_best(goal, &|_| true, true);
        }
        for kind in (0..common.len()).map(Some).chain([None]) {
            add_best(Goal::MostWork, &|number| kind_of(number) == kind, false);
        }
        for site in widths.clone().filter(|_| round == 0).take(3) {
            add_best(Goal::MostAt(site), &|_| true, false);
        }
    }
    winners
}

/// Those that the forms leave room for.
fn shapes_of(inputs: &Inputs) -> Vec<Shape> {
    let fits = |shape: Shape, form: &Form| match (shape, form) {
        (Shape::Greatest, _) => true,
        (Shape::Deep, Form::Graph(_)) => true,
        (Shape::Sorted | Shape::Reversed, Form::Text(text)) => text.order == ItemOrder::Any,
        (Shape::Equal, Form::Text(text)) => !text.is_distinct,
        (Shape::Equal, Form::Grid { .. }) => true,
        (Shape::Sorted | Shape::Reversed, Form::Array(array)) => array.order == ItemOrder::Any && !array.has_index,
        (Shape::Equal, Form::Array(array)) => {
            !array.is_distinct && array.distinct_places.is_empty() && !array.has_index
        }
        (Shape::Distinct, Form::Array(array)) => matches!(array.each, Form::Whole { .. }) && !array.has_index,
        (Shape::Deep, Form::Array(array)) => has_rows_of_vertices(&array.each),
        (Shape::Wide, Form::Array(array)) => {
            matches!(&array.each, Form::Row(row) if row.places.len() > 1 && row.places[..2].iter().all(|place| place.kind() == Kind::Whole))
        }
        _ => false,
    };
    Shape::ALL.into_iter().filter(|&shape| inputs.list.iter().any(|input| fits(shape, &input.form))).collect()
}

/// Whether its first two places have one range, as the ends of an edge do.
fn has_rows_of_vertices(form: &Form) -> bool {
    let Form::Row(row) = form else { return false };
    matches!(&row.places[..], [Form::Whole { range: from, .. }, Form::Whole { range: to, .. }, ..] if from.text == to.text)
}
