//! How a candidate is to be made. A large one is made only when its turn comes, since it may be tens of MiB.

use super::pool::{Candidate, Pool};
use super::want::Want;
use crate::model::{Input, Result};
use crate::problem::declared::draw::Intent;
use crate::problem::declared::inputs::Test;
use crate::problem::declared::maker::{Maker, Order};
use crate::problem::declared::programs::Memory;
use crate::problem::declared::stretch::{Stretching, stretch};
use rayon::prelude::*;

pub enum Plan {
    /// With what the candidate is wanted for, beyond what a run of it shows.
    Draw(Box<Order>, Option<Want>),
    Stretch(Vec<Test>, Stretching, Option<Want>),
}

pub struct Factory<'a> {
    pub maker: &'a Maker,
    /// What the generator and the validator add to each candidate.
    pub cost_of_making: u64,
    pub is_large: bool,
}

impl Factory<'_> {
    /// Those that turn out valid, and large if they are to be.
    pub fn make(&self, pool: &mut Pool<'_>, plans: Vec<Plan>) -> Result<Vec<Candidate>> {
        pool.spent += self.cost_of_making * plans.len() as u64;
        let (mut orders, mut wants, mut to_stretch) = (Vec::new(), Vec::new(), Vec::new());
        for plan in plans {
            match plan {
                Plan::Draw(order, want) => {
                    orders.push(*order);
                    wants.push(want);
                }
                Plan::Stretch(tests, how, want) => to_stretch.push((tests, how, want)),
            }
        }

        let mut candidates = stretched(pool, to_stretch)?;
        for (made, want) in self.maker.make(pool.rules, orders, Memory::Keep, pool.cancelled)?.into_iter().zip(wants) {
            if made.objection.is_some() || (self.is_large && !made.is_near_largest) {
                pool.spent += pool.mutated.costs.of_run(&made.input, 0);
                continue;
            }
            let shape = match made.intent {
                Some(Intent::Shaped(shape)) if self.is_large => Some(Want::Shape(shape)),
                Some(Intent::Uniform) if self.is_large => Some(Want::Even),
                _ => None,
            };
            let command = made.intent.is_none().then_some(made.why);
            candidates.push(Candidate {
                command,
                wants: shape.into_iter().chain(want).collect(),
                ..Candidate::new(made.input)
            });
        }
        Ok(candidates)
    }
}

fn stretched(pool: &Pool<'_>, plans: Vec<(Vec<Test>, Stretching, Option<Want>)>) -> Result<Vec<Candidate>> {
    let rules = pool.rules;
    let input_of = |(tests, how, _): &(Vec<Test>, Stretching, Option<Want>)| -> Option<Input> {
        let input = rules.format.input_of(&stretch(rules.format.inputs()?, tests, rules.extent, *how)?);
        rules.extent.is_near_in_bytes(input.text.len()).then_some(input)
    };
    let inputs = rules.without_rejected(plans.par_iter().map(input_of).collect(), Memory::Keep, pool.cancelled)?;
    let valid = inputs.into_iter().zip(plans).filter_map(|(input, (_, _, want))| Some((input?, want)));
    Ok(valid.map(|(input, want)| Candidate { wants: Vec::from_iter(want), ..Candidate::new(input) }).collect())
}
