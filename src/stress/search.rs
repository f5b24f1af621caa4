//! Runs a numbered stream of inputs on all workers, to its first failure.
//!
//! Workers finish what lies before a failure, so the one reported does not depend on their timing.

use super::probe::{Failure, Probe, Warmth};
use super::{Event, Hunt};
use crate::model::work::{lock, on_threads};
use crate::model::{Blame, Input, Result};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A worker's batches grow until one takes about this long: enough to hide a JVM's start.
const BATCH_TIME: Duration = Duration::from_millis(700);
const FIRST_BATCH: u64 = 16;
const LARGEST_BATCH: u64 = 16_384;

pub struct Stream<'a> {
    pub count: u64,
    pub nth: &'a (dyn Fn(u64) -> Option<Input> + Sync),
}

pub struct Outcome {
    /// The failing input is among them.
    pub tried: u64,
    pub failure: Option<Failure>,
}

pub struct Search<'a> {
    pub hunt: &'a Hunt<'a>,
    pub warmth: &'a Warmth,
    /// No input starts later. One that has started runs on, since it may be the endless loop.
    pub deadline: Option<Instant>,
}

struct Progress {
    next: AtomicU64,
    /// Nothing from this number on is wanted.
    end: AtomicU64,
    failure: Mutex<Option<Failure>>,
}

impl Search<'_> {
    pub fn through(&self, stream: &Stream<'_>) -> Result<Outcome> {
        let progress =
            Progress { next: AtomicU64::new(0), end: AtomicU64::new(stream.count), failure: Mutex::new(None) };
        let work = || {
            let mut tried = 0;
            match self.work(stream, &progress, &mut tried) {
                Err(error) if error.blame != Blame::Interrupt => {
                    progress.end.store(0, Ordering::Relaxed);
                    Err(error)
                }
                _ => Ok(tried),
            }
        };
        let tried = on_threads(self.hunt.grader.jobs, work).into_iter().sum::<Result<u64>>()?;
        Ok(Outcome { tried, failure: lock(&progress.failure).take() })
    }

    fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn work(&self, stream: &Stream<'_>, progress: &Progress, tried: &mut u64) -> Result<()> {
        let mut probe = Probe::new(self.hunt, self.warmth);
        let mut batch = FIRST_BATCH;
        let end = || progress.end.load(Ordering::Relaxed);
        loop {
            let length = if self.warmth.is_on() { batch } else { 1 };
            let first = progress.next.fetch_add(length, Ordering::Relaxed);
            let inputs: Vec<Input> = (first..end().min(first + length)).map_while(stream.nth).collect();
            let (start, mut done) = (Instant::now(), 0);
            while done < inputs.len() {
                let number = first + done as u64;
                let cancelled = || number >= end() || (self.hunt.grader.cancelled)();
                // However short the time, the first input is tried.
                if cancelled() || self.time_left().is_zero() && number > 0 {
                    return Ok(());
                }
                let (passed, failure) =
                    probe.try_some(&inputs[done..], self.time_left().min(3 * BATCH_TIME), &cancelled)?;
                let count = passed as u64 + u64::from(failure.is_some());
                *tried += count;
                (self.hunt.listener)(Event::Tried(count));
                if failure.is_some() {
                    let (mut earliest, number) = (lock(&progress.failure), number + passed as u64);
                    if progress.end.fetch_min(number, Ordering::Relaxed) > number {
                        *earliest = failure;
                    }
                    return Ok(());
                }
                done += passed;
            }
            if inputs.is_empty() {
                return Ok(());
            }
            let fitting = length as f64 * BATCH_TIME.min(self.time_left()).div_duration_f64(start.elapsed());
            // Near the end of a list, the workers share what is left.
            let share =
                end().saturating_sub(progress.next.load(Ordering::Relaxed)).div_ceil(self.hunt.grader.jobs as u64);
            batch = (fitting as u64).min(length * 8).min(share.max(4 * FIRST_BATCH)).clamp(1, LARGEST_BATCH);
        }
    }
}
