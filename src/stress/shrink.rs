//! Makes a failing input smaller: by taking parts away, and by searching the smaller sizes, since
//! taking a part away often hides the fault.

use super::by_size::search_through;
use super::hunt::Hunt;
use super::probe::{Failure, WarmRecord};
use super::search::Search;
use crate::model::{Error, Input, Progress, Result, Size};
use crate::problem::{Enumeration, InputSpace};
use std::time::{Duration, Instant};

/// The time for each of the two methods, however long the hunt was allowed.
const LEAST_TIME: Duration = Duration::from_secs(3);
const MOST_TIME: Duration = Duration::from_secs(8);
/// Stepping by a prime larger than any enumeration visits all of it, in an order with no pattern.
const STRIDE: u128 = 2_305_843_009_213_693_951;

pub struct Shrunk {
    /// The smallest that was found.
    pub failure: Failure,
    pub tried: u64,
    /// Whether edits that might have simplified it were left untried.
    pub ran_out_of_time: bool,
    /// What ended the shrinking early, such as a checker that crashed.
    pub error: Option<Error>,
}

struct Shrinker<'a> {
    hunt: &'a Hunt<'a>,
    space: &'a dyn InputSpace,
    warm: &'a WarmRecord,
    time: Duration,
    tried: u64,
    smallest: Failure,
}

pub fn shrink(hunt: &Hunt<'_>, space: &dyn InputSpace, warm: &WarmRecord, found: Failure) -> Shrunk {
    let time = hunt.time_to_shrink(hunt.plan.time.unwrap_or(MOST_TIME).clamp(LEAST_TIME, MOST_TIME));
    let mut shrinker = Shrinker { hunt, space, warm, time, tried: 0, smallest: found };

    let error = shrinker.use_both_methods().err();
    Shrunk { failure: shrinker.smallest, tried: shrinker.tried, ran_out_of_time: false, error }
}

impl Shrinker<'_> {
    fn use_both_methods(&mut self) -> Result<()> {
        self.take_parts_away()?;
        if let Some(smaller) = self.search_below(self.smallest.input.size)? {
            self.smallest = smaller;
            self.take_parts_away()?;
        }
        Ok(())
    }

    fn first_failure(
        &mut self,
        (first, count_after): (&[Input], Option<u64>),
        nth_after: &(dyn Fn(u64) -> Result<Input> + Sync),
        deadline: Instant,
    ) -> Result<Option<Failure>> {
        let search = Search { hunt: self.hunt, warm: self.warm, deadline: Some(deadline) };
        let outcome = search_through(&search, first, count_after, nth_after)?;
        self.tried += outcome.tried;
        Ok(outcome.failure.map(|(_, failure)| failure))
    }

    fn take_parts_away(&mut self) -> Result<()> {
        let deadline = Instant::now() + self.time;
        loop {
            let size = self.hunt.problem.describe_size(self.smallest.input.size);
            let task = format!("Failed on {size}; looking for a smaller case");
            (self.hunt.progress)(Progress::BeganCounting { task, total: None, unit: "cases" });

            let smaller = self.space.shrink(&self.smallest.input);
            let nth = |number: u64| Ok(smaller[number as usize].clone());
            match self.first_failure((&[], Some(smaller.len() as u64)), &nth, deadline)? {
                Some(failure) => self.smallest = failure,
                None => return Ok(()),
            }
        }
    }

    /// From the smallest size up. Each gets an equal part of the time that is left.
    fn search_below(&mut self, failing_size: Size) -> Result<Option<Failure>> {
        let (plan, space) = (self.hunt.plan, self.space);
        let mut sizes = space.sizes_below(failing_size);
        if plan.is_exhaustive && plan.share.is_none() {
            let cleared = space.sizes()?;
            sizes.retain(|size| !cleared.contains(size));
        }

        let end = Instant::now() + self.time;
        for (index, &size) in sizes.iter().enumerate() {
            let time = end.saturating_duration_since(Instant::now()) / (sizes.len() - index) as u32;
            if let Some(failure) = self.search_size(size, Instant::now() + time)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn search_size(&mut self, size: Size, deadline: Instant) -> Result<Option<Failure>> {
        let (hunt, space) = (self.hunt, self.space);
        let enumeration = space.enumerate(size);
        let count = enumeration.as_ref().map(|enumeration| enumeration.count);
        let nth = |number: u64| match &enumeration {
            Some(enumeration) => Ok(nth_scattered(enumeration, number)),
            None => space.draw(size, &mut hunt.random(number)),
        };
        self.first_failure((&space.hard_inputs(&[size]), count), &nth, deadline)
    }
}

fn nth_scattered(enumeration: &Enumeration, number: u64) -> Input {
    (enumeration.nth)((u128::from(number) * STRIDE % u128::from(enumeration.count)) as u64)
}
