//! The order, the ties and the repeats in at least one of several lists, or strings.

use super::subject::Subject;
use crate::problem::facts::{FactKind, Facts, MeasureKind};
use std::collections::HashSet;
use std::hash::Hash;

#[derive(Default)]
pub struct Patterns {
    longest: usize,
    has_duplicates: bool,
    has_equal_neighbours: bool,
    has_tied_most: bool,
    has_tied_least: bool,
    is_unsorted: bool,
    is_ascending: bool,
    is_descending: bool,
    starts_with_most: bool,
    ends_with_most: bool,
    starts_with_least: bool,
    ends_with_least: bool,
    is_all_equal: bool,
}

impl Patterns {
    pub fn add<T: Ord + Hash>(&mut self, items: &[T]) {
        let (least, most) = (items.iter().min(), items.iter().max());
        let is_tied = |extreme: Option<&T>| items.iter().filter(|&item| Some(item) == extreme).count() > 1;
        self.longest = self.longest.max(items.len());
        self.has_duplicates = self.has_duplicates || has_duplicates(items);
        self.has_equal_neighbours |= items.windows(2).any(|pair| pair[0] == pair[1]);
        self.has_tied_most |= is_tied(most);
        self.has_tied_least |= is_tied(least);
        self.is_unsorted |= !items.is_sorted();
        self.is_ascending |= items.is_sorted();
        self.is_descending |= items.is_sorted_by(|a, b| a >= b);
        self.starts_with_most |= items.first() == most;
        self.ends_with_most |= items.last() == most;
        self.starts_with_least |= items.first() == least;
        self.ends_with_least |= items.last() == least;
        self.is_all_equal |= items.len() > 1 && items.iter().all(|item| *item == items[0]);
    }

    pub fn state(&self, subject: &Subject, noun: &str, has_free_order: bool, facts: &mut Facts) {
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
            for (words, holds) in [
                ("is in ascending order".to_owned(), self.is_ascending),
                ("is in descending order".to_owned(), self.is_descending),
                (format!("starts with its largest {noun}"), self.starts_with_most),
                (format!("ends with its largest {noun}"), self.ends_with_most),
                (format!("starts with its smallest {noun}"), self.starts_with_least),
                (format!("ends with its smallest {noun}"), self.ends_with_least),
            ] {
                facts.state(FactKind::Pattern, format!("{name} {words}"), holds);
            }
            facts.state(FactKind::Tie, format!("{name} has a tie for its largest {noun}"), self.has_tied_most);
            facts.state(FactKind::Tie, format!("{name} has a tie for its smallest {noun}"), self.has_tied_least);
        }
    }
}

pub fn has_duplicates<T: Eq + Hash>(items: &[T]) -> bool {
    let mut seen = HashSet::new();
    !items.iter().all(|item| seen.insert(item))
}
