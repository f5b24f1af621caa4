//! Sorts an input's values by the part of its form that each has, and notes which bounds they reach.

use crate::model::Value;
use crate::problem::declared::expression::{Range, Scope};
use crate::problem::declared::form::{Form, Order, check, split};

/// All that has one part of a form: the input itself, its items, or one place of its rows.
#[derive(Default)]
pub struct Part<'a> {
    pub values: Vec<&'a Value>,
    /// Of a number, or of a length. There is none where the bounds have left no choice.
    pub ends: Option<Ends>,
    /// Of a `one_of`, whether each choice was taken.
    pub choices_taken: Vec<bool>,
    /// One for the items of an array, or one for each place of a row.
    pub inner: Vec<Part<'a>>,
    pub is_row: bool,
    /// Whether the order of its items is worth a word. That of a grid's rows is not.
    pub has_free_order: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Ends {
    pub has_least: bool,
    pub has_most: bool,
}

/// An input that is a joined list, or an array of them, with lists in place of those strings.
pub fn taken_apart(form: &Form, value: &Value) -> Option<Value> {
    match (form, value) {
        (Form::Joined { list, separator }, Value::Text(text)) => Some(split(text, separator, list)),
        (Form::Array(array), Value::List(items)) if matches!(array.each, Form::Joined { .. }) => {
            items.iter().map(|item| taken_apart(&array.each, item)).collect::<Option<_>>().map(Value::List)
        }
        _ => None,
    }
}

impl<'a> Part<'a> {
    pub fn add(&mut self, form: &Form, value: &'a Value, scope: &mut Scope<'_>) {
        self.values.push(value);
        let depth = scope.locals.len();
        self.look_into(form, value, scope);
        scope.locals.truncate(depth);
    }

    fn look_into(&mut self, form: &Form, value: &'a Value, scope: &mut Scope<'_>) {
        match (form, value) {
            (Form::Whole { range, .. }, &Value::Whole(number)) => self.note_ends(range, number.into(), scope),
            (Form::Joined { list, .. }, Value::List(_)) => self.look_into(list, value, scope),
            (Form::OneOf(choices), _) => {
                self.choices_taken.resize(choices.len(), false);
                if let Some(taken) = choices.iter().position(|choice| check(choice, value, scope).is_ok()) {
                    self.choices_taken[taken] = true;
                }
            }
            (Form::Grid { rows, .. }, Value::List(items)) => {
                scope.locals.push(Value::Whole(items.first().and_then(Value::length).unwrap_or(0) as i64));
                self.look_into(rows, value, scope);
                scope.locals.pop();
                self.has_free_order = false;
                if let (Some(columns), Some(width), Some(row)) =
                    (form.width(), items.first().and_then(Value::length), self.inner.first_mut())
                {
                    row.note_ends(columns, width as i128, scope);
                }
            }
            (Form::Row(row), Value::List(items)) => {
                (self.is_row, self.has_free_order) = (true, true);
                self.inner.resize_with(row.places.len(), Self::default);
                for ((part, place), item) in self.inner.iter_mut().zip(&row.places).zip(items) {
                    part.add(place, item, scope);
                    scope.locals.push(item.clone());
                }
            }
            (Form::Array(_) | Form::Graph(_), Value::List(items)) => {
                self.note_length(form, value, scope);
                self.add_items(form, items, scope);
            }
            _ => self.note_length(form, value, scope),
        }
    }

    fn add_items(&mut self, form: &Form, items: &'a [Value], scope: &mut Scope<'_>) {
        let Some(each) = form.item(0) else { return };
        let has_index = matches!(form, Form::Array(array) if array.has_index);
        self.has_free_order = !matches!(form, Form::Array(array) if array.order != Order::Any);
        self.inner.resize_with(1, Self::default);
        let depth = scope.locals.len();
        for (position, item) in items.iter().enumerate() {
            if has_index {
                scope.locals.push(Value::Whole(position as i64));
            }
            self.inner[0].add(each, item, scope);
            scope.locals.truncate(depth);
        }
    }

    fn note_length(&mut self, form: &Form, value: &Value, scope: &Scope<'_>) {
        if let (Some(range), Some(length)) = (form.length(), value.length()) {
            self.note_ends(range, length as i128, scope);
        }
    }

    fn note_ends(&mut self, range: &Range, amount: i128, scope: &Scope<'_>) {
        if range.only_value().is_none()
            && let Ok((least, most)) = range.ends(scope)
        {
            let ends = self.ends.get_or_insert_default();
            ends.has_least |= amount == least;
            ends.has_most |= amount == most;
        }
    }
}
