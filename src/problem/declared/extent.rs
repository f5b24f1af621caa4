//! How large a case can be, worked out from the declaration without drawing one.
//!
//! It follows what drawing does at its fullest, so bounds in `where` count. What it cannot work out counts as
//! nothing, and drawing has a limit of its own.

use super::draw::{Fill, Reach, Steering};
use super::expression::{Expression, Function, Range, Scope, Tests};
use super::form::{Array, Form, Graph, Kind, Pattern, capacity};
use super::inputs::{Culprit, Inputs};
use crate::config::Mistake;
use crate::files;
use crate::model::{Value, format_size};

/// For a number with decimals, and for a string whose length is not stated.
const USUAL_BYTES: f64 = 12.0;
/// The estimate gives every number its most digits, and a case may have few.
const MOST_OVERESTIMATE: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub bytes: f64,
    /// The most that a length or a count can be. Where none varies, the farthest that a number is from zero.
    pub reach: u64,
    /// The input that takes the most bytes.
    largest_input: usize,
}

impl Extent {
    pub fn of(inputs: &Inputs) -> Result<Self, Mistake> {
        let (fewest_tests, most_tests) = inputs.tests.as_ref().and_then(Range::constant_ends).unwrap_or((1, 1));
        let mut extent = Self::default();
        // One count at its most may leave another no value, so smaller ones are tried too.
        for cap in (0..=u64::BITS).map(|bits| 1 << bits) {
            for tests in [fewest_tests, most_tests] {
                let Some(found) = Estimate::new(inputs, cap, tests).whole_case() else { continue };
                let reach = extent.reach.max(found.reach);
                extent = Self { reach, ..if found.bytes > extent.bytes { found } else { extent } };
            }
        }

        if extent.bytes > files::CASE.bytes as f64 {
            let size =
                if extent.bytes < 1e15 { format_size(extent.bytes as u64) } else { "over a million GiB".to_owned() };
            let cause = format!(
                "one case could take {size}, and the limit is {}; lower a bound, or bound the whole in `where`",
                format_size(files::CASE.bytes)
            );
            return Err(inputs.mistake_in(Culprit::Input(extent.largest_input), &cause));
        }
        Ok(Self { reach: extent.reach.max(1), ..extent })
    }

    /// Whether a case of so many bytes, drawn with this reach, can stand for the largest.
    pub fn is_near(&self, reach: Reach, bytes: usize) -> bool {
        reach.length >= self.reach / 2 && self.is_near_in_bytes(bytes)
    }

    pub fn is_near_in_bytes(&self, bytes: usize) -> bool {
        bytes as f64 * MOST_OVERESTIMATE >= self.bytes
    }

    /// So far, or as far as the bounds go.
    pub fn reach_of(&self, length: u64, fill: Fill) -> Reach {
        Reach { length: length.clamp(1, self.reach.max(1)), fill, is_largest: length >= self.reach }
    }
}

struct Estimate<'a> {
    inputs: &'a Inputs,
    /// It knows no value, and assumes each measure to be at its most.
    scope: Scope<'a>,
    /// No count is larger, unless its range starts there.
    cap: i128,
    tests: i128,
    longest: i128,
    farthest_number: i128,
}

impl<'a> Estimate<'a> {
    fn new(inputs: &'a Inputs, cap: i128, tests: i128) -> Self {
        let scope = Scope::new(&[]).among(Tests::Alike(tests.try_into().unwrap_or(usize::MAX)));
        Self { inputs, scope, cap, tests, longest: tests, farthest_number: 0 }
    }

    /// `None` if these counts make no valid case.
    fn whole_case(mut self) -> Option<Extent> {
        let is_count = self.inputs.counts();
        let mut sizes = Vec::new();
        for (input, declared) in self.inputs.list.iter().enumerate() {
            sizes.push(self.bytes(&declared.form, Some(input))?);
            if let Form::Whole { range, .. } = &declared.form {
                let most = self.most(range, i128::MAX, Some(Expression::Input(input)))?;
                self.longest = self.longest.max(if is_count[input] { most } else { 0 });
            }
        }

        let reach = if self.inputs.have_one_size() { self.longest.max(self.farthest_number) } else { self.longest };
        Some(Extent {
            bytes: sizes.iter().sum::<f64>() * self.tests as f64,
            reach: reach.try_into().unwrap_or(u64::MAX),
            largest_input: (0..sizes.len()).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b]))?,
        })
    }

    /// The most that the range and the conditions allow. It is then assumed for `measure`.
    fn most(&mut self, range: &Range, limit: i128, measure: Option<Expression>) -> Option<i128> {
        let Ok((least, most)) = range.ends(&self.scope) else { return Some(0) };
        // Where an exact length is out of reach, drawing lowers the count that states it.
        let least = if range.only_value().is_some() { least.min(limit) } else { least };
        let most = most.min(limit).min(self.cap.max(least));
        match measure {
            _ if least > most => None,
            Some(measure) => {
                Steering::new(&measure, &self.inputs.conditions).nearest(most, (least, most), &mut self.scope).ok()
            }
            None => Some(most),
        }
    }

    fn length(&mut self, range: &Range, limit: i128, measure: Option<Expression>) -> Option<f64> {
        let length = self.most(range, limit, measure)?.max(0);
        self.longest = self.longest.max(length);
        Some(length as f64)
    }

    /// With what separates the value from the next.
    fn bytes(&mut self, form: &Form, input: Option<usize>) -> Option<f64> {
        let depth = self.scope.locals.len();
        let length = input.map(|input| Expression::measure(Function::Len, input));
        let bytes = match form {
            Form::Whole { range, .. } => self.number_bytes(range),
            Form::Boolean => "false,".len() as f64,
            Form::Literal(literal) => literal.json().len() as f64,
            Form::Text(text) => {
                self.length(&text.length, i128::MAX, length)? * text.alphabet.most_bytes_of_a_letter() as f64 + 1.0
            }
            Form::Pattern { length: Some(range), pattern } => {
                self.length(range, pattern.root.lengths().1.into(), length)? + 1.0
            }
            Form::Pattern { length: None, pattern } => match pattern.root.lengths() {
                (shortest, Pattern::ENDLESS) => shortest as f64 + USUAL_BYTES,
                (shortest, longest) => {
                    self.length(&Range::between(shortest.into(), longest.into()), i128::MAX, length)?
                }
            },
            Form::Real { range, .. } => self.number_bytes(range).max(USUAL_BYTES),
            Form::Template(template) => {
                let items: f64 = template.item_forms().filter_map(|item| self.bytes(item, None)).sum();
                template.text.len() as f64 + items
            }
            Form::From { item, .. } => self.bytes(item, None)?,
            Form::Joined { list, separator } => {
                let items = list.length().map_or(Some(1.0), |length| self.length(length, i128::MAX, None))?;
                self.bytes(list, None)? + items * separator.len().saturating_sub(1) as f64
            }
            Form::OneOf(choices) => choices.iter().filter_map(|choice| self.bytes(choice, input)).fold(0.0, f64::max),
            Form::Array(array) => self.array_bytes(array, input)?,
            Form::Row(row) => row.places.iter().map(|place| self.place_bytes(place)).sum(),
            Form::Grid { columns, rows } => {
                let width = self.length(columns, i128::MAX, input.map(Expression::width_of))?;
                self.scope.locals.push(Value::Whole(width as i64));
                self.bytes(rows, input)?
            }
            Form::Graph(graph) => self.graph_bytes(graph, length)?,
        };
        self.scope.locals.truncate(depth);
        Some(bytes)
    }

    fn number_bytes(&mut self, range: &Range) -> f64 {
        let (least, most) = range.ends(&self.scope).unwrap_or((0, 0));
        self.farthest_number = self.farthest_number.max(least.abs()).max(most.abs());
        (least.to_string().len().max(most.to_string().len()) + 1) as f64
    }

    fn place_bytes(&mut self, place: &Form) -> f64 {
        let bytes = self.bytes(place, None).unwrap_or(0.0);
        let most = if let Form::Whole { range, .. } = place { self.most(range, i64::MAX.into(), None) } else { None };
        self.scope.locals.push(Value::Whole(most.unwrap_or(0) as i64));
        bytes
    }

    fn array_bytes(&mut self, array: &Array, input: Option<usize>) -> Option<f64> {
        let mut limit = capacity(array, &self.scope);
        let items = if let Form::Whole { range, .. } = &array.each { range.ends(&self.scope).ok() } else { None };
        let most_sum = self.most_of(Function::Sum, array.sum.as_ref(), input);
        if let Some((least @ 1.., _)) = items {
            limit = limit.min(most_sum / least);
        }

        let length = self.length(&array.length, limit, input.map(|input| Expression::measure(Function::Len, input)))?;
        if let (Some((_, most)), Some(input)) = (items, input) {
            self.scope.assume(&Expression::measure(Function::Max, input), most);
            self.scope.assume(&Expression::measure(Function::Sum, input), most_sum.min((most as f64 * length) as i128));
        }
        if array.has_index {
            self.scope.locals.push(Value::Whole(length as i64 / 2));
        }

        let bytes = length * self.bytes(&array.each, None).unwrap_or(0.0);
        Some(bytes.min(self.most_of(Function::Size, None, input) as f64 * bytes_of_a_scalar(&array.each)))
    }

    /// The most that a stated range and the conditions allow this measure of the input.
    fn most_of(&mut self, function: Function, stated: Option<&Range>, input: Option<usize>) -> i128 {
        let stated = stated.and_then(|range| range.ends(&self.scope).ok()).map_or(1 << 110, |(_, most)| most.max(0));
        let Some(measure) = input.map(|input| Expression::measure(function, input)) else { return stated };
        let most = Steering::new(&measure, &self.inputs.conditions).nearest(stated, (0, stated), &mut self.scope);
        self.scope.forget(&measure);
        most.unwrap_or(stated)
    }

    fn graph_bytes(&mut self, graph: &Graph<Form>, length: Option<Expression>) -> Option<f64> {
        let Ok((first, last)) = graph.vertices.ends(&self.scope) else { return Some(0.0) };
        let vertices = (last - first + 1).max(1);
        if graph.matrix_diagonal.is_some() {
            self.scope.assume(&length.unwrap_or(Expression::Whole(vertices)), vertices);
            let entry = graph.weight.as_ref().map_or(2.0, |weight| self.number_bytes(weight));
            return Some(vertices as f64 * vertices as f64 * entry);
        }

        let (least, most) = graph.possible_edges(vertices);
        let edges = self.length(graph.edges.as_ref().unwrap_or(&Range::between(least, most)), most, length)?;
        Some(edges * self.bytes(&graph.item, None)?)
    }
}

/// At least, for one of the numbers or letters that `size` counts.
fn bytes_of_a_scalar(form: &Form) -> f64 {
    if form.kind() == Kind::Text { 1.0 } else { 2.0 }
}
