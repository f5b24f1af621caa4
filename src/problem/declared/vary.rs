//! Makes a case that is like another, by a few random edits. Mining climbs by them, and a diagnosis tests its
//! condition on them.

use super::draw::{in_other_case, one_of};
use super::inputs::{Inputs, Test};
use super::shrink::mend;
use crate::model::{Random, Value};
use rand::RngExt;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use std::ops::Range;

const TRIES: usize = 8;
/// `mend` brings such a number back to its bound.
const BEYOND_ANY_BOUND: i64 = i64::MAX;

/// What is done to some items of a list, or letters of a string.
#[derive(Clone, Copy)]
enum ListEdit {
    Remove,
    Repeat,
    Reverse,
    Sort,
    /// They all become the first of them.
    Fill,
    /// The first and the last change places.
    Swap,
    /// The last becomes the first.
    Copy,
}

/// `donor` is another case, whose values may be taken. `None` if no edit gave a valid and different case.
pub fn vary(inputs: &Inputs, tests: &[Test], donor: &[Test], random: &mut Random) -> Option<Vec<Test>> {
    for _ in 0..TRIES {
        let mut varied = tests.to_vec();
        if inputs.tests.is_some() && random.random_ratio(1, 5) {
            let (edit, span) = choose_edit(varied.len(), random);
            edit.apply(&mut varied, span);
        } else {
            let test = varied.choose_mut(random)?;
            for _ in 0..one_of([1, 1, 1, 2, 2, 4], random) {
                let resized = edit_test(test, donor.choose(random)?, random);
                mend(inputs, test, resized);
            }
        }
        if varied != tests && inputs.check(&varied).is_ok() {
            return Some(varied);
        }
    }
    None
}

/// A slight edit: one number by about one, one letter, or one item for another of its list.
pub fn nudge(inputs: &Inputs, tests: &[Test], random: &mut Random) -> Option<Vec<Test>> {
    for _ in 0..TRIES {
        let mut nudged = tests.to_vec();
        let test = nudged.choose_mut(random)?;
        let value = test.choose_weighted_mut(random, |value| value.length().unwrap_or(1) + 1).ok()?;
        nudge_within(value, random);
        mend(inputs, test, None);
        if nudged != tests && inputs.check(&nudged).is_ok() {
            return Some(nudged);
        }
    }
    None
}

fn nudge_within(value: &mut Value, random: &mut Random) {
    match value {
        Value::List(items) if !items.is_empty() => {
            let [at, other] = [(); 2].map(|()| random.random_range(0..items.len()));
            // A word may be one of a few that are allowed, which no change of a letter gives.
            let swaps = random.random_ratio(if matches!(items[at], Value::Text(_)) { 3 } else { 1 }, 6);
            match random.random() {
                true if swaps => items.swap(at, other),
                false if swaps => items[at] = items[other].clone(),
                _ => nudge_within(&mut items[at], random),
            }
        }
        Value::Whole(number) => *number = number.saturating_add(one_of([-1, 1], random)),
        Value::Real(number) => *number = number.round() + one_of([-1.0, 1.0], random),
        _ => edit_within(value, &value.clone(), None, random),
    }
}

/// Returns the input whose length it changed.
fn edit_test(test: &mut Test, donor: &Test, random: &mut Random) -> Option<usize> {
    // The longer of two, since it has more to change.
    let [first, second] = [(); 2].map(|()| random.random_range(0..test.len()));
    let input = if test[second].length() > test[first].length() { second } else { first };

    match (random.random_range(0..16), test[input].length()) {
        (0, _) => test[input] = donor[input].clone(),
        (1..6, Some(length @ 1..)) => {
            let (edit, span) = choose_edit(length, random);
            // Arrays of one length often go together.
            let is_for_all = matches!(edit, ListEdit::Remove | ListEdit::Repeat) || random.random_ratio(1, 3);
            for (other, value) in test.iter_mut().enumerate() {
                if other == input || (is_for_all && value.length() == Some(length)) {
                    edit.apply_to_value(value, span.clone());
                }
            }
        }
        (6, _) => {
            let divisor = one_of([2, 10, 1000], random);
            each_number(&mut test[input], &mut |number| *number /= divisor);
        }
        _ => {
            let related = related_number(test, random);
            edit_within(&mut test[input], &donor[input], related, random);
            return None;
        }
    }
    Some(input)
}

fn choose_edit(length: usize, random: &mut Random) -> (ListEdit, Range<usize>) {
    use ListEdit::{Copy, Fill, Remove, Repeat, Reverse, Sort, Swap};

    let edit = one_of([Remove, Remove, Repeat, Repeat, Reverse, Sort, Fill, Swap, Swap, Copy], random);
    let is_short = matches!(edit, Remove | Repeat) && random.random();
    let count = if is_short { 1 } else { random.random_range(1..=length) };
    let start = random.random_range(0..=length - count);
    (edit, start..start + count)
}

impl ListEdit {
    fn apply<T: Ord + Clone>(self, items: &mut Vec<T>, span: Range<usize>) {
        let (first, last) = (span.start, span.end - 1);
        match self {
            Self::Remove => drop(items.drain(span)),
            Self::Repeat => drop(items.splice(first..first, items[span].to_vec())),
            Self::Reverse => items[span].reverse(),
            Self::Sort => items[span].sort_unstable(),
            Self::Fill => {
                let item = items[first].clone();
                items[span].fill(item);
            }
            Self::Swap => items.swap(first, last),
            Self::Copy => items[last] = items[first].clone(),
        }
    }

    fn apply_to_value(self, value: &mut Value, span: Range<usize>) {
        match value {
            Value::List(items) => self.apply(items, span),
            Value::Text(text) => {
                let mut letters: Vec<char> = text.chars().collect();
                self.apply(&mut letters, span);
                *text = String::from_iter(letters).into();
            }
            _ => {}
        }
    }
}

fn each_number(value: &mut Value, visit: &mut dyn FnMut(&mut i64)) {
    match value {
        Value::Whole(number) => visit(number),
        Value::List(items) => items.iter_mut().for_each(|item| each_number(item, visit)),
        _ => {}
    }
}

/// One of the case's numbers, a length, or the sum of a run of an array.
fn related_number(test: &Test, random: &mut Random) -> Option<i64> {
    let mut value = test.choose(random)?;
    while let Value::List(items) = value {
        match random.random_range(0..6) {
            0 => return Some(items.len() as i64),
            1 if !items.is_empty() => {
                let (_, span) = choose_edit(items.len(), random);
                return Some(items[span].iter().filter_map(Value::whole).fold(0, i64::saturating_add));
            }
            _ => value = items.choose(random)?,
        }
    }
    value.whole()
}

/// Changes one item, at any depth. `donor` has the same form.
fn edit_within(value: &mut Value, donor: &Value, related: Option<i64>, random: &mut Random) {
    match value {
        Value::List(items) if !items.is_empty() => {
            let at = random.random_range(0..items.len());
            // The places of a row differ in form, so a short list takes from the same place.
            let is_like_row = items.len() <= 4 && items.len() == donor.items().len();
            let given = if is_like_row { donor.items().get(at) } else { donor.items().choose(random) };
            let given = given.unwrap_or(&items[at]).clone();
            match (random.random_range(0..8), items[at].length()) {
                (0, _) => items[at] = given,
                (1, Some(length @ 1..)) => {
                    let (edit, span) = choose_edit(length, random);
                    edit.apply_to_value(&mut items[at], span);
                }
                _ => edit_within(&mut items[at], &given, related, random),
            }
        }
        Value::Whole(number) => *number = other_number(*number, donor.whole(), related, random),
        Value::Real(number) => *number = one_of([*number * 2.0, *number / 2.0, number.round(), 0.0, f64::MAX], random),
        Value::Boolean(truth) => *truth = !*truth,
        Value::Text(text) if !text.is_empty() => *text = other_text(text, donor, random).into(),
        _ => *value = donor.clone(),
    }
}

fn other_number(number: i64, given: Option<i64>, related: Option<i64>, random: &mut Random) -> i64 {
    let related = related.unwrap_or(0);
    let step = 10_i64.pow(random.random_range(0..=number.unsigned_abs().max(1).ilog10()));
    let others = [
        number.saturating_add(1),
        number.saturating_sub(1),
        number.saturating_add(step),
        number.saturating_sub(step),
        number.saturating_mul(2),
        number / 2,
        number.saturating_add(related),
        related,
        related,
        given.unwrap_or(related),
        0,
        BEYOND_ANY_BOUND,
        -BEYOND_ANY_BOUND,
    ];
    one_of(others, random)
}

fn other_text(text: &str, donor: &Value, random: &mut Random) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let given: Vec<char> = if let Value::Text(given) = donor { given.chars().collect() } else { Vec::new() };
    let at = random.random_range(0..letters.len());
    let own = letters[at];
    let shifted = |step: i32| char::from_u32(u32::from(own).saturating_add_signed(step));
    let others = [
        given.get(at).copied(),
        given.choose(random).copied(),
        letters.choose(random).copied(),
        shifted(1),
        shifted(-1),
        own.is_ascii_alphabetic().then(|| in_other_case(own)),
    ];
    let different: Vec<char> = others.into_iter().flatten().filter(|&other| other != own).collect();
    letters[at] = *different.choose(random).unwrap_or(&own);
    letters.into_iter().collect()
}
