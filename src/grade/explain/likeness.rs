//! How a submission's wrong answers relate to the right ones.

use crate::wording::{beginning, with_commas};
use std::collections::BTreeSet;

const LEAST_WRONG_ANSWERS: usize = 8;
/// Chance alone often gives a few that err to one side.
const LEAST_WRONG_ANSWERS_FOR_A_SIDE: usize = 12;
const LONGEST_ANSWER_SHOWN: usize = 24;

/// The words and numbers of each.
pub struct Miss {
    pub expected: Vec<String>,
    pub given: Vec<String>,
    /// As for a `Sample`.
    pub is_independent: bool,
}

impl Miss {
    /// For each place where they differ, how much too large the given number is. `None` if that is not all.
    fn errors(&self) -> Option<Vec<i128>> {
        if self.expected.len() != self.given.len() || self.expected == self.given {
            return None;
        }
        let differing = self.expected.iter().zip(&self.given).filter(|(expected, given)| expected != given);
        let error =
            |(expected, given): (&String, &String)| given.parse::<i128>().ok()?.checked_sub(expected.parse().ok()?);
        // `007` is not `7`, and is no larger or smaller.
        differing.map(|pair| error(pair).filter(|&error| error != 0)).collect()
    }

    fn is_reordered(&self) -> bool {
        let [mut expected, mut given] = [&self.expected, &self.given].map(|words| words.iter().collect::<Vec<_>>());
        expected.sort_unstable();
        given.sort_unstable();
        expected == given && self.expected != self.given
    }
}

fn are_all_errors(misses: &[Miss], test: impl Fn(i128) -> bool) -> bool {
    misses.iter().all(|miss| miss.errors().is_some_and(|errors| errors.into_iter().all(&test)))
}

/// The right word and the wrong one, if every difference is that one.
fn only_swap(misses: &[Miss]) -> Option<(&String, &String)> {
    if misses.iter().any(|miss| miss.expected.len() != miss.given.len() || miss.expected == miss.given) {
        return None;
    }
    let pairs = misses.iter().flat_map(|miss| miss.expected.iter().zip(&miss.given));
    let mut swaps = pairs.filter(|(expected, given)| expected != given);
    swaps.next().filter(|first| swaps.all(|other| other == *first))
}

/// Whether leaving out some of the whole gives the part.
fn is_part_of(part: &[String], whole: &[String]) -> bool {
    let mut rest = whole.iter();
    part.len() < whole.len() && part.iter().all(|word| rest.any(|other| other == word))
}

pub fn does_wrap(misses: &[Miss]) -> bool {
    !misses.is_empty() && are_all_errors(misses, |error| error % (1 << u32::BITS) == 0)
}

/// A sentence that holds of every one of them.
pub fn likeness(misses: &[Miss]) -> Option<String> {
    let different: BTreeSet<&Vec<String>> = misses.iter().map(|miss| &miss.expected).collect();
    if misses.len() < LEAST_WRONG_ANSWERS || different.len() < 3 {
        return None;
    }
    let is_single = misses.iter().all(|miss| miss.expected.len() == 1);
    let subject = if is_single { "Each wrong answer" } else { "In each wrong answer, every wrong number" };

    let claim = if misses.iter().all(Miss::is_reordered) {
        "Each wrong answer has the right values in another order".to_owned()
    } else if misses.iter().all(|miss| miss.given == misses[0].given && miss.given.len() == 1) {
        format!("Each wrong answer is `{}`", beginning(misses[0].given[0].as_bytes(), LONGEST_ANSWER_SHOWN))
    } else if does_wrap(misses) {
        format!("{subject} is off by a multiple of 2^32")
    } else if are_all_errors(misses, |error| error == 1) {
        format!("{subject} is 1 too large")
    } else if are_all_errors(misses, |error| error == -1) {
        format!("{subject} is 1 too small")
    } else if are_all_errors(misses, |error| error.abs() == 1) {
        format!("{subject} is off by one")
    } else if let Some((expected, given)) = only_swap(misses).filter(|_| !is_single) {
        let [expected, given] = [expected, given].map(|word| beginning(word.as_bytes(), LONGEST_ANSWER_SHOWN));
        format!("In each wrong answer, every wrong value is `{given}` for `{expected}`")
    } else if misses.iter().filter(|miss| miss.is_independent).count() < LEAST_WRONG_ANSWERS_FOR_A_SIDE {
        return None;
    } else if are_all_errors(misses, |error| error > 0) {
        format!("{subject} is too large")
    } else if are_all_errors(misses, |error| error < 0) {
        format!("{subject} is too small")
    } else if misses.iter().all(|miss| is_part_of(&miss.expected, &miss.given)) {
        "Each wrong answer has the right values, and more".to_owned()
    } else if misses.iter().all(|miss| is_part_of(&miss.given, &miss.expected)) {
        "Each wrong answer lacks some of the right values".to_owned()
    } else {
        return None;
    };
    let count = with_commas(misses.len() as u64);
    Some(format!("{claim} ({count} of {count})."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness_of(given: impl Fn(i64) -> String) -> Option<String> {
        likeness(&Vec::from_iter((1..10).map(|n| Miss {
            expected: vec![n.to_string()],
            given: vec![given(n)],
            is_independent: true,
        })))
    }

    #[test]
    fn a_number_that_is_only_written_otherwise_has_not_wrapped() {
        assert_eq!(likeness_of(|n| format!("0{n}")), None);
        let wrapped = likeness_of(|n| (n - (1 << 32)).to_string());
        assert_eq!(wrapped.unwrap(), "Each wrong answer is off by a multiple of 2^32 (9 of 9).");
    }
}
