//! Sorts submissions into pieces of work: one for all the copies of a file, and the longest first.

use crate::execute::language::Entry;
use std::cmp::Reverse;
use std::collections::HashMap;

/// The places of the entries that one judging does for. The first is the one that is read.
pub type Copies = Vec<usize>;

/// An entry that `has_history` is judged alone, since part of its result is known.
pub fn work_list(entries: &[Entry<'_>], has_history: impl Fn(&Entry<'_>) -> bool) -> Vec<Copies> {
    let mut list: Vec<Copies> = Vec::new();
    let mut by_fingerprint: HashMap<String, usize> = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        let fingerprint = if entries.len() == 1 || has_history(entry) { None } else { entry.fingerprint() };
        let place = fingerprint.map_or(list.len(), |known| *by_fingerprint.entry(known).or_insert(list.len()));
        match list.get_mut(place) {
            Some(copies) => copies.push(index),
            None => list.push(vec![index]),
        }
    }
    list
}

/// Idle workers can help with another's cases but not with its build, so the slow builds must not come last.
pub fn put_longest_first(list: &mut [Copies], entries: &[Entry<'_>]) {
    list.sort_by_key(|copies| Reverse(entries[copies[0]].language.weight()));
}
