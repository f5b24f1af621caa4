//! Puts what holds of a case into words.

use super::answer::{answer_size, scalars_in, state_answer};
use super::parts::Part;
use crate::model::{Input, Result, Value};
use crate::problem::declared::expression::{Scope, Tests};
use crate::problem::declared::form::{DeclaredInput, Form};
use crate::problem::declared::inputs::Test;
use crate::problem::declared::text::CaseFormat;
use crate::problem::facts::{FactKind, Facts, MeasureKind};
use std::collections::{BTreeSet, HashSet};

/// A string with more different letters than this is not described letter by letter.
const MOST_LETTERS_NAMED: usize = 6;
const INDICES: [&str; 3] = ["i", "j", "k"];

/// How a part is spoken of.
struct Subject {
    /// Like `roads[i][2]`.
    code: String,
    /// How many arrays it lies within.
    depth: usize,
}

impl Subject {
    fn words(&self) -> String {
        if self.depth == 0 { format!("`{}`", self.code) } else { format!("some `{}`", self.code) }
    }
}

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
            let part = Part { values: vec![argument], inner: vec![items], ..Part::default() };
            state_part(&part, None, &Subject { code: parameter.name.clone(), depth: 0 }, &mut facts);
        }
    }
    if let Some(answer) = answer {
        state_answer(answer, &mut facts);
    }
    Ok(facts)
}

fn state_test(inputs: &[DeclaredInput], test: &Test, scope: &mut Scope<'_>, facts: &mut Facts) {
    for (position, (input, value)) in inputs.iter().zip(test).enumerate() {
        let mut part = Part::default();
        part.add(&input.form, value, scope);
        state_part(&part, Some(&input.form), &Subject { code: input.name.clone(), depth: 0 }, facts);

        for (earlier, earlier_value) in inputs.iter().zip(test).take(position) {
            state_pair((&earlier.name, earlier_value), (&input.name, value), facts);
        }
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
    facts.measure(MeasureKind::Value, name.clone(), most);
    if subject.depth == 0 {
        facts.state(FactKind::Pattern, format!("{name} is even"), most % 2 == 0);
        facts.state(FactKind::Pattern, format!("{name} is odd"), most % 2 != 0);
    } else {
        facts.state(FactKind::Negative, format!("every `{}` is negative", subject.code), most < 0);
        facts.measure(MeasureKind::Sum, format!("the sum of all `{}`", subject.code), numbers.sum());
    }
}

fn state_texts(part: &Part<'_>, form: Option<&Form>, subject: &Subject, facts: &mut Facts) {
    let name = subject.words();
    let mut letters = BTreeSet::new();
    let mut patterns = Patterns::default();
    for value in &part.values {
        let Value::Text(text) = value else { continue };
        let own: Vec<char> = text.chars().collect();
        letters.extend(own.iter().copied());
        patterns.add(&own);
    }
    patterns.state(subject, "letter", false, facts);

    let has_case = |is_wanted: fn(&char) -> bool| letters.iter().any(is_wanted);
    facts.state(FactKind::Content, format!("{name} holds a capital letter"), has_case(char::is_ascii_uppercase));
    facts.state(FactKind::Content, format!("{name} holds a blank"), letters.contains(&' '));
    if let Some(Form::Text(text)) = form
        && text.alphabet.letters().len() <= MOST_LETTERS_NAMED
    {
        for letter in text.alphabet.letters() {
            facts.state(FactKind::Content, format!("{name} holds {letter:?}"), letters.contains(letter));
        }
    }
}

fn state_lists(part: &Part<'_>, form: Option<&Form>, subject: &Subject, facts: &mut Facts) {
    let mut patterns = Patterns::default();
    part.values.iter().for_each(|list| patterns.add(list.items()));
    patterns.state(subject, "item", !part.is_ordered, facts);

    for (place, inner) in part.inner.iter().enumerate() {
        let inner_subject = match part.is_row {
            true => Subject { code: format!("{}[{place}]", subject.code), depth: subject.depth },
            false => {
                let index = INDICES[subject.depth % INDICES.len()];
                Subject { code: format!("{}[{index}]", subject.code), depth: subject.depth + 1 }
            }
        };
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

/// What holds of at least one of several lists, or strings.
#[derive(Default)]
struct Patterns {
    longest: usize,
    has_duplicates: bool,
    has_equal_neighbours: bool,
    has_tied_most: bool,
    has_tied_least: bool,
    is_unsorted: bool,
    is_descending: bool,
    is_all_equal: bool,
}

impl Patterns {
    fn add<T: Ord>(&mut self, items: &[T]) {
        let is_tied = |extreme: Option<&T>| items.iter().filter(|&item| Some(item) == extreme).count() > 1;
        self.longest = self.longest.max(items.len());
        self.has_duplicates = self.has_duplicates || has_duplicates(items);
        self.has_equal_neighbours |= items.windows(2).any(|pair| pair[0] == pair[1]);
        self.has_tied_most |= is_tied(items.iter().max());
        self.has_tied_least |= is_tied(items.iter().min());
        self.is_unsorted |= !items.is_sorted();
        self.is_descending |= items.len() > 2 && items.is_sorted_by(|a, b| a > b);
        self.is_all_equal |= items.len() > 1 && items.iter().all(|item| *item == items[0]);
    }

    fn state(&self, subject: &Subject, noun: &str, has_free_order: bool, facts: &mut Facts) {
        let name = subject.words();
        facts.measure(MeasureKind::Length, format!("the length of {name}"), self.longest as i128);
        facts.state(FactKind::Duplicates, format!("{name} has the same {noun} twice"), self.has_duplicates);
        facts.state(FactKind::Tie, format!("{name} has equal {noun}s side by side"), self.has_equal_neighbours);
        facts.state(FactKind::Pattern, format!("the {noun}s of {name} are all equal"), self.is_all_equal);
        if subject.depth == 0 {
            facts.state(FactKind::Pattern, format!("{name} has an even length"), self.longest.is_multiple_of(2));
            facts.state(FactKind::Pattern, format!("{name} has an odd length"), !self.longest.is_multiple_of(2));
        }
        if has_free_order {
            facts.state(FactKind::Unsorted, format!("{name} is not sorted"), self.is_unsorted);
            facts.state(FactKind::Pattern, format!("{name} is in descending order"), self.is_descending);
            facts.state(FactKind::Tie, format!("{name} has a tie for its largest {noun}"), self.has_tied_most);
            facts.state(FactKind::Tie, format!("{name} has a tie for its smallest {noun}"), self.has_tied_least);
        }
    }
}

fn has_duplicates<T: Ord>(items: &[T]) -> bool {
    let mut sorted: Vec<&T> = items.iter().collect();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

fn state_pair((first_name, first): (&str, &Value), (second_name, second): (&str, &Value), facts: &mut Facts) {
    let (words, holds) = match (first, second) {
        (Value::Boolean(_), _) | (_, Value::Boolean(_)) => return,
        (Value::List(_), Value::List(_)) => {
            let known: HashSet<&Value> = scalars_in(first).into_iter().collect();
            let is_shared = scalars_in(second).into_iter().any(|item| known.contains(item));
            (format!("`{first_name}` and `{second_name}` share an item"), is_shared)
        }
        (Value::List(_), _) => (format!("`{second_name}` is in `{first_name}`"), scalars_in(first).contains(&second)),
        (_, Value::List(_)) => (format!("`{first_name}` is in `{second_name}`"), scalars_in(second).contains(&first)),
        (Value::Whole(_), Value::Whole(_)) => {
            facts.state(FactKind::Pattern, format!("`{first_name}` is greater than `{second_name}`"), first > second);
            facts.state(FactKind::Pattern, format!("`{first_name}` is less than `{second_name}`"), first < second);
            (format!("`{first_name}` equals `{second_name}`"), first == second)
        }
        _ => (format!("`{first_name}` equals `{second_name}`"), first == second),
    };
    facts.state(FactKind::Shared, words, holds);
}
