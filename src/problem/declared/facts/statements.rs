//! Puts what holds of a case into words.

use super::answer::{answer_size, state_answer, without_sign};
use super::graphs::state_graph;
use super::pairs::{Column, columns_of, state_columns, state_pair};
use super::parts::{Part, taken_apart};
use super::patterns::{Patterns, has_duplicates};
use super::subject::Subject;
use crate::model::{Input, Result, Value};
use crate::problem::declared::expression::{Scope, Tests};
use crate::problem::declared::form::{DeclaredInput, Form};
use crate::problem::declared::inputs::Test;
use crate::problem::declared::text::CaseFormat;
use crate::problem::facts::{FactKind, Facts, MeasureKind};
use std::collections::BTreeSet;

/// A string with more different letters than this is not described letter by letter.
const MOST_LETTERS_NAMED: usize = 6;

pub fn facts_of(format: &CaseFormat, input: &Input, answer: Option<&str>) -> Result<Facts> {
    let mut facts = Facts::default();
    if let Some(inputs) = format.inputs() {
        let tests = format.tests_of(input)?;
        if let Some((least, most)) = inputs.tests.as_ref().and_then(|range| range.constant_ends()) {
            facts.state(FactKind::SeveralTests, "the input holds more than one test".to_owned(), tests.len() > 1);
            facts.state(
                FactKind::LeastBound,
                "the tests are as few as can be".to_owned(),
                tests.len() as i128 == least,
            );
            facts.state(FactKind::MostBound, "the tests are as many as can be".to_owned(), tests.len() as i128 == most);
        }
        for test in &tests {
            state_test(&inputs.list, test, &mut Scope::new(test).among(Tests::All(&tests)), &mut facts);
        }
    } else if let Some(signature) = &format.signature {
        // With no forms, the arguments still have their values.
        for (parameter, argument) in signature.parameters.iter().zip(&format.arguments(input)?) {
            let items = Part { values: argument.items().iter().collect(), ..Part::default() };
            let part = Part { values: vec![argument], inner: vec![items], has_free_order: true, ..Part::default() };
            state_part(&part, None, &Subject::of_input(&parameter.name), &mut facts);
        }
    }
    if let Some(answer) = answer {
        state_answer(answer, &mut facts);
    }
    Ok(facts)
}

fn state_test(inputs: &[DeclaredInput], test: &Test, scope: &mut Scope<'_>, facts: &mut Facts) {
    let lists: Vec<Option<Value>> =
        inputs.iter().zip(test).map(|(input, value)| taken_apart(&input.form, value)).collect();
    let mut earlier: Vec<((&str, &Value), Vec<Column<'_>>)> = Vec::new();
    for ((input, value), list) in inputs.iter().zip(test).zip(&lists) {
        let (value, subject) = (list.as_ref().unwrap_or(value), Subject::of_input(&input.name));
        let mut part = Part::default();
        part.add(&input.form, value, scope);
        state_part(&part, Some(&input.form), &subject, facts);
        if let Form::Graph(graph) = &input.form {
            state_graph(graph, value, &subject, scope, facts);
        }

        let columns = if inputs.len() > 1 { columns_of(&part, &subject) } else { Vec::new() };
        for (other, other_columns) in &earlier {
            state_pair(*other, (&input.name, value), facts);
            state_columns(other_columns, &columns, facts);
        }
        earlier.push(((input.name.as_str(), value), columns));
    }
}

fn state_part(part: &Part<'_>, form: Option<&Form>, subject: &Subject, facts: &mut Facts) {
    let Some(first) = part.values.first() else { return };
    let name = subject.words();
    if let Some(ends) = part.ends {
        let [least, most] = match first {
            Value::Whole(_) => ["is at its least", "is at its most"],
            _ => ["is as short as can be", "is as long as can be"],
        };
        facts.state(FactKind::LeastBound, format!("{name} {least}"), ends.has_least);
        facts.state(FactKind::MostBound, format!("{name} {most}"), ends.has_most);
    }
    if let Some(Form::OneOf(choices)) = form {
        for (choice, &is_taken) in choices.iter().zip(&part.choices_taken) {
            let Some(shown) = choice_in_words(choice) else { continue };
            facts.state(FactKind::Content, format!("{name} is {shown}"), is_taken);
        }
    }

    match first {
        Value::Whole(_) | Value::Real(_) => state_numbers(part, subject, facts),
        Value::Boolean(_) => {
            for truth in [true, false] {
                facts.state(
                    FactKind::Content,
                    format!("{name} is {truth}"),
                    part.values.contains(&&Value::Boolean(truth)),
                );
            }
        }
        Value::Text(_) => state_texts(part, form, subject, facts),
        Value::List(_) => state_lists(part, form, subject, facts),
    }
}

fn choice_in_words(choice: &Form) -> Option<String> {
    match choice {
        Form::Literal(value) => Some(value.in_brief()),
        Form::Template(template) => Some(format!("like \"{}\"", template.text)),
        Form::Whole { range, .. } if range.only_value().is_some() => Some(range.text.clone()),
        Form::Whole { range, .. } => Some(format!("in {}", range.text)),
        Form::Row(row) => Some(format!("a row whose first place is {}", choice_in_words(row.places.first()?)?)),
        _ => None,
    }
}

fn state_numbers(part: &Part<'_>, subject: &Subject, facts: &mut Facts) {
    let name = subject.words();
    let signs: Vec<f64> = part.values.iter().map(|value| answer_size(value)).collect();
    facts.state(FactKind::Negative, format!("{name} is negative"), signs.iter().any(|&number| number < 0.0));
    facts.state(FactKind::Zero, format!("{name} is 0"), signs.contains(&0.0));

    let numbers = part.values.iter().filter_map(|value| value.whole()).map(i128::from);
    let Some(most) = numbers.clone().max() else { return };
    facts.measure(if subject.depth == 0 { MeasureKind::Single } else { MeasureKind::Value }, name.clone(), most);
    facts.measure(MeasureKind::Value, without_sign(&name), numbers.clone().map(i128::abs).fold(0, i128::max));
    if subject.depth == 0 {
        facts.state(FactKind::Pattern, format!("{name} is even"), most % 2 == 0);
        facts.state(FactKind::Pattern, format!("{name} is odd"), most % 2 != 0);
    } else {
        facts.state(FactKind::Negative, format!("every `{}` is negative", subject.code), most < 0);
        let are_close = |(a, b): (i128, i128)| a != b && (a - b).abs() <= a.abs() >> f32::MANTISSA_DIGITS;
        let words = format!("two neighbours among `{}` differ only past their seventh digit", subject.code);
        facts.state(FactKind::Precision, words, numbers.clone().zip(numbers.clone().skip(1)).any(are_close));
        let (words, sum) = (format!("the sum of all `{}`", subject.code), numbers.sum::<i128>());
        facts.measure(MeasureKind::Sum, without_sign(&words), sum.abs());
        facts.measure(MeasureKind::Sum, words, sum);
    }
}

fn state_texts(part: &Part<'_>, form: Option<&Form>, subject: &Subject, facts: &mut Facts) {
    let name = subject.words();
    let mut letters = BTreeSet::new();
    let mut patterns = Patterns::default();
    for value in &part.values {
        let Value::Text(text) = value else { continue };
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            facts.measure(MeasureKind::Digits, format!("the number of digits in {name}"), text.len() as i128);
        }
        let own: Vec<char> = text.chars().collect();
        letters.extend(own.iter().copied());
        patterns.add(&own);
    }
    patterns.state(subject, "letter", false, facts);

    let has_case = |is_wanted: fn(&char) -> bool| letters.iter().any(is_wanted);
    facts.state(FactKind::Content, format!("{name} holds a capital letter"), has_case(char::is_ascii_uppercase));
    if subject.depth > 0 && has_case(char::is_ascii_uppercase) {
        let words = format!("two `{}` differ only in letter case", subject.code);
        facts.state(FactKind::Duplicates, words, has_twins_in_other_case(&part.values));
    }
    facts.state(FactKind::Content, format!("{name} holds a blank"), letters.contains(&' '));
    if let Some(Form::Text(text)) = form
        && text.alphabet.letters().len() <= MOST_LETTERS_NAMED
    {
        for letter in text.alphabet.letters() {
            facts.state(FactKind::Content, format!("{name} holds {letter:?}"), letters.contains(letter));
        }
    }
}

fn has_twins_in_other_case(values: &[&Value]) -> bool {
    let texts: BTreeSet<&str> =
        values.iter().filter_map(|value| if let Value::Text(text) = value { Some(&**text) } else { None }).collect();
    has_duplicates(&Vec::from_iter(texts.into_iter().map(str::to_ascii_lowercase)))
}

fn state_lists(part: &Part<'_>, form: Option<&Form>, subject: &Subject, facts: &mut Facts) {
    let form = if let Some(Form::Joined { list, .. }) = form { Some(&**list) } else { form };
    let mut patterns = Patterns::default();
    part.values.iter().for_each(|list| patterns.add(list.items()));
    patterns.state(subject, "item", part.has_free_order, facts);

    for (place, inner) in part.inner.iter().enumerate() {
        let inner_subject = subject.inner(part.is_row, place);
        state_part(inner, form.and_then(|form| form.item(place)), &inner_subject, facts);

        if part.is_row && subject.depth > 0 {
            let column = &inner_subject.code;
            facts.state(FactKind::Tie, format!("two rows tie on `{column}`"), has_duplicates(&inner.values));
            facts.state(
                FactKind::Unsorted,
                format!("the rows are not sorted by `{column}`"),
                !inner.values.is_sorted(),
            );
        }
    }
}
