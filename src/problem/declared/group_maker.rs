//! Fills one group with different inputs, spread over the sizes that it asks for.

use super::draw::{Fill, Intent, Shape};
use super::maker::{LARGEST_SIZE, LARGEST_SMALL_SIZE, Made, Maker, Order, Rules};
use super::programs::Memory;
use crate::config::SourceKind;
use crate::model::{Cancelled, Error, Input, Random, Result};
use crate::problem::source::{Bench, GroupMaker, MadeCase, MadeGroup};
use crate::wording::counted;
use rand::SeedableRng;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::HashSet;
use std::sync::Arc;

/// The cases of a group take these reaches in equal shares. A quadratic solution is quick at all the small ones.
const SMALL_REACHES: [u64; 12] = [2, 3, 4, 5, 6, 8, 10, 15, 25, 50, 100, 300];
const LARGER_REACHES: [u64; 4] = [1000, 3000, 30_000, u64::MAX];
/// Of a group of any size, one case in so many has one of the larger reaches.
const CASES_PER_LARGER_CASE: usize = 8;
/// With fewer than this, the setter is warned.
const LARGE_CASES_PER_ONE_NEAR_BOUNDS: usize = 3;
/// The search for more ends after so many rounds, or so many inputs in a row that were of no use.
const MOST_ROUNDS: u32 = 60;
const MOST_IN_VAIN: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sizes {
    /// Lengths up to a few hundred.
    Small,
    /// At the bounds, or near them.
    Large,
    /// From the smallest to the largest.
    Any,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Values {
    /// In a style that is chosen anew for each input.
    #[default]
    Styled,
    /// Evenly from their ranges.
    Uniform,
}

#[derive(Clone)]
pub struct SizedMaker {
    pub rules: Arc<Rules>,
    pub maker: Maker,
    pub sizes: Sizes,
    pub values: Values,
}

/// A place in the group that has no input yet.
struct Vacancy {
    position: usize,
    repeats: u32,
    rejections: u32,
}

impl GroupMaker for SizedMaker {
    fn kind(&self) -> SourceKind {
        match self.maker {
            Maker::Forms => SourceKind::Random,
            Maker::Program(_) => SourceKind::Program,
        }
    }

    fn recipe(&self) -> String {
        let sizes = match self.sizes {
            Sizes::Small => "small inputs",
            Sizes::Large => "large inputs",
            Sizes::Any => "inputs of any size",
        };
        match &self.maker {
            Maker::Forms if self.values == Values::Uniform => format!("{sizes} with uniform values"),
            Maker::Forms => sizes.to_owned(),
            Maker::Program(generator) => format!("{sizes} from {}", generator.recipe()),
        }
    }

    fn is_large(&self) -> bool {
        self.sizes == Sizes::Large
    }

    fn doubts(&self, cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        self.maker.doubts(Memory::Keep, cancelled)
    }

    fn make(&self, count: usize, taken: &HashSet<Input>, random: &mut Random, bench: Bench<'_>) -> Result<MadeGroup> {
        let mut vacancies: Vec<Vacancy> =
            (0..count).map(|position| Vacancy { position, repeats: 0, rejections: 0 }).collect();
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut last_resort: Option<Made> = None;
        let mut first_objection = None;
        let mut in_vain = 0;

        for _ in 0..MOST_ROUNDS {
            if vacancies.is_empty() || in_vain >= MOST_IN_VAIN {
                break;
            }
            let orders = vacancies.iter().map(|vacancy| self.order(vacancy, count, Random::from_rng(random))).collect();
            let round = self.maker.make(&self.rules, orders, Memory::Keep, bench.cancelled)?;
            for (mut vacancy, made) in std::mem::take(&mut vacancies).into_iter().zip(round) {
                if made.objection.is_none() && !taken.contains(&made.input) && seen.insert(made.input.clone()) {
                    found.push(made);
                    in_vain = 0;
                    continue;
                }
                *if made.objection.is_some() { &mut vacancy.rejections } else { &mut vacancy.repeats } += 1;
                vacancies.push(vacancy);
                first_objection = first_objection.or_else(|| made.objection.clone());
                in_vain += 1;
                if last_resort.as_ref().is_none_or(|earlier| earlier.objection.is_some() && made.objection.is_none()) {
                    last_resort = Some(made);
                }
            }
        }

        if found.is_empty() {
            if let Some(Made { input, objection: Some(objection), .. }) = &last_resort {
                let cause = format!("none of {in_vain} inputs drawn from `inputs` is valid, so write a generator");
                return Err(Error::input(format!("{cause}. Of the first, {objection}\n{}", input.quoted())));
            }
            found.extend(last_resort);
        }
        let doubt = self.shortfall(&found, first_objection);
        let case = |made: Made| MadeCase { input: made.input, why: made.why, label: None, catches: Vec::new() };
        Ok(MadeGroup { cases: found.into_iter().map(case).collect(), doubt, ..MadeGroup::default() })
    }
}

impl SizedMaker {
    /// Slow solutions would pass a group that was to hold the largest inputs and does not.
    fn shortfall(&self, found: &[Made], objection: Option<String>) -> Option<String> {
        let near = found.iter().filter(|made| made.is_near_largest).count();
        let wanted = match self.sizes {
            Sizes::Small => 0,
            Sizes::Any => 1,
            Sizes::Large => found.len().div_ceil(LARGE_CASES_PER_ONE_NEAR_BOUNDS),
        };
        if near >= wanted {
            return None;
        }
        let largest = counted(found.iter().map(|made| made.input.size).max()?, self.rules.format.unit());
        let sizes =
            format!("{near} of {} come near the bounds, and the largest has {largest}", counted(found.len(), "case"));
        let cause = objection
            .map_or("Larger draws were not valid".to_owned(), |objection| format!("Of another draw, {objection}"));
        Some(format!("{sizes}; a generator may get further. {cause}"))
    }

    /// After repeats it looks where there are more inputs, and after rejections where more are valid.
    fn order(&self, vacancy: &Vacancy, count: usize, mut random: Random) -> Order {
        let &Vacancy { position, repeats, rejections } = vacancy;
        let largest = self.rules.extent.reach;
        let (length, size) = match self.sizes {
            Sizes::Small => (share_of(&SMALL_REACHES, position, count), ramp(LARGEST_SMALL_SIZE, position, count)),
            Sizes::Large => (largest, LARGEST_SIZE),
            Sizes::Any => {
                let smaller = count - count.div_ceil(CASES_PER_LARGER_CASE);
                let length = match position.checked_sub(smaller) {
                    None => share_of(&SMALL_REACHES, position, smaller),
                    Some(larger) => share_of(&LARGER_REACHES, larger, count - smaller),
                };
                (length, ramp(LARGEST_SIZE, position, count))
            }
        };

        let fill = match (length >= largest && self.sizes != Sizes::Small, repeats) {
            (true, 0) if position % 3 != 1 || position + 1 == count => Fill::Full,
            (true, ..4) => Fill::UpperHalf,
            (false, 0) if position % 2 == 1 => Fill::UpperHalf,
            _ => Fill::Any,
        };
        let length = length.min(largest).saturating_mul(1 << (repeats / 2)).min(largest) >> (rejections / 4);
        let size =
            if self.is_large() { size - u64::from(repeats) } else { LARGEST_SIZE.min(size + u64::from(repeats)) };
        let intent = match (self.values, fill) {
            (Values::Uniform, _) => Intent::Uniform,
            (Values::Styled, Fill::Full) if position + 1 == count => Intent::Shaped(Shape::Greatest),
            // A corner may be at the least lengths.
            (Values::Styled, _) if length >= largest && self.sizes != Sizes::Small => Intent::Styled,
            (Values::Styled, _) => Intent::choose(&mut random),
        };
        Order { reach: self.rules.extent.reach_of(length.max(2), fill), intent, size, random }
    }
}

/// The last position always has the last value.
fn share_of(values: &[u64], position: usize, count: usize) -> u64 {
    values[((position + 1) * values.len()).div_ceil(count) - 1]
}

/// From 1 at the first position to `last` at the last.
fn ramp(last: u64, position: usize, count: usize) -> u64 {
    if count == 1 { last } else { 1 + (last - 1) * position as u64 / (count as u64 - 1) }
}
