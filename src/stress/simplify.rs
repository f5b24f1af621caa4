//! Makes a failing input of a ladder simpler: by trying small inputs that owe nothing to it, since editing
//! alone stops at local minima, and by editing it.

use super::hunt::Hunt;
use super::probe::{Failure, WarmRecord};
use super::search::{FIRST_BATCH, NumberedInputs, Search};
use super::shrink::Shrunk;
use crate::grade::Runner;
use crate::model::{Blame, Case, Progress, Result, Verdict};
use crate::problem::{Candidates, Ladder};
use std::ops::Range;
use std::time::{Duration, Instant};

const TIME_FOR_SMALL_INPUTS: Duration = Duration::from_secs(3);
const TIME_FOR_EDITS: Duration = Duration::from_secs(12);
const MOST_ROUNDS: u64 = 3;
/// A simpler input must be this much too slow, or it might pass when it is run again.
const MARGIN_OF_TIME_OUT: f64 = 1.5;
/// The edits of a longer input are made one at a time.
const LONGEST_SMALL_INPUT: usize = 10_000;

struct Simplifier<'a> {
    hunt: &'a Hunt<'a>,
    ladder: &'a dyn Ladder,
    warm: &'a WarmRecord,
    tried: u64,
    ran_out_of_time: bool,
    simplest: Failure,
}

pub fn simplify(hunt: &Hunt<'_>, ladder: &dyn Ladder, warm: &WarmRecord, found: Failure) -> Shrunk {
    let mut patient_build = hunt.build.clone();
    patient_build.limits.time = hunt.build.limits.time.mul_f64(MARGIN_OF_TIME_OUT);
    let with_margin = Hunt { build: &patient_build, ..*hunt };
    let mut simplifier =
        Simplifier { hunt: &with_margin, ladder, warm, tried: 0, ran_out_of_time: false, simplest: found.clone() };
    let mut error = simplifier.use_both_methods().err().filter(|error| error.blame != Blame::Interrupt);

    // The result that is shown is one under the real limit.
    let mut failure = simplifier.simplest;
    if failure.result.verdict == Verdict::Tle && failure.input != found.input {
        let case = Case::new("", &failure.input, &failure.answer);
        match Runner::new(hunt.grader, hunt.build).judge(&case, hunt.grader.cancelled) {
            Ok(result) if result.verdict.is_failure() => failure.result = result,
            other => {
                error = error.or(other.err());
                failure = found;
            }
        }
    }
    Shrunk { failure, tried: simplifier.tried, ran_out_of_time: simplifier.ran_out_of_time, error }
}

impl Simplifier<'_> {
    fn use_both_methods(&mut self) -> Result<()> {
        for round in 0..MOST_ROUNDS {
            let has_found_smaller = self.try_small_inputs(round)?;
            if round > 0 && !has_found_smaller {
                break;
            }
            self.try_edits()?;
            // Each step that succeeds takes longer than the time limit.
            if self.simplest.result.verdict == Verdict::Tle {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether one of them fails.
    fn try_small_inputs(&mut self, round: u64) -> Result<bool> {
        self.announce();
        let random = self.hunt.random(u64::MAX - round);
        let time = self.hunt.time_to_shrink(TIME_FOR_SMALL_INPUTS);
        let made_by = Instant::now() + time / 2;
        let inputs = self.ladder.simpler_than(&self.simplest.input, random, made_by, self.hunt.grader.cancelled)?;
        Ok(self.take_first_failure(inputs.as_ref(), 4 * FIRST_BATCH, Instant::now() + time)?.is_some())
    }

    /// Each list starts at the pass that last succeeded, since those before it have just failed to help.
    fn try_edits(&mut self) -> Result<()> {
        let deadline = Instant::now() + self.hunt.time_to_shrink(TIME_FOR_EDITS);
        let mut pass = 0;
        while Instant::now() < deadline {
            self.announce();
            let edits = self.ladder.simplifications(&self.simplest.input, pass)?;
            let first_batch = if self.simplest.input.text.len() <= LONGEST_SMALL_INPUT { 8 * FIRST_BATCH } else { 1 };
            match self.take_first_failure(edits.as_ref(), first_batch, deadline)? {
                Some(number) => pass = edits.pass_of(number),
                None => break,
            }
        }
        self.ran_out_of_time = Instant::now() >= deadline;
        Ok(())
    }

    fn announce(&self) {
        let size = self.hunt.problem.describe_size(self.simplest.input.size);
        let task = format!("Failed on {size}; looking for a smaller case");
        (self.hunt.progress)(Progress::BeganCounting { task, total: None, unit: "cases" });
    }

    /// Returns its number.
    fn take_first_failure(
        &mut self,
        candidates: &dyn Candidates,
        first_batch: u64,
        deadline: Instant,
    ) -> Result<Option<u64>> {
        let hunt = self.hunt;
        let outcome = Search { hunt, warm: self.warm, deadline: Some(deadline) }.through(&NumberedInputs {
            count: Some(candidates.count()),
            first_batch,
            make: &|numbers: Range<u64>| candidates.make(numbers, hunt.grader.cancelled),
        })?;
        self.tried += outcome.tried;

        let Some((number, failure)) = outcome.failure else { return Ok(None) };
        self.simplest = failure;
        Ok(Some(number))
    }
}
