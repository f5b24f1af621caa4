//! Measures what a suite catches, and what mining catches without aiming at it.

use super::choose::choose;
use crate::model::{Catch, Input, OnProgress, Progress, Random, Result, Strength};
use crate::problem::{Miner, Target, Targets};
use rand::SeedableRng;
use std::collections::HashSet;

/// Few enough for progress to show, and enough to keep every core busy.
const INPUTS_AT_A_TIME: usize = 256;

pub fn strength(targets: &dyn Targets, inputs: &[Input], progress: OnProgress<'_>) -> Result<Strength> {
    progress(Progress::began_counting("Trying every fault", inputs.len(), "cases"));
    let counts = catch_counts(targets, inputs, progress)?;

    let mut strength = Strength { caught: 0, survivors: Vec::new(), faults: Vec::new() };
    for (Target { family, name, .. }, cases) in targets.list().iter().zip(counts) {
        if cases == 0 {
            strength.survivors.push(name.clone());
        } else {
            strength.caught += 1;
        }
        strength.faults.push(Catch { fault: family.clone(), name: name.clone(), cases, diff: None, caught_by: None });
    }
    Ok(strength)
}

/// For each target, how many of `inputs` catch it.
fn catch_counts(targets: &dyn Targets, inputs: &[Input], progress: OnProgress<'_>) -> Result<Vec<usize>> {
    let every_target: Vec<usize> = (0..targets.list().len()).collect();
    let mut counts = vec![0; every_target.len()];
    for batch in inputs.chunks(INPUTS_AT_A_TIME) {
        for target in targets.caught_by(batch, &every_target)?.into_iter().flatten() {
            counts[target] += 1;
        }
        progress(Progress::advanced(batch.len()));
    }
    Ok(counts)
}

/// How the targets of one stage fare in a group that was mined without them.
pub struct HeldOut {
    pub stage: String,
    pub caught: usize,
    pub survivors: Vec<String>,
}

pub fn hold_out(miner: &dyn Miner, count: usize, stage: &str, seed: u64) -> Result<HeldOut> {
    let list = miner.targets().list();
    let (left_out, aims): (Vec<usize>, Vec<usize>) = (0..list.len()).partition(|&target| list[target].stage == stage);

    let chosen = choose(miner, count, &aims, &HashSet::new(), &mut Random::seed_from_u64(seed))?;
    let inputs: Vec<Input> = chosen.into_iter().map(|chosen| chosen.input).collect();
    let counts = catch_counts(miner.targets(), &inputs, &|_| ())?;

    let mut held_out = HeldOut { stage: stage.to_owned(), caught: 0, survivors: Vec::new() };
    for target in left_out.into_iter().filter(|&target| miner.can_catch(target)) {
        if counts[target] == 0 {
            held_out.survivors.push(list[target].name.clone());
        } else {
            held_out.caught += 1;
        }
    }
    Ok(held_out)
}
