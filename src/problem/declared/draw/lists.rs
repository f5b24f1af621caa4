//! Draws a value of any form, and the lists that hold others.

use super::arrangement::Arrangement;
use super::drawer::{Drawer, Drawn, Possible};
use super::obstacle::Obstacle;
use super::reach::Fill;
use super::steer::Steering;
use super::sums::Addends;
use crate::model::Value;
use crate::problem::declared::expression::{Expression, Function, Range};
use crate::problem::declared::form::{Array, Form, Order, Row, capacity, check, place_in_row, word_of_scalar};
use rand::RngExt;
use rand::seq::SliceRandom;
use std::collections::HashSet;

/// An item whose own places leave it no value is drawn again so often, before the whole case is.
const TRIES_AT_AN_ITEM: usize = 60;
/// After so many repeats in a row, distinct items are sought over the whole of their form.
const REPEATS_BEFORE_WIDENING: usize = 10;
/// The last of n values takes n tries to find, so the patience grows with the number found.
const REPEATS_ALLOWED: usize = 300;
const REPEATS_ALLOWED_PER_ITEM: usize = 20;
/// For a whole array. All of n values take n ln n draws to find.
const MOST_DRAWS: usize = 100_000;
const MOST_DRAWS_PER_ITEM: usize = 25;
const ANY_SUM: (i128, i128) = (-(1 << 110), 1 << 110);

impl Drawer<'_> {
    /// `input` is its number if the value is a whole input, which conditions can name.
    pub fn value(&mut self, form: &Form, input: Option<usize>) -> Drawn<Value> {
        let depth = self.scope.locals.len();
        let value = self.value_leaving_locals(form, input);
        self.scope.locals.truncate(depth);
        match (value, form) {
            (
                Ok(Value::Text(drawn)),
                Form::Text(_) | Form::Pattern { .. } | Form::Template(_) | Form::Joined { .. },
            ) => Ok(self.text_or_echo(drawn, form)),
            (value, _) => value,
        }
    }

    fn value_leaving_locals(&mut self, form: &Form, input: Option<usize>) -> Drawn<Value> {
        let length = input.map(|input| Expression::measure(Function::Len, input));
        Ok(match form {
            Form::Whole { range, .. } => Value::Whole(self.whole(range)?),
            Form::Real { range, decimals } => Value::Real(self.real(range, *decimals)?),
            Form::Boolean => Value::Boolean(self.position(2) == 1),
            Form::Literal(literal) => literal.clone(),
            Form::Text(text) => Value::Text(self.text(text, length)?.into()),
            Form::Pattern { length: stated, pattern } => {
                Value::Text(self.matching(pattern, stated.as_ref(), length)?.into())
            }
            Form::Template(template) => Value::Text(self.filled(template)?.into()),
            Form::Joined { list, separator } => joined(&self.value(list, None)?, list, separator),
            Form::OneOf(choices) => self.one_of(choices, input)?,
            Form::From { input, .. } => self.pool_item(*input)?,
            Form::Array(array) => Value::List(self.array(array, input)?),
            Form::Row(row) => self.row(form, row)?,
            Form::Grid { columns, rows } => {
                let width = self.length(columns, Possible::ANY, input.map(Expression::width_of))?;
                self.scope.locals.push(Value::Whole(width as i64));
                self.value(rows, input)?
            }
            Form::Graph(graph) => self.graph(graph, length)?,
        })
    }

    /// The spread makes some choices likelier, and leaves none out.
    fn one_of(&mut self, choices: &[Form], input: Option<usize>) -> Drawn<Value> {
        let first = if self.random.random_ratio(3, 4) {
            self.position(choices.len())
        } else {
            self.random.random_range(0..choices.len())
        };
        let mut value = self.value(&choices[first], input);
        for other in choices.iter().cycle().skip(first + 1).take(choices.len() - 1) {
            if matches!(value, Err(Obstacle::Form(_))) {
                value = self.value(other, input);
            }
        }
        value
    }

    fn row(&mut self, form: &Form, row: &Row) -> Drawn<Value> {
        let depth = self.scope.locals.len();
        for (position, place) in row.places.iter().enumerate() {
            self.turn_to_place(position);
            let value = self.value(place, None)?;
            self.scope.locals.push(value);
        }
        self.turn_to_place(0);
        let mut items = self.scope.locals.split_off(depth);
        row.order.arrange(&mut items);

        let value = Value::List(items);
        if row.is_distinct || row.order != Order::Any {
            check(form, &value, &mut self.scope).map_err(|violation| Obstacle::Form(violation.describe("the row")))?;
        }
        Ok(value)
    }

    /// Any value, where the first tries may fail by chance.
    pub fn value_patiently(&mut self, form: &Form, input: Option<usize>) -> Drawn<Value> {
        let (spread, style) = (self.spread, self.style);
        let mut value = self.value(form, input);
        if matches!(form, Form::Row(_) | Form::Joined { .. } | Form::OneOf(_)) {
            for tried in 1..TRIES_AT_AN_ITEM {
                if !matches!(value, Err(Obstacle::Form(_))) {
                    break;
                }
                if tried == REPEATS_BEFORE_WIDENING {
                    self.widen();
                }
                value = self.value(form, input);
            }
        }
        (self.spread, self.style) = (spread, style);
        value
    }

    fn array(&mut self, array: &Array, input: Option<usize>) -> Drawn<Vec<Value>> {
        let mut items = match &array.each {
            Form::Whole { range, .. } if !array.has_index => self.numbers(array, range, input)?,
            _ => {
                let reach = self.reach;
                let items = self.items(array, input);
                self.reach = reach;
                items?
            }
        };
        array.order.arrange(&mut items);
        Ok(items)
    }

    /// The part of `ends` that the conditions leave to this measure of the input.
    fn narrowed(&mut self, function: Function, input: Option<usize>, ends: (i128, i128)) -> Drawn<(i128, i128)> {
        let Some(measure) = input.map(|input| Expression::measure(function, input)) else { return Ok(ends) };
        let narrowed = Steering::new(&measure, self.conditions).narrow(ends, &mut self.scope);
        self.scope.forget(&measure);
        narrowed.map_err(Obstacle::Condition)
    }

    /// It may lower the reach, so that the items keep to a bound on the size of the whole.
    fn items(&mut self, array: &Array, input: Option<usize>) -> Drawn<Vec<Value>> {
        let (_, most_size) = self.narrowed(Function::Size, input, (0, i128::from(u64::MAX)))?;
        let most = capacity(array, &self.scope).min(most_size);
        let possible = Possible { least: 0, most, reason: "its items have too few distinct values" };
        let length =
            self.length(&array.length, possible, input.map(|input| Expression::measure(Function::Len, input)))?;
        self.reach.length = self.reach.length.min(most_size as u64 / length.max(1) as u64);

        let mut seen = Seen::new(array);
        let mut items = Vec::with_capacity(length);
        let mut repeats = 0;
        for _ in 0..MOST_DRAWS + MOST_DRAWS_PER_ITEM * length {
            if items.len() == length || repeats >= REPEATS_ALLOWED + REPEATS_ALLOWED_PER_ITEM * items.len() {
                break;
            }
            let item = self.item(array, items.len())?;
            if seen.admit(&item) {
                items.push(item);
                repeats = 0;
                continue;
            }
            repeats += 1;
            self.count_items(1)?;
            if repeats % REPEATS_BEFORE_WIDENING == 0 {
                self.widen();
                self.reach.length = self.reach.length.saturating_add(1);
                self.reach.fill = Fill::Any;
            }
        }

        if (items.len() as i128) < self.ends(&array.length)?.0 {
            let cause = format!("its items have too few distinct values for a length of {}", array.length.text);
            return Err(Self::wrong_count(&array.length, items.len() as i128, cause));
        }
        self.arrange_items(&mut items, array, input.is_some())?;
        Ok(items)
    }

    fn item(&mut self, array: &Array, position: usize) -> Drawn<Value> {
        let depth = self.scope.locals.len();
        if array.has_index {
            self.scope.locals.push(Value::Whole(position as i64));
        }
        let item = self.value_patiently(&array.each, None);
        self.scope.locals.truncate(depth);
        item
    }

    /// Whole numbers from one range, which can be made distinct and given a sum without trying again.
    fn numbers(&mut self, array: &Array, range: &Range, input: Option<usize>) -> Drawn<Vec<Value>> {
        let (mut least, mut most) = match self.whole_ends(range) {
            Ok(ends) => ends,
            Err(_) if self.ends(&array.length)?.0 <= 0 => return Ok(Vec::new()),
            Err(obstacle) => return Err(obstacle),
        };
        least = self.narrowed(Function::Min, input, (least, most))?.0;
        most = self.narrowed(Function::Max, input, (least, most))?.1;
        let addends = Addends { least, most, are_distinct: array.is_distinct };

        let stated_sums = array.sum.as_ref().map(|sum| self.ends(sum)).transpose()?.unwrap_or(ANY_SUM);
        let sums = self.narrowed(Function::Sum, input, stated_sums)?;
        let length = self.length_for_sums(array, addends, sums, input)?;

        let arrangement = self.arrangement(input.is_some(), !array.is_distinct);
        let mut numbers = if array.is_distinct || arrangement == Arrangement::Distinct {
            self.distinct_numbers(least, most, length)
        } else {
            (0..length).map(|_| self.number(least, most) as i64).collect()
        };
        self.arrange_numbers(&mut numbers, arrangement, (least, most));

        let reachable = addends.sums(length as i128);
        let (least_sum, most_sum) = (sums.0.max(reachable.0), sums.1.min(reachable.1));
        let sum: i128 = numbers.iter().map(|&number| i128::from(number)).sum();
        if least_sum <= most_sum && !(least_sum..=most_sum).contains(&sum) {
            let nearest = sum.clamp(least_sum, most_sum);
            let wanted = if self.random.random() { nearest } else { self.random.random_range(least_sum..=most_sum) };
            addends.adjust(&mut numbers, wanted);
        }
        self.echoes.sum += sum;
        Ok(numbers.into_iter().map(Value::Whole).collect())
    }

    fn length_for_sums(
        &mut self,
        array: &Array,
        addends: Addends,
        sums: (i128, i128),
        input: Option<usize>,
    ) -> Drawn<usize> {
        let (least, most) = addends.lengths(sums);
        let reason =
            if sums == ANY_SUM { "its range holds too few distinct values" } else { "its sum would be out of bounds" };
        let measure = input.map(|input| Expression::measure(Function::Len, input));
        let length = self.length(&array.length, Possible { least, most, reason }, measure);

        // Of a sum that only a condition bounds, the condition is what to name.
        let sum = input.map(|input| Expression::measure(Function::Sum, input));
        let on_sum = self
            .conditions
            .iter()
            .position(|condition| condition.expression.parts().into_iter().any(|part| Some(part) == sum.as_ref()));
        match (length, on_sum) {
            (Err(Obstacle::Form(_)), Some(condition)) if sums != ANY_SUM && array.sum.is_none() => {
                Err(Obstacle::Condition(condition))
            }
            (length, _) => length,
        }
    }

    /// If the range has too few, it has each about equally often.
    fn distinct_numbers(&mut self, least: i128, most: i128, length: usize) -> Vec<i64> {
        let (least, most) = self.style.magnitude.window(least, most, length as u64);
        let (least, most) = self.spread.window(least, most, length as u64);
        if most - least < 2 * length as i128 {
            let mut all: Vec<i64> = (least as i64..=most as i64).collect();
            all.shuffle(self.random);
            return all.into_iter().cycle().take(length).collect();
        }

        let mut seen = HashSet::with_capacity(length);
        let any = std::iter::repeat_with(|| self.random.random_range(least..=most) as i64);
        any.filter(|&number| seen.insert(number)).take(length).collect()
    }
}

/// What an array without repeats has had: whole items, and values at each distinct place.
struct Seen<'a> {
    array: &'a Array,
    items: HashSet<Value>,
    at_places: HashSet<(usize, Option<Value>)>,
}

impl<'a> Seen<'a> {
    fn new(array: &'a Array) -> Self {
        Self { array, items: HashSet::new(), at_places: HashSet::new() }
    }

    /// Whether the item is new, and now counts as had.
    fn admit(&mut self, item: &Value) -> bool {
        let places =
            self.array.distinct_places.iter().map(|&place| (place, place_in_row(item, &self.array.each, place)));
        if places.clone().any(|place| self.at_places.contains(&place)) {
            return false;
        }
        self.at_places.extend(places);
        !self.array.is_distinct || self.items.insert(item.clone())
    }
}

fn joined(list: &Value, form: &Form, separator: &str) -> Value {
    let mut text = String::new();
    for (position, item) in list.items().iter().enumerate() {
        if position > 0 {
            text += separator;
        }
        word_of_scalar(item, form.item(position), &mut text);
    }
    Value::Text(text.into())
}
