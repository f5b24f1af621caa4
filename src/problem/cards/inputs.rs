//! Boards as the engine's inputs, whose size is their number of pairs.

use super::board::{Instance, MOST_PAIRS};
use super::parse::parse;
use crate::model::{Input, Size};
use std::collections::HashSet;

pub fn input_of(instance: Instance) -> Input {
    Input::new(instance.five_lines(), instance.pair_count().into())
}

pub fn instance_of(input: &Input) -> Instance {
    parse(&input.text).expect("an `Input` is made only from a valid instance")
}

pub fn instances_of(inputs: &[Input]) -> Vec<Instance> {
    inputs.iter().map(instance_of).collect()
}

pub fn instance_set(inputs: &HashSet<Input>) -> HashSet<Instance> {
    inputs.iter().map(instance_of).collect()
}

pub fn pairs_in(size: Size) -> u8 {
    size.min(MOST_PAIRS as Size) as u8
}
