//! Fills a pool with inputs that owe nothing to each other.

use super::plan::{Factory, Plan};
use super::pool::Pool;
use crate::model::{Cancelled, Input, Random, Result};
use crate::problem::declared::draw::{Fill, Intent, Shape, one_of};
use crate::problem::declared::form::{Form, Kind, Order as ItemOrder};
use crate::problem::declared::inputs::Inputs;
use crate::problem::declared::maker::{LARGEST_SIZE, LARGEST_SMALL_SIZE, Maker, Order, Rules};
use crate::problem::declared::programs::Memory;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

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
const WAVE_GROWTH: usize = 4;
/// After its first few, a large group has a shape again in one order of so many.
const ORDERS_PER_SHAPE: usize = 4;
const ORDERS_PER_ONE_WITH_LITERALS: usize = 8;

pub struct Survey<'a> {
    pub factory: Factory<'a>,
    pub budget: u64,
    pub most_candidates: usize,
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

/// At most so many, and the same whatever the seed and whichever group asks.
pub fn fixed_small_inputs(rules: &Rules, maker: &Maker, count: usize, cancelled: Cancelled<'_>) -> Result<Vec<Input>> {
    let made = maker.make(rules, small_orders(rules, count, &mut Random::seed_from_u64(0)), Memory::Keep, cancelled)?;
    Ok(made.into_iter().filter(|made| made.objection.is_none()).map(|made| made.input).collect())
}

impl Survey<'_> {
    pub fn small(&self, pool: &mut Pool<'_>, random: &mut Random) -> Result<()> {
        let mut orders = small_orders(pool.rules, self.most_candidates, random);
        orders.iter_mut().for_each(|order| order.intent = order.intent.or_hinted(order.reach, random));
        self.in_waves(pool, &mut orders.into_iter().map(|order| Plan::Draw(Box::new(order), None)), FIRST_WAVE)
    }

    /// Every shape is made, and at least `count` inputs, though the budget may not let the reference run on them all.
    pub fn large(&self, pool: &mut Pool<'_>, count: usize, rehearsed: Vec<Plan>, random: &mut Random) -> Result<()> {
        let rules = pool.rules;
        let shapes = rules
            .format
            .inputs()
            .filter(|_| matches!(self.factory.maker, Maker::Forms))
            .map(shapes_of)
            .unwrap_or_default();
        let mut draw = |intent: Intent, fill: Fill| {
            let reach = rules.extent.reach_of(u64::MAX, fill);
            Plan::Draw(Box::new(Order { reach, intent, size: LARGEST_SIZE, random: Random::from_rng(random) }), None)
        };

        let mut rehearsed = rehearsed.into_iter();
        let mut plans = Vec::new();
        for intent in shapes.iter().map(|&shape| Intent::Shaped(shape)).chain([Intent::Uniform]).take(count) {
            plans.push(draw(intent, Fill::Full));
            plans.extend(rehearsed.next());
        }
        let essential = plans.len();
        plans.extend(rehearsed);
        for number in 0..self.most_candidates {
            plans.push(match number % ORDERS_PER_SHAPE {
                0 if !shapes.is_empty() => {
                    draw(Intent::Shaped(shapes[number / ORDERS_PER_SHAPE % shapes.len()]), Fill::Full)
                }
                1 => draw(Intent::Corner, Fill::Full),
                2 => draw(Intent::Styled, Fill::UpperHalf),
                _ if (number + 1).is_multiple_of(ORDERS_PER_ONE_WITH_LITERALS) => {
                    draw(Intent::WithLiterals, Fill::Full)
                }
                _ => draw(Intent::Styled, Fill::Full),
            });
        }

        let planned = plans.len();
        let mut plans = plans.into_iter();
        self.in_waves(pool, &mut plans, FIRST_LARGE_WAVE)?;
        let missing = count.saturating_sub(pool.candidates.len()).max(essential.saturating_sub(planned - plans.len()));
        let unobserved = self.factory.make(pool, plans.take(missing).collect())?;
        pool.admit(unobserved);
        Ok(())
    }

    fn in_waves(&self, pool: &mut Pool<'_>, plans: &mut impl Iterator<Item = Plan>, first_wave: usize) -> Result<()> {
        let (mut planned, mut wave) = (0, first_wave);
        loop {
            let batch: Vec<Plan> = plans.take(wave).collect();
            if batch.is_empty() {
                return Ok(());
            }
            planned += batch.len();
            let candidates = self.factory.make(pool, batch)?;
            pool.add(candidates)?;

            let affordable = self.budget.saturating_sub(pool.spent) / (pool.spent / planned as u64 + 1);
            wave = (affordable as usize).min(LARGEST_WAVE).min(WAVE_GROWTH * planned);
        }
    }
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
