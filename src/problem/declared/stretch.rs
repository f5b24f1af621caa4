//! Makes a large case from a small one by repeating its items, which keeps much of what made it unusual: its
//! order, its proportions, and often its kind of answer.

use super::expression::Scope;
use super::extent::Extent;
use super::form::Form;
use super::inputs::{Inputs, Test};
use super::shrink::mend;
use crate::model::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretching {
    /// Each item many times in its place.
    EachItem,
    /// The whole list many times over.
    Whole,
}

/// Lengths grow until the longest is about as long as can be. `None` if the result is not valid, as where items
/// are distinct.
pub fn stretch(inputs: &Inputs, tests: &[Test], extent: Extent, how: Stretching) -> Option<Vec<Test>> {
    let longest = tests.iter().flatten().filter_map(Value::length).max()?.max(1);
    let mut factor = usize::try_from(extent.reach).ok()? / longest / tests.len();
    // A grid grows both ways, and a condition may forbid both of its sides to be long.
    if inputs.list.iter().any(|input| matches!(input.form, Form::Grid { .. })) {
        let bytes: usize = tests.iter().flatten().map(|value| value.json().len()).sum();
        factor = factor.min((extent.bytes / bytes as f64).sqrt().ceil() as usize);
    }
    let is_count = inputs.counts();

    let mut stretched = Vec::new();
    for test in tests {
        let mut values: Test = Vec::new();
        for ((input, value), &is_count) in inputs.list.iter().zip(test).zip(&is_count) {
            let value = stretched_value(&input.form, value, (factor, how), is_count, &Scope::new(&values))?;
            values.push(value);
        }
        mend(inputs, &mut values, None);
        stretched.push(values);
    }
    (factor > 1 && inputs.check(&stretched).is_ok()).then_some(stretched)
}

fn stretched_value(
    form: &Form,
    value: &Value,
    (factor, how): (usize, Stretching),
    is_count: bool,
    scope: &Scope<'_>,
) -> Option<Value> {
    Some(match (form, value) {
        // A number that is bounded by other inputs is a position or a part of them, and grows with them.
        (Form::Whole { range, .. }, &Value::Whole(number)) if is_count || range.constant_ends().is_none() => {
            let most = range.ends(scope).map_or(i128::from(i64::MAX), |(_, most)| most);
            Value::Whole(i128::from(number).saturating_mul(factor as i128).min(most).try_into().ok()?)
        }
        (Form::Text(_) | Form::Pattern { .. }, Value::Text(text)) => {
            let letters: Vec<char> = text.chars().collect();
            Value::Text(
                String::from_iter(repeated(&letters, new_length(form, letters.len(), factor, scope)?, how)).into(),
            )
        }
        (Form::Array(_) | Form::Grid { .. }, Value::List(items)) => {
            let mut items = items.clone();
            if let (Form::Grid { columns, .. }, Some(width)) = (form, items.first().and_then(Value::length)) {
                let width = (width.saturating_mul(factor) as i128).min(columns.ends(scope).ok()?.1) as usize;
                items = items.iter().map(|row| widened(row, width, how)).collect();
            }
            Value::List(repeated(&items, new_length(form, items.len(), factor, scope)?, how))
        }
        (Form::Graph(_), _) => return None,
        _ => value.clone(),
    })
}

fn new_length(form: &Form, length: usize, factor: usize, scope: &Scope<'_>) -> Option<usize> {
    let Some(range) = form.length() else { return Some(length) };
    let (least, most) = range.ends(scope).ok()?;
    (length.saturating_mul(factor) as i128).max(least).min(most).try_into().ok()
}

fn widened(row: &Value, width: usize, how: Stretching) -> Value {
    match row {
        Value::Text(text) => {
            Value::Text(String::from_iter(repeated(&text.chars().collect::<Vec<_>>(), width, how)).into())
        }
        other => Value::List(repeated(other.items(), width, how)),
    }
}

fn repeated<T: Clone>(items: &[T], length: usize, how: Stretching) -> Vec<T> {
    let source = |position: usize| match how {
        Stretching::EachItem => position * items.len() / length,
        Stretching::Whole => position % items.len(),
    };
    (0..if items.is_empty() { 0 } else { length }).map(|position| items[source(position)].clone()).collect()
}
