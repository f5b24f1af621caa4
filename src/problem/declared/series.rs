//! Inputs of one kind at every size up to a given one's, on which a program's growth is measured.

use super::draw::{Fill, Intent, Shape};
use super::expression::Scope;
use super::form::Form;
use super::inputs::{Inputs, Test};
use super::maker::{LARGEST_SIZE, Maker, Order, Rules};
use super::programs::Memory;
use super::shrink::mend;
use crate::model::{Cancelled, Input, Random, Result, Value};
use crate::problem::study::Series;
use rand::SeedableRng;

const NUMBER_OF_VALUES: &str = "the number of values in the input";
const DRAWN_INTENTS: [Intent; 5] = [
    Intent::Uniform,
    Intent::Shaped(Shape::Deep),
    Intent::Shaped(Shape::Greatest),
    Intent::Shaped(Shape::Sorted),
    Intent::Shaped(Shape::Reversed),
];

/// What shrinks in a smaller copy of an input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shrinking {
    Lengths,
    Numbers,
}

/// Smaller copies of one input, which keep whatever makes it slow.
struct Copies<'a> {
    rules: &'a Rules,
    inputs: &'a Inputs,
    tests: Vec<Test>,
    size: u64,
    shrinking: Shrinking,
}

/// Inputs in one shape, or from one generator.
struct Drawn<'a> {
    rules: &'a Rules,
    maker: &'a Maker,
    intent: Intent,
    size: u64,
}

pub fn series_up_to<'a>(rules: &'a Rules, makers: &'a [Maker], input: &Input) -> Result<Vec<Box<dyn Series + 'a>>> {
    let mut all: Vec<Box<dyn Series + 'a>> = Vec::new();
    let size = input.size;
    if let Some(inputs) = rules.format.inputs().filter(|_| makers.iter().any(|maker| maker.allows_edits(rules))) {
        let tests = rules.format.tests_of(input)?;
        for shrinking in [Shrinking::Lengths, Shrinking::Numbers] {
            all.push(Box::new(Copies { rules, inputs, tests: tests.clone(), size, shrinking }));
        }
    }
    for maker in makers {
        let intents = if matches!(maker, Maker::Forms) { &DRAWN_INTENTS[..] } else { &[Intent::Uniform] };
        all.extend(intents.iter().map(|&intent| Box::new(Drawn { rules, maker, intent, size }) as Box<dyn Series>));
    }
    Ok(all)
}

impl Series for Drawn<'_> {
    fn meaning(&self) -> &'static str {
        if self.rules.format.unit() == "byte" { "the number of bytes in the input" } else { NUMBER_OF_VALUES }
    }

    fn full_size(&self) -> u64 {
        self.size
    }

    fn at(&self, share: f64, cancelled: Cancelled<'_>) -> Result<Option<(Input, u64)>> {
        let order = Order {
            reach: self.rules.extent.reach_of((self.rules.extent.reach as f64 * share) as u64, Fill::Full),
            intent: self.intent,
            size: (LARGEST_SIZE as f64 * share).ceil() as u64,
            random: Random::seed_from_u64(0),
        };
        let made = self.maker.make(self.rules, vec![order], Memory::Forget, cancelled)?.pop();
        Ok(made.filter(|made| made.objection.is_none()).map(|made| (made.input.clone(), made.input.size)))
    }
}

impl Series for Copies<'_> {
    fn meaning(&self) -> &'static str {
        if self.shrinking == Shrinking::Lengths { NUMBER_OF_VALUES } else { "the largest number in the input" }
    }

    fn full_size(&self) -> u64 {
        if self.shrinking == Shrinking::Lengths { self.size } else { farthest_in(self.tests.iter().flatten()) }
    }

    fn at(&self, share: f64, cancelled: Cancelled<'_>) -> Result<Option<(Input, u64)>> {
        let tests: Vec<Test> = self.tests.iter().map(|test| self.smaller(test, share)).collect();
        if self.inputs.check(&tests).is_err() {
            return Ok(None);
        }
        let input = self.rules.format.input_of(&tests);
        let size = if self.shrinking == Shrinking::Lengths { input.size } else { farthest_in(tests.iter().flatten()) };
        let valid = self.rules.without_rejected(vec![Some(input)], Memory::Forget, cancelled)?.pop().flatten();
        Ok(valid.map(|input| (input, size)))
    }
}

impl Copies<'_> {
    fn smaller(&self, test: &Test, share: f64) -> Test {
        let is_count = self.inputs.counts();
        let mut smaller = Vec::new();
        for ((input, value), is_count) in self.inputs.list.iter().zip(test).zip(is_count) {
            let scope = Scope::new(&smaller);
            let mut value = value.clone();
            match (self.shrinking, is_count) {
                (Shrinking::Lengths, true) | (Shrinking::Numbers, false) => scale_numbers(&mut value, share),
                (Shrinking::Lengths, false) => thin(&input.form, &mut value, share, &scope),
                (Shrinking::Numbers, true) => {}
            }
            if let (Form::Whole { range, .. }, Value::Whole(number)) = (&input.form, &mut value)
                && let Ok((least, _)) = range.ends(&scope)
            {
                *number = (*number).max(least.try_into().unwrap_or(i64::MIN));
            }
            smaller.push(value);
        }
        mend(self.inputs, &mut smaller, None);
        smaller
    }
}

/// Keeps an even share of a list's items. Numbers that are bounded by other inputs, as positions are, shrink too.
fn thin(form: &Form, value: &mut Value, share: f64, scope: &Scope<'_>) {
    let length = value.length().unwrap_or(0);
    let ends = form.length().and_then(|range| range.ends(scope).ok());
    let (least, most) = ends.unwrap_or((1, length as i128));
    let kept = (((length as f64 * share) as i128).max(least).min(most).max(0) as usize).min(length);
    let position = |number: usize| number * length / kept;

    match (form, &mut *value) {
        (Form::Whole { range, .. }, _) if range.constant_ends().is_none() => scale_numbers(value, share),
        (Form::Text(_) | Form::Pattern { .. }, Value::Text(text)) => {
            *text = String::from_iter(text.chars().take(kept)).into()
        }
        (Form::Row(row), Value::List(items)) => {
            row.places.iter().zip(items).for_each(|(place, item)| thin(place, item, share, scope))
        }
        (Form::Array(_) | Form::Grid { .. }, Value::List(items)) => {
            *items = (0..kept).map(|number| items[position(number)].clone()).collect();
            let has_own_size =
                matches!(form, Form::Grid { .. }) || form.item(0).is_some_and(|each| each.length().is_none());
            if let Some(each) = form.item(0).filter(|_| has_own_size) {
                items.iter_mut().for_each(|item| thin(each, item, share, scope));
            }
        }
        _ => {}
    }
}

fn scale_numbers(value: &mut Value, share: f64) {
    match value {
        Value::Whole(number) => *number = (*number as f64 * share).round() as i64,
        Value::List(items) => items.iter_mut().for_each(|item| scale_numbers(item, share)),
        _ => {}
    }
}

fn farthest_in<'a>(values: impl Iterator<Item = &'a Value>) -> u64 {
    let farthest = |value: &Value| value.whole().map_or_else(|| farthest_in(value.items().iter()), i64::unsigned_abs);
    values.map(farthest).max().unwrap_or(0)
}
