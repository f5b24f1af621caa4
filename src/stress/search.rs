//! Runs numbered inputs on all workers, up to the first failure.
//!
//! Workers finish what lies before a failure, so the one reported does not depend on their timing.

use super::hunt::Hunt;
use super::probe::{Failure, Probe, Trial, Tried, WarmRecord};
use crate::grade::on_workers;
use crate::model::{Blame, Input, MIB, Progress, Result, Size};
use parking_lot::Mutex;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A worker's batches grow until one takes about this long: enough to hide a JVM's start.
const BATCH_TIME: Duration = Duration::from_millis(700);
/// A batch that turns out slower is stopped after this long, and taken up again.
const LONGEST_WARM_RUN: Duration = Duration::from_millis(2100);
pub const FIRST_BATCH: u64 = 16;
const FASTEST_GROWTH: u64 = 8;
/// Sharing out fewer inputs than this would cost more in starts than it saves.
const SMALLEST_SHARE: u64 = 64;
const LARGEST_BATCH: u64 = 16_384;
const LARGEST_BATCH_BYTES: u64 = 8 * MIB;

/// Inputs that are made when their turn comes.
pub struct NumberedInputs<'a> {
    /// `None` if they have no end.
    pub count: Option<u64>,
    /// How many a worker makes before it knows how long they take.
    pub first_batch: u64,
    /// A number has no input where what was made is not worth trying.
    pub make: &'a (dyn Fn(Range<u64>) -> Result<Vec<Option<Input>>> + Sync),
}

#[derive(Default)]
pub struct Outcome {
    /// The failing input is among them.
    pub tried: u64,
    /// Of the smallest and the largest input that was tried.
    pub sizes: Option<(Size, Size)>,
    /// With its number.
    pub failure: Option<(u64, Failure)>,
}

impl Outcome {
    pub fn add(&mut self, later: Self) {
        self.tried += later.tried;
        self.sizes = [self.sizes, later.sizes].into_iter().flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        self.failure = later.failure.or(self.failure.take());
    }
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
    outcome: Mutex<Outcome>,
}

impl Tally {
    fn end(&self) -> u64 {
        self.end.load(Ordering::Relaxed)
    }

    fn record_failure(&self, number: u64, failure: Failure) {
        let mut outcome = self.outcome.lock();
        if self.end.fetch_min(number, Ordering::Relaxed) > number {
            outcome.failure = Some((number, failure));
        }
    }

    fn record_tried(&self, trials: &[Trial]) {
        let sizes = trials.iter().map(|trial| trial.input.size);
        let sizes = sizes.clone().min().zip(sizes.max());
        self.outcome.lock().add(Outcome { tried: trials.len() as u64, sizes, failure: None });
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
            end: AtomicU64::new(inputs.count.unwrap_or(u64::MAX)),
            outcome: Mutex::default(),
        };

        let outcomes = on_workers(self.hunt.grader.jobs, || match self.work(inputs, &tally) {
            Err(error) if error.blame != Blame::Interrupt => {
                tally.end.store(0, Ordering::Relaxed);
                Err(error)
            }
            // A run that was called off is no error: the others carry on or have been called off too.
            _ => Ok(()),
        })?;

        // A failure that one worker has confirmed stands, whatever another met meanwhile.
        let outcome = tally.outcome.into_inner();
        if outcome.failure.is_none() {
            outcomes.into_iter().collect::<Result<()>>()?;
        }
        Ok(outcome)
    }

    fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn is_over(&self, number: u64, tally: &Tally) -> bool {
        // However short the time, the very first input is tried.
        number >= tally.end() || self.hunt.is_cancelled() || (self.time_left().is_zero() && number > 0)
    }

    fn work(&self, inputs: &NumberedInputs<'_>, tally: &Tally) -> Result<()> {
        let mut probe = Probe::new(self.hunt, self.warm);
        let mut length = inputs.first_batch;
        loop {
            let first = tally.next.fetch_add(length, Ordering::Relaxed);
            if self.is_over(first, tally) {
                return Ok(());
            }

            let start = Instant::now();
            let made = (inputs.make)(first..tally.end().min(first + length).max(first))?;
            let made = (first..).zip(made).filter_map(|(number, input)| Some((number, input?)));
            let (numbers, batch): (Vec<u64>, Vec<Input>) = made.filter(|(_, input)| self.hunt.may_try(input)).unzip();
            let bytes: u64 = batch.iter().map(|input| input.text.len() as u64).sum();

            let answers = self.hunt.problem.answers(&batch, &|| first >= tally.end() || self.hunt.is_cancelled())?;
            let trials: Vec<Trial> =
                batch.into_iter().zip(answers).map(|(input, answer)| Trial { input, answer }).collect();
            if self.try_batch(&mut probe, &trials, &numbers, tally)? == AfterBatch::Stop {
                return Ok(());
            }
            let fitting_in_bytes = (length * LARGEST_BATCH_BYTES / bytes.max(1)).max(1);
            length = self.next_length(length, start.elapsed(), tally).min(fitting_in_bytes);
        }
    }

    fn try_batch(&self, probe: &mut Probe<'_>, batch: &[Trial], numbers: &[u64], tally: &Tally) -> Result<AfterBatch> {
        let mut done = 0;
        while done < batch.len() {
            let number = numbers[done];
            if self.is_over(number, tally) {
                return Ok(AfterBatch::Stop);
            }

            let is_unwanted = || number >= tally.end() || self.hunt.is_cancelled();
            let time = self.time_left().min(LONGEST_WARM_RUN);
            let Tried { passed, failure } = probe.try_some(&batch[done..], time, &is_unwanted)?;
            let tried = if failure.is_some() { passed + 1 } else { passed };
            tally.record_tried(&batch[done..done + tried]);
            (self.hunt.progress)(Progress::advanced(tried));

            done += passed;
            if let Some(failure) = failure {
                tally.record_failure(numbers[done], failure);
                return Ok(AfterBatch::Stop);
            }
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
