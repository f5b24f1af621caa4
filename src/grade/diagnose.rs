//! Looks for the cause of a submission's failures, running it again where that helps.

use super::{Grader, Runner};
use crate::execute::language::{Build, Built, Submission};
use crate::model::{Case, CaseResult, Diagnosis, Given, Input, Observation, Verdict};

const CASES_TRIED: usize = 4;

impl Grader<'_> {
    /// `results` are those of `cases`.
    pub fn diagnose(
        &self,
        submission: &Submission<'_>,
        build: &Build,
        cases: &[Case],
        results: &[CaseResult],
    ) -> Vec<Diagnosis> {
        let Some(problem) = self.problem.filter(|_| results.iter().any(|result| result.verdict.is_failure())) else {
            return Vec::new();
        };
        if let Some(finding) =
            blame_style(self, submission, cases, results).or_else(|| blame_test_calls(self, submission, cases, results))
        {
            // Its answers then say nothing about its method.
            return vec![finding];
        }
        let mut runner = Runner::new(self, build);
        let mut ask = |input: &Input| {
            let result = runner.judge(&Case::solved(String::new(), input, problem), self.cancelled).ok()?;
            if result.verdict == Verdict::Ac { Some(problem.answer(input)) } else { result.actual.map(String::from) }
        };
        problem.diagnose(&cases.iter().zip(results).filter_map(observation).collect::<Vec<_>>(), &mut ask)
    }
}

fn observation<'a>((case, result): (&'a Case, &'a CaseResult)) -> Option<Observation<'a>> {
    let given = match result.verdict {
        Verdict::Ac => Given::Right,
        Verdict::Wa => Given::Wrong(result.actual.as_deref()?),
        Verdict::Tle | Verdict::Mle | Verdict::Ole | Verdict::Re => Given::Nothing,
        Verdict::Ce | Verdict::Je | Verdict::Skip => return None,
    };
    Some(Observation { input: case.input.text()?, given })
}

/// Whether a program that fails everything holds a function that does not.
fn blame_style(
    grader: &Grader<'_>,
    submission: &Submission<'_>,
    cases: &[Case],
    results: &[CaseResult],
) -> Option<Diagnosis> {
    let case = cases.iter().min_by_key(|case| case.size)?;
    let function = results.iter().all(|result| result.verdict != Verdict::Ac).then(|| submission.as_function())??;
    let Ok(Built::Ready(build)) = grader.builder.build(&function, grader.cancelled) else { return None };
    let is_right = Runner::new(grader, &build).judge(case, grader.cancelled).ok()?.verdict == Verdict::Ac;
    let message = format!(
        "It was judged as a program, which fails every case, but its function is right on {}. \
         Remove the code that reads standard input, or pass `--style function`.",
        case.name
    );
    is_right.then(|| Diagnosis { fault: "judged-as-a-program".to_owned(), message })
}

/// Whether the calls that a file makes to test itself are what make it fail.
fn blame_test_calls(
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
