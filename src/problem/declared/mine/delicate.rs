//! Finds varied candidates whose answers change at the slightest edit. Mutants and extremes favour plain inputs,
//! which a solution with another method, or a lucky guess, gets right.

use super::pool::{Candidate, Pool};
use super::want::Want;
use crate::model::{Input, Random, Result, Value};
use crate::problem::declared::inputs::Test;
use crate::problem::declared::programs::{Memory, Trial};
use crate::problem::declared::vary::nudge;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

const NUDGES: usize = 8;
const MOST_MEASURED: usize = 320;
/// A shorter text, such as a number of three digits, has no room for much to happen.
const SHORTEST_TEXT: usize = 5;
/// Texts whose lengths differ by less than this factor may share a class.
const LENGTH_FACTOR: usize = 3;
/// Chance gives 50 where there are two values.
const PERCENT_OF_REPEATS_WHEN_PLAIN: usize = 60;

pub struct DelicacyTest {
    /// How many candidates get `Want::Delicate`.
    pub count: usize,
    pub budget: u64,
    /// What the validator adds to each edit.
    pub cost_of_making: u64,
}

impl DelicacyTest {
    /// The best of each class is marked, then the second best of each, and so on.
    pub fn mark(&self, pool: &mut Pool<'_>, random: &mut Random) -> Result<()> {
        let shortlists = self.shortlists(pool, random)?;
        let mut delicacies = delicacies(pool, &shortlists.concat(), random)?.into_iter();
        let mut ranked = Vec::new();
        for shortlist in shortlists {
            let mut measured: Vec<(usize, usize)> = shortlist.into_iter().zip(delicacies.by_ref()).collect();
            measured.retain(|&(_, delicacy)| delicacy > 0);
            measured.sort_by_key(|&(_, delicacy)| Reverse(delicacy));
            let with_rank = |(rank, (number, delicacy))| (rank, Reverse(delicacy), number);
            ranked.extend(measured.into_iter().enumerate().map(with_rank));
        }
        ranked.sort_unstable();
        for (_, _, number) in ranked.into_iter().take(self.count) {
            pool.candidates[number].wants.push(Want::Delicate(number));
        }
        Ok(())
    }

    /// For each class, as many as its share of the budget allows, and one at most of each family.
    fn shortlists(&self, pool: &Pool<'_>, random: &mut Random) -> Result<Vec<Vec<usize>>> {
        let classes = classes_of(pool);
        let most_of_a_class = MOST_MEASURED / classes.len().max(1);
        let mut left = self.budget;
        let mut shortlists = Vec::new();
        for (classes_left, mut members) in (1..=classes.len() as u64).rev().zip(classes) {
            let for_later_classes = left - left / classes_left;
            let mut families = HashSet::new();
            let mut shortlist = Vec::new();
            members.shuffle(random);
            for number in members {
                let candidate = &pool.candidates[number];
                let cost = NUDGES as u64 * (pool.cost_of(candidate) + self.cost_of_making);
                let has_room = shortlist.len() < most_of_a_class && cost <= left - for_later_classes;
                if has_room && !is_plain(pool, candidate)? && families.insert(pool.founder_of(number)) {
                    left -= cost;
                    shortlist.push(number);
                }
            }
            shortlists.push(shortlist);
        }
        Ok(shortlists)
    }
}

/// By length, the shortest first, and by common answer, so that both sides of a `true` or a `-1` are shown.
fn classes_of(pool: &Pool<'_>) -> Vec<Vec<usize>> {
    let common = pool.common_answers();
    let mut classes: BTreeMap<(u32, Option<usize>), Vec<usize>> = BTreeMap::new();
    for (number, candidate) in pool.candidates.iter().enumerate() {
        if let Some(answer) = candidate.answer().filter(|_| candidate.input.text.len() >= SHORTEST_TEXT) {
            let length = candidate.input.text.len().ilog(LENGTH_FACTOR);
            classes.entry((length, common.iter().position(|known| known == answer))).or_default().push(number);
        }
    }
    classes.into_values().collect()
}

/// For each, how many of its edits changed the answer, plus how many different answers those gave.
fn delicacies(pool: &mut Pool<'_>, numbers: &[usize], random: &mut Random) -> Result<Vec<usize>> {
    let seeded: Vec<(usize, Random)> = numbers.iter().map(|&number| (number, Random::from_rng(random))).collect();
    let edits = seeded.into_par_iter().map(|(number, random)| nudges_of(pool, &pool.candidates[number], random));
    let edits =
        pool.rules.without_rejected(edits.collect::<Result<Vec<_>>>()?.concat(), Memory::Keep, pool.cancelled)?;

    let most_steps = pool.mutated.most_steps();
    let trials: Vec<Trial<'_>> =
        edits.iter().flatten().map(|input| Trial { input, mutant: None, most_steps }).collect();
    let all_observed = pool.mutated.run(&trials, pool.cancelled)?;
    // As a candidate, an input that the reference crashes on is reported.
    let failed = trials.iter().zip(&all_observed).find(|(_, observed)| observed.answer.is_none());
    if let Some((trial, _)) = failed {
        pool.add(vec![Candidate::new(trial.input.clone())])?;
    }

    let mut all_observed = all_observed.into_iter();
    let mut delicacies = Vec::new();
    for (&number, own_edits) in numbers.iter().zip(edits.chunks(NUDGES)) {
        let observed = all_observed.by_ref().take(own_edits.iter().flatten().count());
        let mut changed: Vec<String> = observed.filter_map(|observed| observed.answer).collect();
        changed.retain(|answer| Some(answer.as_str()) != pool.candidates[number].answer());
        delicacies.push(changed.len() + HashSet::<&String>::from_iter(&changed).len());
    }
    Ok(delicacies)
}

/// Always `NUDGES` of them, with `None` where an edit gave nothing valid.
fn nudges_of(pool: &Pool<'_>, candidate: &Candidate, mut random: Random) -> Result<Vec<Option<Input>>> {
    let format = &pool.rules.format;
    let tests = format.tests_of(&candidate.input)?;
    let nudged = |_| Some(format.input_of(&nudge(format.inputs()?, &tests, &mut random)?));
    Ok((0..NUDGES).map(nudged).map(|input| input.filter(|input| pool.rules.read_back(input).is_ok())).collect())
}

/// Whether most items or letters of its longest input repeat the one before.
fn is_plain(pool: &Pool<'_>, candidate: &Candidate) -> Result<bool> {
    let tests: Vec<Test> = pool.rules.format.tests_of(&candidate.input)?;
    Ok(match tests.iter().flatten().max_by_key(|value| value.length()) {
        Some(Value::List(items)) => mostly_repeats(items),
        Some(Value::Text(text)) => mostly_repeats(text.as_bytes()),
        _ => false,
    })
}

fn mostly_repeats<T: PartialEq>(items: &[T]) -> bool {
    let repeats = items.windows(2).filter(|pair| pair[0] == pair[1]).count();
    100 * repeats > PERCENT_OF_REPEATS_WHEN_PLAIN * items.len().saturating_sub(1)
}
