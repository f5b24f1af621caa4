//! Hunts for an input that a submission gets wrong, and makes it as small as it can.

mod evidence;
mod probe;
mod search;
mod shrink;

use crate::execute::language::{Build, Submission};
use crate::files::path_text;
use crate::grade::Grader;
use crate::model::{
    Case, Counterexample, Coverage, Error, Input, Problem, Random, Result, SCHEMA, Shape, Space, StressReport,
};
use probe::{Failure, Warmth};
use rand::SeedableRng;
use search::{Search, Stream};
use std::time::{Duration, Instant};

/// Random inputs of one size in a row, before the next size has its turn.
const BLOCK: u64 = 256;

pub enum Event {
    /// So many inputs will be tried, if the search has an end.
    Searching(Option<u64>),
    Tried(u64),
    /// From this size.
    Shrinking(u8),
    Diagnosing,
}

pub struct Plan {
    pub shape: Shape,
    pub seed: u64,
    /// `None` lets an exhaustive search finish.
    pub time: Option<Duration>,
    pub is_exhaustive: bool,
    /// Which share of the inputs, from 0, of how many.
    pub shard: Option<(u64, u64)>,
}

pub struct Hunt<'a> {
    pub grader: &'a Grader<'a>,
    pub problem: &'a dyn Problem,
    pub submission: &'a Submission<'a>,
    pub build: &'a Build,
    pub plan: &'a Plan,
    /// Cases whose answers tell faults apart, for the diagnosis.
    pub telling_cases: &'a [Case],
    pub listener: &'a (dyn Fn(Event) + Sync),
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<(StressReport, Option<Input>)> {
        let (start, warmth) = (Instant::now(), Warmth::new(self.build.can_run_warm));
        let search = Search { hunt: self, warmth: &warmth, deadline: self.plan.time.map(|time| start + time) };
        let (tried, failure, coverage) =
            if self.plan.is_exhaustive { self.exhaust(&search)? } else { self.sample(&search)? };
        let mut report = StressReport {
            schema: SCHEMA,
            path: path_text(&self.submission.path),
            language: self.submission.language.id.clone(),
            style: self.build.style,
            sandbox: self.grader.builder.sandbox.level.to_string(),
            seed: self.plan.seed,
            tried,
            tried_shrinking: 0,
            elapsed_ms: start.elapsed().as_millis() as u64,
            warm: warmth.is_on(),
            partial: false,
            shard: self.plan.shard.map(|(index, count)| format!("{}/{count}", index + 1)),
            coverage,
            counterexample: None,
            diagnosis: Vec::new(),
        };
        let mut smallest = None;
        if let Some(found) = failure {
            let found_at_size = found.input.size;
            let shrunk;
            (shrunk, report.tried_shrinking) = shrink::shrink(self, &warmth, found)?;
            report.diagnosis = evidence::diagnose(self, &shrunk);
            report.counterexample = Some(self.describe(&shrunk, found_at_size));
            smallest = Some(shrunk.input);
        }
        report.partial = (self.grader.cancelled)();
        Ok((report, smallest))
    }

    fn sizes(&self) -> Result<Vec<u8>> {
        let Shape { sizes, variety } = &self.plan.shape;
        let sizes: Vec<u8> = sizes.clone().filter(|&size| self.random_input(size, 0).is_some()).collect();
        let none = || {
            Error::input(format!("no {variety} input has {}", self.problem.describe_size(*self.plan.shape.sizes.end())))
        };
        if sizes.is_empty() { Err(none()) } else { Ok(sizes) }
    }

    fn random_input(&self, size: u8, number: u64) -> Option<Input> {
        let mut random = Random::seed_from_u64(self.plan.seed);
        random.set_stream(number);
        self.problem.random_input(size, &self.plan.shape.variety, &mut random)
    }

    /// The hard inputs, then random ones without end.
    fn sample(&self, search: &Search<'_>) -> Result<(u64, Option<Failure>, Vec<Coverage>)> {
        let (sizes, hard) = (self.sizes()?, self.problem.hard_inputs(&self.plan.shape));
        let nth = |number: u64| match number.checked_sub(hard.len() as u64) {
            None => hard.get(number as usize).cloned(),
            Some(drawn) => self.random_input(sizes[(drawn / BLOCK) as usize % sizes.len()], drawn),
        };
        (self.listener)(Event::Searching(None));
        let outcome = search.through(&Stream { count: u64::MAX, nth: &nth })?;
        Ok((outcome.tried, outcome.failure, Vec::new()))
    }

    fn exhaust(&self, search: &Search<'_>) -> Result<(u64, Option<Failure>, Vec<Coverage>)> {
        let (index, count) = self.plan.shard.unwrap_or((0, 1));
        let space_of = |size: u8| Some((size, self.problem.enumerate(size, &self.plan.shape.variety)?));
        let spaces: Option<Vec<(u8, Space)>> = self.sizes()?.into_iter().map(space_of).collect();
        let spaces = spaces.ok_or_else(|| Error::input("this problem's inputs cannot be listed"))?;
        let share = |space: &Space| space.count.saturating_sub(index).div_ceil(count);
        (self.listener)(Event::Searching(Some(spaces.iter().map(|(_, space)| share(space)).sum())));
        let (mut failure, mut coverage) = (None, Vec::new());
        for (size, space) in &spaces {
            let stream = Stream {
                count: if failure.is_none() { share(space) } else { 0 },
                nth: &|number| Some((space.nth)(number * count + index)),
            };
            let outcome = search.through(&stream)?;
            coverage.push(Coverage {
                size: *size,
                description: space.description.clone(),
                tried: outcome.tried,
                total: share(space),
            });
            failure = failure.or(outcome.failure);
        }
        Ok((coverage.iter().map(|size| size.tried).sum(), failure, coverage))
    }

    fn describe(&self, Failure { input, result }: &Failure, found_at_size: u8) -> Counterexample {
        Counterexample {
            input: input.text.clone(),
            expected: self.problem.answer(input).trim_end().to_owned(),
            actual: result.actual.as_deref().unwrap_or_default().to_owned(),
            verdict: result.verdict,
            message: result.message.as_deref().map(str::to_owned),
            output: result.output.as_deref().map(str::to_owned),
            size: input.size,
            found_at_size,
            call: self.submission.call(&self.problem.arguments(input)),
        }
    }
}
