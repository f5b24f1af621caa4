//! Gathers a submission's answers on more inputs, since one counterexample fits many faults.

use super::hunt::Hunt;
use super::probe::Failure;
use crate::grade::{self, Runner, on_workers};
use crate::model::{Case, CaseResult, Diagnosis, Progress, Result, Verdict};
use crate::problem::SearchSpace;
use crate::suite::input_of_case;
use parking_lot::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// No case starts once the submission has used this much CPU time. By the wall clock, a busy machine
/// would leave too little evidence to name a fault.
const MOST_CPU_MS: u64 = 12_000;
/// For a submission that sleeps.
const MOST_WALL_TIME: Duration = Duration::from_secs(60);

pub fn diagnose(hunt: &Hunt<'_>, space: &SearchSpace, failure: &Failure) -> Result<Vec<Diagnosis>> {
    if failure.result.verdict == Verdict::Tle && hunt.problem.study().is_none() {
        return Ok(Vec::new());
    }
    (hunt.progress)(Progress::began("Diagnosing"));

    let counterexample = as_case(hunt, failure);
    let mut others = Vec::new();
    for case in hunt.diagnostic_cases {
        if case.digest != counterexample.digest
            && let SearchSpace::BySize(space) = space
            && space.is_evidence(&input_of_case(case)?)
        {
            others.push(case);
        }
    }
    others.sort_by_key(|case| case.size);

    let mut cases = vec![counterexample];
    let mut results = vec![failure.result.clone()];
    for (&case, result) in others.iter().zip(judge_within_budget(hunt, &others)?) {
        if let Some(result) = result {
            cases.push(case.clone());
            results.push(result);
        }
    }
    Ok(grade::diagnose(hunt.grader, hunt.submission, hunt.build, &cases, &results))
}

pub fn locate(hunt: &Hunt<'_>, failure: &Failure) -> Vec<Diagnosis> {
    grade::locate(
        hunt.grader,
        hunt.submission,
        hunt.build,
        &[as_case(hunt, failure)],
        std::slice::from_ref(&failure.result),
    )
}

fn as_case(hunt: &Hunt<'_>, failure: &Failure) -> Case {
    // A student is not shown one that is large.
    let name = if hunt.for_student.is_some() { "an input that is not in the suite" } else { "the counterexample" };
    Case::new(name, &failure.input, &failure.answer)
}

/// A result for each case, or `None` for one that there was no time for.
fn judge_within_budget(hunt: &Hunt<'_>, cases: &[&Case]) -> Result<Vec<Option<CaseResult>>> {
    let results = Mutex::new(vec![None; cases.len()]);
    let next = AtomicUsize::new(0);
    let cpu_ms = AtomicU64::new(0);
    let start = Instant::now();

    on_workers(hunt.grader.jobs, || {
        let mut runner = Runner::new(hunt.grader, hunt.build);
        while cpu_ms.load(Ordering::Relaxed) < MOST_CPU_MS {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(case) = cases.get(index) else { break };
            let Ok(result) = runner.judge(case, &|| start.elapsed() > MOST_WALL_TIME || hunt.is_cancelled()) else {
                break;
            };
            cpu_ms.fetch_add(result.cpu_ms, Ordering::Relaxed);
            results.lock()[index] = Some(result);
        }
    })?;
    Ok(results.into_inner())
}
