//! What a suite lacks that needs no run to see: bounds that no case reaches, different answers, different inputs.

use crate::model::{Group, Result};
use crate::problem::{Answered, Facts, Study};
use crate::wording::{beginning, counted};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

/// An answer that this share of the cases have is nearly always the answer.
const MOST_SHARE_OF_ONE_ANSWER: f64 = 0.8;
/// Fewer cases than this, in a group, show nothing by agreeing.
const LEAST_CASES: usize = 8;
const LONGEST_ANSWER_SHOWN: usize = 30;

pub struct Variety {
    pub bounds: usize,
    /// Each completes "in no case …".
    pub unreached_bounds: Vec<String>,
    pub different_answers: usize,
    /// For the suite, or else for each group, whose answer is nearly always the same.
    pub same_answers: Vec<String>,
    /// The names of two cases with one input.
    pub duplicates: Vec<(String, String)>,
}

/// Each case comes with its name.
pub fn variety(study: &dyn Study, cases: &[(&str, Answered<'_>)]) -> Result<Variety> {
    let mut all = Facts::default();
    for facts in cases.par_iter().map(|(_, case)| study.facts(*case)).collect::<Result<Vec<_>>>()? {
        facts
            .truths
            .into_iter()
            .filter(|(fact, _)| fact.kind.is_bound())
            .for_each(|(fact, holds)| all.state(fact.kind, fact.words, holds));
    }

    let mut first_with_input = HashMap::new();
    let mut duplicates = Vec::new();
    let mut by_group: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for &(name, case) in cases {
        let first = *first_with_input.entry(&case.input.text).or_insert(name);
        if first != name {
            duplicates.push((first.to_owned(), name.to_owned()));
        }
        by_group.entry(Group::of_case(name)).or_default().push(case.answer);
    }

    let answers: Vec<&str> = cases.iter().map(|(_, case)| case.answer).collect();
    let in_groups =
        by_group.iter().filter_map(|(group, answers)| Some(format!("in `{group}`, {}", same_answer(answers)?)));
    Ok(Variety {
        bounds: all.truths.len(),
        unreached_bounds: all.truths.iter().filter(|(_, holds)| !**holds).map(|(fact, _)| fact.words.clone()).collect(),
        different_answers: counts_of(&answers).len(),
        same_answers: same_answer(&answers).map_or_else(|| in_groups.collect(), |sentence| vec![sentence]),
        duplicates,
    })
}

fn counts_of<'a>(answers: &[&'a str]) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    answers.iter().for_each(|answer| *counts.entry(answer.trim()).or_default() += 1);
    counts
}

fn same_answer(answers: &[&str]) -> Option<String> {
    let (answer, count) = counts_of(answers).into_iter().max_by_key(|(_, count)| *count)?;
    let is_nearly_all = answers.len() >= LEAST_CASES && count as f64 > MOST_SHARE_OF_ONE_ANSWER * answers.len() as f64;
    let shown = beginning(answer.as_bytes(), LONGEST_ANSWER_SHOWN).replace('\n', " ");
    is_nearly_all.then(|| format!("{count} of {} have the answer `{shown}`", counted(answers.len(), "case")))
}
