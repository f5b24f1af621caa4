//! The inputs that `stress` tries on a declared problem: ever larger ones, and then ever simpler ones.

use super::draw::{Fill, Intent};
use super::inputs::Test;
use super::maker::{Maker, Order, Rules};
use super::programs::Memory;
use super::shrink::{Edit, Weight, passes};
use crate::model::{Cancelled, Error, Input, Random, Result, digest};
use crate::problem::ladder::{Candidates, Ladder};
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

struct Rung {
    reach: u64,
    /// For a generator.
    size: u64,
    inputs: u64,
}

const RUNGS: [Rung; 8] = [
    Rung { reach: 4, size: 2, inputs: 24 },
    Rung { reach: 10, size: 5, inputs: 24 },
    Rung { reach: 50, size: 10, inputs: 12 },
    Rung { reach: 300, size: 20, inputs: 4 },
    Rung { reach: 3000, size: 35, inputs: 2 },
    Rung { reach: 30_000, size: 50, inputs: 2 },
    Rung { reach: 300_000, size: 75, inputs: 2 },
    Rung { reach: u64::MAX, size: 100, inputs: 2 },
];
/// The reaches, and a generator's sizes, at which simpler inputs are sought.
const SMALL_SCALES: [u64; 14] = [1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30, 45, 70, 100];
const DRAWN_AT_A_SCALE: usize = 500;
const GENERATED_AT_A_SCALE: usize = 64;
const SIMPLEST_BEFORE_EXTREMES: usize = 200;
const EXTREMES_OF_A_SIZE: usize = 24;

pub struct DeclaredLadder {
    rules: Arc<Rules>,
    /// There is at least one.
    makers: Vec<Maker>,
    has_drawn_largest: AtomicBool,
}

impl DeclaredLadder {
    pub fn new(rules: Arc<Rules>, makers: Vec<Maker>) -> Self {
        Self { rules, makers, has_drawn_largest: AtomicBool::new(false) }
    }

    fn has_generator(&self) -> bool {
        self.makers.iter().any(|maker| matches!(maker, Maker::Program(_)))
    }

    fn order(&self, rung: usize, mut random: Random) -> Order {
        let (least_reach, least_size) =
            rung.checked_sub(1).map_or((1, 0), |below| (RUNGS[below].reach, RUNGS[below].size));
        let extent = &self.rules.extent;
        let is_top = rung + 1 == self.rungs().len();
        let (length, size, fill) = if is_top && random.random_ratio(3, 4) {
            (u64::MAX, RUNGS[rung].size, if random.random_ratio(2, 3) { Fill::Full } else { Fill::UpperHalf })
        } else {
            let length = random.random_range(least_reach.min(extent.reach)..=RUNGS[rung].reach.min(extent.reach));
            let fill = if rung < 2 || random.random() { Fill::Any } else { Fill::UpperHalf };
            (length, random.random_range(least_size + 1..=RUNGS[rung].size), fill)
        };
        let reach = extent.reach_of(length, fill);
        Order { reach, intent: Intent::choose(&mut random).or_hinted(reach, &mut random), size, random }
    }

    /// At one scale. The validator sees what is drawn only if it is tried.
    fn small_inputs(
        &self,
        maker: &Maker,
        scale: u64,
        random: &mut Random,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<Input>> {
        let reach = self.rules.extent.reach_of(scale, Fill::Any);
        if matches!(maker, Maker::Forms) {
            return (0..DRAWN_AT_A_SCALE).map(|_| Ok(self.rules.draw(reach, Intent::Styled, random)?.input)).collect();
        }
        let orders = (0..GENERATED_AT_A_SCALE).map(|_| Order {
            reach,
            intent: Intent::Styled,
            size: scale,
            random: Random::from_rng(random),
        });
        Ok(maker
            .make(&self.rules, orders.collect(), Memory::Forget, cancelled)?
            .into_iter()
            .map(|made| made.input)
            .collect())
    }

    fn weight(&self, input: &Input) -> Result<Weight> {
        Ok(Weight::of(input, &self.rules.format.tests_of(input)?))
    }
}

impl Ladder for DeclaredLadder {
    fn rungs(&self) -> Vec<u64> {
        let below_top = RUNGS.iter().take_while(|rung| rung.reach < self.rules.extent.reach).count();
        // However small the bounds, there is a rung for small inputs and one for the largest.
        let count = if self.has_generator() { RUNGS.len() } else { (below_top + 1).clamp(2, RUNGS.len()) };
        RUNGS[..count].iter().map(|rung| rung.inputs).collect()
    }

    fn doubts(&self, cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        Ok(self
            .makers
            .iter()
            .map(|maker| maker.doubts(Memory::Forget, cancelled))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    fn draw(&self, rung: usize, randoms: Vec<Random>, cancelled: Cancelled<'_>) -> Result<Vec<Option<Input>>> {
        let mut inputs = vec![None; randoms.len()];
        let mut by_maker: Vec<(Vec<usize>, Vec<Order>)> = self.makers.iter().map(|_| Default::default()).collect();
        for (position, mut random) in randoms.into_iter().enumerate() {
            let (positions, orders) = &mut by_maker[random.random_range(0..self.makers.len())];
            positions.push(position);
            orders.push(self.order(rung, random));
        }

        for (maker, (positions, orders)) in self.makers.iter().zip(by_maker) {
            for (position, made) in
                positions.into_iter().zip(maker.make(&self.rules, orders, Memory::Forget, cancelled)?)
            {
                if made.objection.is_none() {
                    self.has_drawn_largest.fetch_or(made.is_near_largest, Ordering::Relaxed);
                    inputs[position] = Some(made.input);
                }
            }
        }
        Ok(inputs)
    }

    fn has_drawn_largest(&self) -> bool {
        self.has_drawn_largest.load(Ordering::Relaxed)
    }

    fn simpler_than(
        &self,
        input: &Input,
        mut random: Random,
        deadline: Instant,
        cancelled: Cancelled<'_>,
    ) -> Result<Box<dyn Candidates>> {
        let to_beat = self.weight(input)?;
        let mut simpler: BTreeMap<(Weight, Arc<str>), Input> = BTreeMap::new();
        for (scale, maker) in
            SMALL_SCALES.into_iter().flat_map(|scale| self.makers.iter().map(move |maker| (scale, maker)))
        {
            if cancelled() {
                return Err(Error::interrupted());
            }
            // Beyond the input's own size, a larger reach gives nothing that a smaller one did not.
            let is_useless = matches!(maker, Maker::Forms) && scale > input.size.max(SMALL_SCALES[3]);
            if is_useless || (scale > 1 && Instant::now() > deadline) {
                continue;
            }

            let made = self.small_inputs(maker, scale, &mut random, cancelled)?;
            let are_all_larger = made.iter().all(|other| other.size > 2 * input.size);
            for other in made.into_iter().filter(|other| other.size <= input.size) {
                simpler.insert((self.weight(&other)?, Arc::clone(&other.text)), other);
            }
            if are_all_larger && self.makers.len() == 1 {
                break;
            }
        }
        let inputs = simpler.into_iter().take_while(|((weight, _), _)| *weight < to_beat).map(|(_, input)| input);
        Ok(Box::new(SmallInputs { rules: Arc::clone(&self.rules), inputs: with_extremes_early(inputs.collect()) }))
    }

    fn simplifications(&self, input: &Input, first_pass: usize) -> Result<Box<dyn Candidates>> {
        let tests = self.rules.format.tests_of(input)?;
        let mut edits = Vec::new();
        if let Some(inputs) = self.rules.format.inputs()
            && self.makers.iter().any(|maker| maker.allows_edits(&self.rules))
        {
            for (number, pass) in passes(inputs, &tests).into_iter().enumerate() {
                edits.extend(pass.into_iter().map(|edit| (number, edit)));
            }
        }
        let first = edits.partition_point(|(pass, _)| *pass < first_pass);
        edits.rotate_left(first);

        let to_beat = Weight::of(input, &tests);
        Ok(Box::new(Edits { rules: Arc::clone(&self.rules), tests, to_beat, edits, earliest: Mutex::default() }))
    }
}

/// Of inputs with the simplest first. A search may run out of time before the last of a size, whose values are
/// the farthest from zero, and it is those that overflow.
fn with_extremes_early(mut inputs: Vec<Input>) -> Vec<Input> {
    let later = inputs.split_off(inputs.len().min(SIMPLEST_BEFORE_EXTREMES));
    let (mut extremes, mut others) = (Vec::new(), Vec::new());
    for of_one_size in later.chunk_by(|a, b| a.size == b.size) {
        let (first, last) = of_one_size.split_at(of_one_size.len().saturating_sub(EXTREMES_OF_A_SIZE));
        others.extend_from_slice(first);
        extremes.extend_from_slice(last);
    }
    [inputs, extremes, others].concat()
}

struct SmallInputs {
    rules: Arc<Rules>,
    inputs: Vec<Input>,
}

impl Candidates for SmallInputs {
    fn count(&self) -> u64 {
        self.inputs.len() as u64
    }

    fn make(&self, numbers: Range<u64>, cancelled: Cancelled<'_>) -> Result<Vec<Option<Input>>> {
        let inputs = numbers.map(|number| Some(self.inputs[number as usize].clone()));
        self.rules.without_rejected(inputs.collect(), Memory::Forget, cancelled)
    }
}

struct Edits {
    rules: Arc<Rules>,
    tests: Vec<Test>,
    to_beat: Weight,
    /// Each with the number of its pass.
    edits: Vec<(usize, Edit)>,
    /// For the digest of each result so far, the first edit known to give it. Many give the same.
    earliest: Mutex<HashMap<String, u64>>,
}

impl Edits {
    fn result_of(&self, number: u64) -> Option<Input> {
        let edited = self.edits[number as usize].1.apply(self.rules.format.inputs()?, &self.tests)?;
        let input = self.rules.format.input_of(&edited);
        if Weight::of(&input, &edited) >= self.to_beat {
            return None;
        }
        let key = digest(input.text.as_bytes());
        let mut earliest = self.earliest.lock();
        let first = earliest.entry(key).or_insert(number);
        *first = number.min(*first);
        (*first == number).then_some(input)
    }
}

impl Candidates for Edits {
    fn count(&self) -> u64 {
        self.edits.len() as u64
    }

    fn make(&self, numbers: Range<u64>, cancelled: Cancelled<'_>) -> Result<Vec<Option<Input>>> {
        self.rules.without_rejected(numbers.map(|number| self.result_of(number)).collect(), Memory::Forget, cancelled)
    }

    fn pass_of(&self, number: u64) -> usize {
        self.edits[number as usize].0
    }
}
