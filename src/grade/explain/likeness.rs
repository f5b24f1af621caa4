//! How a submission's wrong answers relate to the right ones.

use crate::wording::{beginning, with_commas};
use std::collections::BTreeSet;

const LEAST_WRONG_ANSWERS: usize = 8;
const LONGEST_ANSWER_SHOWN: usize = 24;

/// The words and numbers of each.
pub struct Miss {
    pub expected: Vec<String>,
    pub given: Vec<String>,
}

impl Miss {
    /// For each place where they differ, how much too large the given number is. `None` if that is not all.
    fn errors(&self) -> Option<Vec<i128>> {
        if self.expected.len() != self.given.len() || self.expected == self.given {
            return None;
        }
        let differing = self.expected.iter().zip(&self.given).filter(|(expected, given)| expected != given);
        differing.map(|(expected, given)| given.parse::<i128>().ok()?.checked_sub(expected.parse().ok()?)).collect()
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
    } else {
        return None;
    };
    let count = with_commas(misses.len() as u64);
    Some(format!("{claim} ({count} of {count})."))
}
