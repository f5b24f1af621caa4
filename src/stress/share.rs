//! Finds the fewest inputs that fail all of several submissions, each of which has a counterexample of its own.

use super::cover::smallest_cover;
use crate::execute::language::Build;
use crate::grade::{Grader, Outcome, Sweep, with_time_at_most};
use crate::model::{Input, Random, Result};
use crate::problem::{Answered, Problem, Scale};
use rand::SeedableRng;
use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

/// So many inputs like the counterexamples, and so many unlike them, may each fail more than any of those does.
const VARIED_INPUTS: usize = 150;
const FRESH_INPUTS: usize = 150;
const LONGEST_INPUT_VARIED: usize = 2000;
const TIME_FOR_AN_EXTRA_INPUT: Duration = Duration::from_secs(1);

pub struct Broken {
    pub build: Box<Build>,
    pub counterexample: Input,
}

/// Each input comes with the submissions that it fails, by their places in `broken`.
pub fn fewest_failing_all(
    grader: &Grader<'_>,
    problem: &dyn Problem,
    broken: &[Broken],
    seed: u64,
) -> Result<Vec<(Input, BTreeSet<usize>)>> {
    let mut seen = HashSet::new();
    let mut inputs: Vec<Input> =
        broken.iter().map(|one| one.counterexample.clone()).filter(|input| seen.insert(input.clone())).collect();
    inputs.sort_by_key(|input| input.text.len());
    let counterexamples = inputs.len();
    if counterexamples > 1 {
        let mut extra = extra_inputs(grader, problem, &inputs, seed)?;
        extra.retain(|input| seen.insert(input.clone()));
        extra.sort_by_key(|input| input.text.len());
        inputs.extend(extra);
    }
    let answers = problem.answers(&inputs, grader.cancelled)?;
    let cases: Vec<Answered<'_>> =
        inputs.iter().zip(&answers).map(|(input, answer)| Answered { input, answer }).collect();

    let mut fails = vec![BTreeSet::new(); cases.len()];
    for (number, one) in broken.iter().enumerate() {
        let mut sweep = Sweep::new(grader, &one.build);
        for (case, failed) in cases.iter().zip(&mut fails).take(counterexamples) {
            if *case.input == one.counterexample || sweep.fresh(*case)? != Outcome::Right {
                failed.insert(number);
            }
        }
        let hurried = with_time_at_most(&one.build, TIME_FOR_AN_EXTRA_INPUT);
        let outcomes = Sweep::new(grader, &hurried).outcomes(&cases[counterexamples..])?;
        for (failed, _) in
            fails[counterexamples..].iter_mut().zip(outcomes).filter(|(_, outcome)| outcome.is_wrong_or_crashed())
        {
            failed.insert(number);
        }
    }

    // Only a fresh process can fail a submission, so what a warm one showed is tried again before it is relied on.
    loop {
        let cover = smallest_cover(&fails);
        let mut is_confirmed = true;
        for &case in cover.iter().filter(|&&case| case >= counterexamples) {
            for number in fails[case].clone() {
                if Sweep::new(grader, &broken[number].build).fresh(cases[case])? == Outcome::Right {
                    fails[case].remove(&number);
                    is_confirmed = false;
                }
            }
        }
        if is_confirmed {
            return Ok(cover.into_iter().map(|case| (inputs[case].clone(), fails[case].clone())).collect());
        }
    }
}

fn extra_inputs(
    grader: &Grader<'_>,
    problem: &dyn Problem,
    counterexamples: &[Input],
    seed: u64,
) -> Result<Vec<Input>> {
    let Some(study) = problem.study() else { return Ok(Vec::new()) };
    let random = &mut Random::seed_from_u64(seed);
    let short = &counterexamples[..counterexamples.partition_point(|input| input.text.len() <= LONGEST_INPUT_VARIED)];
    let mut inputs = study.varied(short, VARIED_INPUTS, random, grader.cancelled)?;
    inputs.extend(study.fresh(Scale::Small, FRESH_INPUTS, random, grader.cancelled)?);
    inputs.retain(|input| input.text.len() <= LONGEST_INPUT_VARIED);
    Ok(inputs)
}
