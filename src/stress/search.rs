//! Runs numbered inputs on all workers, up to the first failure.
//!
//! Workers finish what lies before a failure, so the one reported does not depend on their timing.

use super::hunt::Hunt;
use super::probe::{Failure, Probe, Tried, WarmRecord};
use crate::grade::on_workers;
use crate::model::{Blame, Input, Progress, Result};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A worker's batches grow until one takes about this long: enough to hide a JVM's start.
const BATCH_TIME: Duration = Duration::from_millis(700);
/// A batch that turns out slower is stopped after this long, and taken up again.
const LONGEST_WARM_RUN: Duration = Duration::from_millis(2100);
const FIRST_BATCH: u64 = 16;
const FASTEST_GROWTH: u64 = 8;
/// Sharing out fewer inputs than this would cost more in starts than it saves.
const SMALLEST_SHARE: u64 = 64;
const LARGEST_BATCH: u64 = 16_384;

/// Some inputs that are at hand, and then others that are made when their turn comes.
pub struct NumberedInputs<'a> {
    pub first: Vec<Input>,
    /// `None` if they have no end.
    pub count_after: Option<u64>,
    pub nth_after: &'a (dyn Fn(u64) -> Result<Input> + Sync),
}

impl NumberedInputs<'_> {
    fn count(&self) -> u64 {
        self.count_after.map_or(u64::MAX, |count| count + self.first.len() as u64)
    }

    fn nth(&self, number: u64) -> Result<Input> {
        match self.first.get(number as usize) {
            Some(input) => Ok(input.clone()),
            None => (self.nth_after)(number - self.first.len() as u64),
        }
    }
}

pub struct Outcome {
    /// The failing input is among them.
    pub tried: u64,
    pub failure: Option<Failure>,
}

pub struct Search<'a> {
    pub hunt: &'a Hunt<'a>,
    pub warm: &'a WarmRecord,
    /// No input starts later. One that has started runs on, since it may be the endless loop.
    pub deadline: Option<Instant>,
}

/// What the workers of one search share.
struct Tally {
    /// The first number that no worker has claimed.
    next: AtomicU64,
    /// Nothing from this number on is wanted.
    end: AtomicU64,
    tried: AtomicU64,
    earliest_failure: Mutex<Option<Failure>>,
}

impl Tally {
    fn end(&self) -> u64 {
        self.end.load(Ordering::Relaxed)
    }

    fn record_failure(&self, number: u64, failure: Failure) {
        let mut earliest = self.earliest_failure.lock();
        if self.end.fetch_min(number, Ordering::Relaxed) > number {
            *earliest = Some(failure);
        }
    }
}

#[derive(PartialEq, Eq)]
enum AfterBatch {
    GoOn,
    Stop,
}

impl Search<'_> {
    pub fn through(&self, inputs: &NumberedInputs<'_>) -> Result<Outcome> {
        let tally = Tally {
            next: AtomicU64::new(0),
            end: AtomicU64::new(inputs.count()),
            tried: AtomicU64::new(0),
            earliest_failure: Mutex::new(None),
        };

        let outcomes = on_workers(self.hunt.grader.jobs, || match self.work(inputs, &tally) {
            Err(error) if error.blame != Blame::Interrupt => {
                tally.end.store(0, Ordering::Relaxed);
                Err(error)
            }
            // A run that was called off is no error: the others carry on or have been called off too.
            _ => Ok(()),
        })?;
        outcomes.into_iter().collect::<Result<()>>()?;

        Ok(Outcome { tried: tally.tried.into_inner(), failure: tally.earliest_failure.into_inner() })
    }

    fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn work(&self, inputs: &NumberedInputs<'_>, tally: &Tally) -> Result<()> {
        let mut probe = Probe::new(self.hunt, self.warm);
        let mut warm_length = FIRST_BATCH;
        loop {
            let length = if self.warm.is_worthwhile() { warm_length } else { 1 };
            let first = tally.next.fetch_add(length, Ordering::Relaxed);
            let numbers = first..tally.end().min(first + length);
            let batch = numbers.map(|number| inputs.nth(number)).collect::<Result<Vec<Input>>>()?;

            let start = Instant::now();
            if batch.is_empty() || self.try_batch(&mut probe, &batch, first, tally)? == AfterBatch::Stop {
                return Ok(());
            }
            warm_length = self.next_length(length, start.elapsed(), tally);
        }
    }

    /// `first` is the number of the batch's first input.
    fn try_batch(&self, probe: &mut Probe<'_>, batch: &[Input], first: u64, tally: &Tally) -> Result<AfterBatch> {
        let mut done = 0;
        while done < batch.len() {
            let number = first + done as u64;
            let is_unwanted = || number >= tally.end() || self.hunt.is_cancelled();
            // However short the time, the very first input is tried.
            let is_late = self.time_left().is_zero() && number > 0;
            if is_unwanted() || is_late {
                return Ok(AfterBatch::Stop);
            }

            let time = self.time_left().min(LONGEST_WARM_RUN);
            let Tried { passed, failure } = probe.try_some(&batch[done..], time, &is_unwanted)?;
            let tried = if failure.is_some() { passed + 1 } else { passed };
            tally.tried.fetch_add(tried as u64, Ordering::Relaxed);
            (self.hunt.progress)(Progress::advanced(tried));

            if let Some(failure) = failure {
                tally.record_failure(number + passed as u64, failure);
                return Ok(AfterBatch::Stop);
            }
            done += passed;
        }
        Ok(AfterBatch::GoOn)
    }

    fn next_length(&self, last_length: u64, last_time: Duration, tally: &Tally) -> u64 {
        let wanted_time = BATCH_TIME.min(self.time_left());
        let fitting = (last_length as f64 * wanted_time.div_duration_f64(last_time)) as u64;

        // Near the end of a list, the workers share what is left.
        let unclaimed = tally.end().saturating_sub(tally.next.load(Ordering::Relaxed));
        let share = unclaimed.div_ceil(self.hunt.grader.jobs as u64).max(SMALLEST_SHARE);

        fitting.min(last_length * FASTEST_GROWTH).min(share).clamp(1, LARGEST_BATCH)
    }
}
