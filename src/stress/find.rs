//! A whole hunt: search, shrink, diagnose.

use super::evidence;
use super::hunt::Hunt;
use super::probe::{Failure, WarmRecord};
use super::search::{NumberedInputs, Outcome, Search};
use super::shrink::shrink;
use crate::files::path_text;
use crate::model::{
    Counterexample, Coverage, Error, Input, Progress, Result, SCHEMA, Share, Size, StressReport, Style,
};
use crate::problem::Enumeration;
use std::time::Instant;

/// Random inputs of one size in a row, before the next size has its turn.
const INPUTS_PER_TURN: u64 = 256;

pub struct Finding {
    pub report: StressReport,
    /// The counterexample's input.
    pub smallest: Option<Input>,
    /// A failure while shrinking or diagnosing, which does not cost the counterexample.
    pub late_error: Option<Error>,
}

pub fn find_counterexample(hunt: &Hunt<'_>) -> Result<Finding> {
    let start = Instant::now();
    let warm = WarmRecord::new(hunt);
    let search = Search { hunt, warm: &warm, deadline: hunt.plan.time.map(|time| start + time) };

    let mut coverage = Vec::new();
    let outcome =
        if hunt.plan.is_exhaustive { try_every_input(&search, &mut coverage)? } else { try_a_sample(&search)? };

    let mut report = StressReport {
        schema: SCHEMA,
        path: path_text(&hunt.submission.path),
        language: hunt.submission.language.id.clone(),
        style: hunt.build.style,
        sandbox: hunt.grader.builder.sandbox.level.to_string(),
        seed: hunt.plan.seed,
        tried: outcome.tried,
        tried_shrinking: 0,
        elapsed_ms: start.elapsed().as_millis() as u64,
        warm: warm.is_worthwhile(),
        partial: false,
        shard: hunt.plan.share.map(|share| format!("{}/{}", share.index, share.count)),
        coverage,
        counterexample: None,
        diagnosis: Vec::new(),
    };

    let mut smallest = None;
    let mut late_error = None;
    if let Some(found) = outcome.failure {
        let found_at_size = found.input.size;
        let shrunk = shrink(hunt, &warm, found);
        report.tried_shrinking = shrunk.tried;
        late_error = shrunk.error;

        match evidence::diagnose(hunt, &shrunk.failure) {
            Ok(diagnosis) => report.diagnosis = diagnosis,
            Err(error) => late_error = late_error.or(Some(error)),
        }
        report.counterexample = Some(counterexample(hunt, &shrunk.failure, found_at_size)?);
        smallest = Some(shrunk.failure.input);
    }
    report.partial = hunt.is_cancelled();
    Ok(Finding { report, smallest, late_error })
}

/// The hard inputs, then random ones without end.
fn try_a_sample(search: &Search<'_>) -> Result<Outcome> {
    let hunt = search.hunt;
    let sizes = hunt.space.sizes()?;
    (hunt.progress)(Progress::BeganCounting { task: "Searching".to_owned(), total: None, unit: "cases" });

    search.through(&NumberedInputs {
        first: hunt.space.hard_inputs(&sizes),
        count_after: None,
        nth_after: &|number| hunt.random_input(sizes[(number / INPUTS_PER_TURN) as usize % sizes.len()], number),
    })
}

/// Adds a line to `coverage` for each size.
fn try_every_input(search: &Search<'_>, coverage: &mut Vec<Coverage>) -> Result<Outcome> {
    let hunt = search.hunt;
    let share = hunt.plan.share.unwrap_or(Share::WHOLE);
    let mut enumerations = Vec::new();
    for size in hunt.space.sizes()? {
        let enumeration = hunt.space.enumerate(size);
        enumerations.push((size, enumeration.ok_or_else(|| Error::input("this problem's inputs cannot be listed"))?));
    }

    let total: u64 = enumerations.iter().map(|(_, enumeration)| count_in_share(enumeration, share)).sum();
    (hunt.progress)(Progress::began_counting("Searching", total, "cases"));

    let mut whole = Outcome { tried: 0, failure: None };
    for (size, enumeration) in enumerations {
        let total = count_in_share(&enumeration, share);
        let mut tried = 0;
        if whole.failure.is_none() {
            let outcome = search.through(&NumberedInputs {
                first: Vec::new(),
                count_after: Some(total),
                nth_after: &|number| Ok((enumeration.nth)(number * share.count as u64 + share.index as u64 - 1)),
            })?;
            tried = outcome.tried;
            whole = Outcome { tried: whole.tried + tried, failure: outcome.failure };
        }
        coverage.push(Coverage { size, description: enumeration.description, tried, total });
    }
    Ok(whole)
}

/// The inputs are dealt to the shares in turn.
fn count_in_share(enumeration: &Enumeration, share: Share) -> u64 {
    enumeration.count.saturating_sub(share.index as u64 - 1).div_ceil(share.count as u64)
}

fn counterexample(hunt: &Hunt<'_>, failure: &Failure, found_at_size: Size) -> Result<Counterexample> {
    let Failure { input, answer, result } = failure;
    let call = match hunt.build.style {
        Style::Function => hunt.submission.call(&hunt.problem.arguments(input)?),
        Style::Program => None,
    };
    Ok(Counterexample {
        input: input.text.to_string(),
        expected: answer.trim_end().to_owned(),
        actual: result.actual.as_deref().unwrap_or_default().to_owned(),
        verdict: result.verdict,
        message: result.message.as_deref().map(str::to_owned),
        output: result.output.as_deref().map(str::to_owned),
        size: input.size,
        found_at_size,
        call,
    })
}
