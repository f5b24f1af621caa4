//! Makes a failing input smaller: by taking parts away, and by searching the smaller sizes, since
//! taking a part away often hides the fault.

use super::probe::{Failure, Warmth};
use super::search::{Search, Stream};
use super::{Event, Hunt};
use crate::model::{Input, Result, Shape};
use std::time::{Duration, Instant};

/// The time for each of the two methods, however long the hunt was allowed.
const LEAST_TIME: Duration = Duration::from_secs(3);
const MOST_TIME: Duration = Duration::from_secs(8);
/// Stepping by a prime larger than any listed space visits all of it, in an order with no pattern.
const STRIDE: u128 = 2_305_843_009_213_693_951;

struct Shrinker<'a> {
    hunt: &'a Hunt<'a>,
    warmth: &'a Warmth,
    time: Duration,
    tried: u64,
}

/// The smallest failure found, and how many inputs that took.
pub fn shrink(hunt: &Hunt<'_>, warmth: &Warmth, found: Failure) -> Result<(Failure, u64)> {
    let time = hunt.plan.time.unwrap_or(MOST_TIME).clamp(LEAST_TIME, MOST_TIME);
    let mut shrinker = Shrinker { hunt, warmth, time, tried: 0 };
    let mut best = shrinker.take_parts_away(found)?;
    // An exhaustive search has already cleared the smaller sizes in its range.
    let is_cleared =
        |size: &u8| hunt.plan.is_exhaustive && hunt.plan.shard.is_none() && hunt.plan.shape.sizes.contains(size);
    let sizes: Vec<u8> = (*hunt.problem.sizes().start()..best.input.size).filter(|size| !is_cleared(size)).collect();
    let end = Instant::now() + time;
    for (index, &size) in sizes.iter().enumerate() {
        let share = end.saturating_duration_since(Instant::now()) / (sizes.len() - index) as u32;
        if let Some(smaller) = shrinker.search_size(size, Instant::now() + share)? {
            best = shrinker.take_parts_away(smaller)?;
            break;
        }
    }
    Ok((best, shrinker.tried))
}

impl Shrinker<'_> {
    fn first_failure(&mut self, stream: &Stream<'_>, deadline: Instant) -> Result<Option<Failure>> {
        let outcome = Search { hunt: self.hunt, warmth: self.warmth, deadline: Some(deadline) }.through(stream)?;
        self.tried += outcome.tried;
        Ok(outcome.failure)
    }

    fn take_parts_away(&mut self, mut best: Failure) -> Result<Failure> {
        let deadline = Instant::now() + self.time;
        loop {
            (self.hunt.listener)(Event::Shrinking(best.input.size));
            let smaller = self.hunt.problem.shrink(&best.input, &self.hunt.plan.shape.variety);
            let stream = Stream { count: smaller.len() as u64, nth: &|number| smaller.get(number as usize).cloned() };
            match self.first_failure(&stream, deadline)? {
                Some(failure) => best = failure,
                None => return Ok(best),
            }
        }
    }

    fn search_size(&mut self, size: u8, deadline: Instant) -> Result<Option<Failure>> {
        let Hunt { problem, plan, .. } = *self.hunt;
        let hard: Vec<Input> = problem.hard_inputs(&Shape { sizes: size..=size, variety: plan.shape.variety.clone() });
        let (hunt, space) = (self.hunt, problem.enumerate(size, &plan.shape.variety));
        let nth = |number: u64| match (number.checked_sub(hard.len() as u64), &space) {
            (None, _) => hard.get(number as usize).cloned(),
            (Some(step), Some(space)) => {
                Some((space.nth)((u128::from(step) * STRIDE % u128::from(space.count)) as u64))
            }
            (Some(drawn), None) => hunt.random_input(size, drawn),
        };
        let count = space.as_ref().map_or(u64::MAX, |space| hard.len() as u64 + space.count);
        self.first_failure(&Stream { count, nth: &nth }, deadline)
    }
}
