//! The submissions that are the same but for names, comments and layout.

use crate::model::SubmissionResult;
use crate::report::standing::Row;
use crate::wording::printable_line;
use indexmap::IndexMap;
use std::cmp::Reverse;

pub struct Alike {
    /// How many rows have a likeness.
    pub compared: usize,
    /// The largest first.
    pub sets: Vec<AlikeSet>,
}

pub struct AlikeSet {
    /// Their places in the grid.
    pub rows: Vec<usize>,
    pub language: String,
    /// Whether names, comments and layout are the same too.
    pub is_identical: bool,
}

impl Alike {
    pub fn among(rows: &[Row<'_>]) -> Self {
        let mut by_likeness: IndexMap<&str, Vec<(usize, &SubmissionResult)>> = IndexMap::new();
        for (place, row) in rows.iter().enumerate() {
            if let Some(result) = row.result
                && let Some(likeness) = &result.likeness
            {
                by_likeness.entry(likeness).or_default().push((place, result));
            }
        }

        let mut sets: Vec<AlikeSet> = by_likeness.values().filter_map(|members| set_of(members)).collect();
        sets.sort_by_key(|set| Reverse(set.rows.len()));
        Self { compared: by_likeness.values().map(Vec::len).sum(), sets }
    }

    /// The other rows of this one's set.
    pub fn others_like(&self, row: usize) -> Vec<usize> {
        let set = self.sets.iter().find(|set| set.rows.contains(&row));
        set.iter().flat_map(|set| &set.rows).copied().filter(|other| *other != row).collect()
    }
}

fn set_of(members: &[(usize, &SubmissionResult)]) -> Option<AlikeSet> {
    let [(_, first), _, ..] = members else { return None };
    Some(AlikeSet {
        rows: members.iter().map(|(place, _)| *place).collect(),
        language: printable_line(&first.language),
        is_identical: !first.sources.is_empty() && members.iter().all(|(_, other)| texts(other).eq(texts(first))),
    })
}

fn texts(result: &SubmissionResult) -> impl Iterator<Item = &str> {
    result.sources.iter().map(|source| source.text.as_str())
}
