//! Puts further small boards to a submission, chosen to tell the leading hypotheses apart. A suite
//! is made to catch faults, and often catches two alike with the same boards.

use super::hypothesis::{Evidence, Fit, Hypothesis};
use crate::model::Random;
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::Trial;
use crate::problem::cards::generate::{Labels, random_instance};
use crate::problem::cards::mine::recorded;
use rand::SeedableRng;
use std::collections::HashSet;
use std::sync::LazyLock;

const OPENING_CASES: usize = 24;
const MOST_QUESTIONS: usize = 30;
/// A rival is questioned until it is this much dearer than the leader.
const SAFE_LEAD: usize = 26;
const MOST_RIVALS: usize = 12;
/// Predictions of a wrong answer that the leader must also get right.
const CONFIRMATIONS: usize = 4;
const RANDOM_BOARDS: usize = 900;

/// Small boards first. None has six pairs, which take seconds to run.
static QUESTIONS: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let mut random = Random::seed_from_u64(0);
    let drawn = (0..RANDOM_BOARDS).map(|index| random_instance(1 + (index % 3) as u8, Labels::Dense, &mut random));
    let mut boards: Vec<Instance> = drawn.chain(recorded().boards().map(|(_, board)| board)).collect();
    let mut seen = HashSet::new();
    boards
        .retain(|board| usize::from(board.pair_count()) < MOST_PAIRS && board.board.is_dense() && seen.insert(*board));
    boards.sort_by_key(|board| board.pair_count().max(3));
    boards.into_iter().map(Trial::new).collect()
});

/// Whether `a` allows an answer that `b` does not. Two faults that leave ties open often differ in
/// no other way.
fn allows_more(a: &Hypothesis, b: &Hypothesis, trial: &Trial) -> bool {
    a.answers(trial)
        .zip(b.answers(trial))
        .is_some_and(|((a_low, a_high), (b_low, b_high))| a_low < b_low || a_high > b_high)
}

/// After one typed board, or a run that stopped early, there is too little to start from.
pub fn top_up(cases: &mut Vec<Evidence>, ask: &mut dyn FnMut(Instance) -> Option<i64>) {
    let unasked = QUESTIONS.iter().filter(|trial| cases.iter().all(|case| case.trial.instance != trial.instance));
    let answer = |trial: &Trial| Some(Evidence { trial: trial.clone(), given: Some(ask(trial.instance)?) });
    let answers: Vec<Evidence> = unasked.take(OPENING_CASES.saturating_sub(cases.len())).map_while(answer).collect();
    cases.extend(answers);
}

/// Adds the answers to `cases`, and leaves in `fits` those that are still close, cheapest first.
pub fn interview(fits: &mut Vec<Fit>, cases: &mut Vec<Evidence>, ask: &mut dyn FnMut(Instance) -> Option<i64>) {
    let mut asked: HashSet<Instance> = cases.iter().map(|case| case.trial.instance).collect();
    let mut confirmations = 0;
    for question in 0..MOST_QUESTIONS {
        let Some((leader, others)) = fits.split_first() else { return };
        let unasked = || QUESTIONS.iter().filter(|trial| !asked.contains(&trial.instance));
        let is_rival = |other: &&Fit| {
            other.cost < leader.cost + SAFE_LEAD
                && !leader.hypothesis.faults.iter().all(|fault| other.hypothesis.has_family_of(fault))
        };
        let telling = |rival: &Fit| {
            let find = |[a, b]: [&Fit; 2]| unasked().find(|trial| allows_more(&a.hypothesis, &b.hypothesis, trial));
            // Each in turn gets the chance to rule the other out.
            let turns = [[leader, rival], [rival, leader]];
            find(turns[question % 2]).or_else(|| find(turns[1 - question % 2]))
        };
        let confirming = || {
            confirmations += 1;
            let is_failed = |trial: &&Trial| {
                leader.hypothesis.answers(trial).is_some_and(|(low, high)| !(low..=high).contains(&trial.right))
            };
            (confirmations <= CONFIRMATIONS).then(|| unasked().find(is_failed)).flatten()
        };
        let Some(trial) = others.iter().filter(is_rival).take(MOST_RIVALS).find_map(telling).or_else(confirming) else {
            break;
        };
        let Some(given) = ask(trial.instance) else { break };
        asked.insert(trial.instance);
        let case = Evidence { trial: trial.clone(), given: Some(given) };
        fits.iter_mut().for_each(|fit| _ = fit.weigh(&case));
        fits.sort_by_key(|fit| fit.cost);
        cases.push(case);
    }
    fits.retain(|fit| fit.is_close(cases));
}
