//! Looks for the cause of a submission's failures, running it again where that helps.

use super::explain::explain;
use super::grader::Grader;
use super::runner::Runner;
use crate::execute::language::{Build, Built, Submission};
use crate::model::{Case, CaseResult, Diagnosis, Given, Input, Observation, Verdict};
use crate::problem::Problem;

const CASES_TRIED_WITHOUT_TEST_CALLS: usize = 4;

/// `results` are those of `cases`. Nothing here changes a verdict, so a step that fails finds nothing.
pub fn diagnose(
    grader: &Grader<'_>,
    submission: &Submission<'_>,
    build: &Build,
    cases: &[Case],
    results: &[CaseResult],
) -> Vec<Diagnosis> {
    let Some(problem) = grader.problem else { return Vec::new() };
    if !grader.diagnoses || !results.iter().any(|result| result.verdict.is_failure()) {
        return Vec::new();
    }

    // With either of these faults, its answers say nothing about its method.
    let judged: Vec<(&Case, &CaseResult)> = cases.iter().zip(results).collect();
    if let Some(finding) = blame_style(grader, submission, &judged) {
        return vec![finding];
    }
    if let Some(finding) = blame_test_calls(grader, submission, &judged) {
        return vec![finding];
    }

    if let Some(study) = problem.study() {
        return explain(grader, study, build, &judged);
    }
    let observations: Vec<_> = judged.iter().filter_map(|(case, result)| observation(case, result)).collect();
    let mut runner = Runner::new(grader, build);
    problem.diagnose(&observations, &mut |input| output_on(input, problem, &mut runner, grader))
}

fn observation<'a>(case: &'a Case, result: &'a CaseResult) -> Option<Observation<'a>> {
    let given = match result.verdict {
        Verdict::Ac => Given::Right,
        Verdict::Wa => Given::Wrong(result.actual.as_deref()?),
        Verdict::Tle | Verdict::Mle | Verdict::Ole | Verdict::Re => Given::Nothing,
        Verdict::Ce | Verdict::Je | Verdict::Skip => return None,
    };
    Some(Observation { input: case.input.held_text()?, given })
}

fn output_on(input: &Input, problem: &dyn Problem, runner: &mut Runner<'_>, grader: &Grader<'_>) -> Option<String> {
    let answer = problem.answer(input, grader.cancelled).ok()?;
    let result = runner.judge(&Case::new("", input, &answer), grader.cancelled).ok()?;
    if result.verdict == Verdict::Ac { Some(answer) } else { result.actual.map(String::from) }
}

fn built(grader: &Grader<'_>, submission: &Submission<'_>) -> Option<Box<Build>> {
    match grader.builder.build(submission, grader.cancelled) {
        Ok(Built::Ready(build)) => Some(build),
        Ok(Built::CompileError(_)) | Err(_) => None,
    }
}

/// Whether a program that fails everything holds a function that does not.
fn blame_style(grader: &Grader<'_>, submission: &Submission<'_>, judged: &[(&Case, &CaseResult)]) -> Option<Diagnosis> {
    if judged.iter().any(|(_, result)| result.verdict == Verdict::Ac) {
        return None;
    }

    let build = built(grader, &submission.as_function()?)?;
    let (smallest, _) = judged.iter().min_by_key(|(case, _)| case.size)?;
    if Runner::new(grader, &build).judge(smallest, grader.cancelled).ok()?.verdict != Verdict::Ac {
        return None;
    }

    let message = format!(
        "It was judged as a program, which fails every case, but its function is right on {}. \
         Remove the code that reads standard input, or pass `--style function`.",
        smallest.name
    );
    Some(Diagnosis { fault: "judged-as-a-program".to_owned(), message })
}

/// Whether the calls that a file makes to test itself are what make it fail.
fn blame_test_calls(
    grader: &Grader<'_>,
    submission: &Submission<'_>,
    judged: &[(&Case, &CaseResult)],
) -> Option<Diagnosis> {
    let mut failures = judged.to_vec();
    failures.retain(|(_, result)| matches!(result.verdict, Verdict::Wa | Verdict::Re));
    failures.sort_by_key(|(case, _)| case.size);
    if failures.is_empty() {
        return None;
    }

    let build = built(grader, &submission.without_test_calls()?)?;
    let mut runner = Runner::new(grader, &build);
    // Of all sizes: stale state may show only on small inputs, or only on large ones.
    let stride = failures.len().div_ceil(CASES_TRIED_WITHOUT_TEST_CALLS);
    for (case, with_calls) in failures.into_iter().step_by(stride) {
        let Ok(without_calls) = runner.judge(case, grader.cancelled) else { continue };
        let outcome = match (without_calls.verdict, without_calls.actual) {
            (Verdict::Ac, _) => "is right".to_owned(),
            (Verdict::Wa, Some(actual)) if with_calls.actual.as_ref() != Some(&actual) => format!("gives {actual}"),
            _ => continue,
        };
        let message = format!(
            "The test calls at the top level of the file run first, as on the official judge, and change the answer: \
             without them it {outcome} on {}. Remove them, or reset the global state in each call.",
            case.name
        );
        return Some(Diagnosis { fault: "test-calls-change-answer".to_owned(), message });
    }
    None
}
