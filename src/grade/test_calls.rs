//! Finds out whether the calls that a file makes to test itself are what make it fail.

use super::{Grader, Runner};
use crate::language::{Built, Submission};
use crate::model::{Case, CaseResult, Diagnosis, Verdict};

const CASES_TRIED: usize = 4;

pub fn blame(
    grader: &Grader<'_>,
    submission: &Submission<'_>,
    cases: &[Case],
    results: &[CaseResult],
) -> Option<Diagnosis> {
    let mut failures: Vec<_> =
        cases.iter().zip(results).filter(|(_, result)| matches!(result.verdict, Verdict::Wa | Verdict::Re)).collect();
    failures.sort_by_key(|(case, _)| case.size);
    let quiet = failures.first().and_then(|_| submission.without_test_calls())?;
    let Ok(Built::Ready(build)) = grader.builder.build(&quiet, grader.cancelled) else { return None };
    let mut runner = Runner::new(grader, &build);
    // Some from each end: stale state may show only on small inputs, or only on large ones.
    let stride = failures.len().div_ceil(CASES_TRIED);
    failures.into_iter().step_by(stride).find_map(|(case, with_calls)| {
        let without = runner.judge(case, grader.cancelled).ok()?;
        let outcome = match without.verdict {
            Verdict::Ac => "is right".to_owned(),
            Verdict::Wa if without.actual != with_calls.actual => format!("gives {}", without.actual?),
            _ => return None,
        };
        let message = format!(
            "The test calls at the top level of the file run first, as on the official judge, and change the answer: \
             without them it {outcome} on {}. Remove them, or reset the global state in each call.",
            case.name
        );
        Some(Diagnosis { fault: "test-calls-change-answer".to_owned(), message })
    })
}
