//! An answer as a value, whether a function returned it or a program printed it.

use crate::model::Value;
use crate::problem::facts::{FactKind, Facts, MeasureKind};

const LONGEST_ANSWER_NAMED: usize = 16;

/// A program's several words are a list.
pub fn value_of_answer(answer: &str) -> Value {
    let word_or_text = |word: &str| Value::from_json(word.as_bytes()).unwrap_or_else(|_| Value::Text(word.into()));
    if let Ok(value) = Value::from_json(answer.as_bytes()) {
        return value;
    }
    match answer.split_whitespace().collect::<Vec<_>>()[..] {
        [only] => word_or_text(only),
        ref words => Value::List(words.iter().map(|word| word_or_text(word)).collect()),
    }
}

/// What makes one answer larger than another: a number itself, a string's length, and a list's items together.
pub fn answer_size(answer: &Value) -> f64 {
    match answer {
        Value::Whole(number) => *number as f64,
        Value::Real(number) => *number,
        Value::Boolean(truth) => u8::from(*truth).into(),
        Value::Text(text) => text.len() as f64,
        Value::List(items) => items.iter().map(|item| 1.0 + answer_size(item).abs()).sum(),
    }
}

pub fn scalars_in(value: &Value) -> Vec<&Value> {
    match value {
        Value::List(items) => items.iter().flat_map(scalars_in).collect(),
        scalar => vec![scalar],
    }
}

pub fn without_sign(subject: &str) -> String {
    format!("{subject}, without its sign,")
}

pub fn state_answer(answer: &str, facts: &mut Facts) {
    let brief = answer.trim();
    if brief.len() <= LONGEST_ANSWER_NAMED && !brief.contains('\n') {
        facts.state(FactKind::Answer, format!("the answer is `{brief}`"), true);
    }

    let value = value_of_answer(answer);
    let numbers: Vec<i64> = scalars_in(&value).into_iter().filter_map(Value::whole).collect();
    let subject = if value.whole().is_some() { "the answer" } else { "a number in the answer" };
    if let (Some(&least), Some(&most)) = (numbers.iter().min(), numbers.iter().max()) {
        facts.state(FactKind::Answer, format!("{subject} is negative"), least < 0);
        facts.measure(MeasureKind::Answer, subject.to_owned(), most.into());
        facts.measure(MeasureKind::Answer, without_sign(subject), i128::from(most).max(-i128::from(least)));
    }
    if let Some(length) = value.length() {
        facts.measure(MeasureKind::Length, "the length of the answer".to_owned(), length as i128);
    }
}
