//! Searches a ladder from its smallest inputs to its largest, in rounds that grow.
//!
//! The first round is short, so that even a runtime that is slow to start soon meets the largest inputs.

use super::search::{FIRST_BATCH, NumberedInputs, Outcome, Search};
use crate::model::{Error, FailedCase, Progress, Result, SizesReached, Top};
use crate::problem::Ladder;
use std::ops::Range;
use std::time::Instant;

/// In each round, a rung has so many times the inputs that it had in the last.
const GROWTH_OF_CHEAP_RUNGS: u64 = 8;
const GROWTH_OF_DEAR_RUNGS: u64 = 2;
/// The first few rungs count as cheap. So does any whose inputs are short, such as single numbers of any size.
const SMALL_RUNGS: usize = 3;
const MOST_VALUES_OF_A_SHORT_INPUT: u64 = 200;
/// However fast the programs are, the next rung gets its turn.
const MOST_INPUTS_PER_TURN: u64 = 1 << 16;

pub fn climb(search: &Search<'_>, ladder: &dyn Ladder) -> Result<(Outcome, Option<SizesReached>)> {
    let hunt = search.hunt;
    (hunt.progress)(Progress::BeganCounting { task: "Searching".to_owned(), total: None, unit: "cases" });

    let mut counts = ladder.rungs();
    let top_rung = counts.len() - 1;
    let mut whole = Outcome::default();
    let mut top = Top::NotReached;
    let mut first_number = 0;
    let mut rung = 0;

    while whole.failure.is_none() && !hunt.is_cancelled() && (first_number == 0 || !is_late(search)) {
        let mut is_cheap = rung < SMALL_RUNGS;
        match try_rung(search, ladder, rung, first_number..first_number + counts[rung]) {
            Ok(outcome) => {
                if rung == top_rung && outcome.tried > 0 && ladder.has_drawn_largest() {
                    top = Top::Reached;
                } else if rung == top_rung && top != Top::Reached && !is_late(search) && !hunt.is_cancelled() {
                    top = Top::NoneValid;
                }
                is_cheap |= outcome.sizes.is_some_and(|(_, largest)| largest <= MOST_VALUES_OF_A_SHORT_INPUT);
                whole.add(outcome);
            }
            Err(Error { failed_case: Some(FailedCase { is_out_of_time: true, .. }), .. })
                if hunt.plan.has_slow_reference && rung > 0 =>
            {
                counts.truncate(rung);
                top = Top::TooSlowForReference;
            }
            Err(error) => return Err(error),
        }

        if let Some(count) = counts.get_mut(rung) {
            first_number += *count;
            let growth = if is_cheap { GROWTH_OF_CHEAP_RUNGS } else { GROWTH_OF_DEAR_RUNGS };
            *count = (*count * growth).min(MOST_INPUTS_PER_TURN);
        }
        rung = if rung + 1 < counts.len() { rung + 1 } else { 0 };
    }

    if whole.tried == 0 && !hunt.is_cancelled() {
        return Err(Error::input("the validator rejected every input that was drawn; write a generator"));
    }
    let sizes = whole.sizes.map(|(smallest, largest)| SizesReached { smallest, largest, top });
    Ok((whole, sizes))
}

fn is_late(search: &Search<'_>) -> bool {
    search.deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

fn try_rung(search: &Search<'_>, ladder: &dyn Ladder, rung: usize, numbers: Range<u64>) -> Result<Outcome> {
    let hunt = search.hunt;
    let count = numbers.end - numbers.start;
    let share = count.div_ceil(hunt.grader.jobs as u64);
    search.through(&NumberedInputs {
        count: Some(count),
        first_batch: if rung < SMALL_RUNGS { share.min(4 * FIRST_BATCH) } else { 1 },
        make: &|batch: Range<u64>| {
            ladder.draw(rung, batch.map(|number| hunt.random(numbers.start + number)).collect(), hunt.grader.cancelled)
        },
    })
}
