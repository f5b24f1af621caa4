//! Looks for the cause of a submission's failures, running it again where that helps.

use super::explain::explain;
use super::grader::Grader;
use super::runner::Runner;
use crate::execute::language::{Build, Built, Submission};
use crate::model::{Case, CaseResult, Diagnosis, Given, Input, Observation, Verdict};
use crate::problem::Problem;
use crate::wording::counted;

const CASES_TRIED_WITHOUT_TEST_CALLS: usize = 4;
/// Of many failures, a wrong solution may get one or two right by luck once its test calls are gone.
const FEWEST_CURED: usize = 3;
/// The time for judging a submission again without its test calls.
const MOST_RETRIAL_MS: u64 = 16_000;
/// After so many, it is given no more inputs.
const MOST_FURTHER_TIME_OUTS: usize = 2;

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

    // Its answers then say nothing about its method.
    let judged: Vec<(&Case, &CaseResult)> = cases.iter().zip(results).collect();
    if let Some(finding) = blame_style(grader, submission, &judged) {
        return vec![finding];
    }

    // State that test calls leave behind would blur any other fault.
    let Some(without_calls) = WithoutTestCalls::judge(grader, submission, &judged) else {
        return examine(grader, problem, build, &judged);
    };
    let mut findings = Vec::from_iter(without_calls.blame(grader, build));
    findings.extend(without_calls.other_faults(grader, problem, &judged));
    findings
}

/// The faults in its method.
fn examine(
    grader: &Grader<'_>,
    problem: &dyn Problem,
    build: &Build,
    judged: &[(&Case, &CaseResult)],
) -> Vec<Diagnosis> {
    if let Some(study) = problem.study() {
        return explain(grader, study, build, judged);
    }

    let observations: Vec<_> =
        judged.iter().filter_map(|(case, result)| observation(case.input.held_text()?, result)).collect();
    let mut runner = Runner::new(grader, build);
    let mut time_outs = 0;
    problem.diagnose(&observations, &mut |input| {
        if time_outs == MOST_FURTHER_TIME_OUTS {
            return None;
        }
        let result = result_on(input, problem, &mut runner, grader)?;
        time_outs += usize::from(result.verdict == Verdict::Tle);
        observation(&input.text, &result)
    })
}

fn observation<'a>(input: &'a str, result: &CaseResult) -> Option<Observation<'a>> {
    let given = match result.verdict {
        Verdict::Ac => Given::Right,
        Verdict::Wa => Given::Wrong(result.actual.clone()?),
        Verdict::Re => Given::Crash,
        Verdict::Tle => Given::OutOfTime,
        Verdict::Mle => Given::OutOfMemory,
        Verdict::Ole => Given::TooMuchOutput,
        Verdict::Ce | Verdict::Je | Verdict::Skip => return None,
    };
    Some(Observation { input, given, time_ms: time_ms(result) })
}

/// A run that waits for ever uses no CPU time.
fn time_ms(result: &CaseResult) -> u64 {
    if result.verdict == Verdict::Tle && result.cpu_ms < result.wall_ms / 10 { result.wall_ms } else { result.cpu_ms }
}

fn result_on(input: &Input, problem: &dyn Problem, runner: &mut Runner<'_>, grader: &Grader<'_>) -> Option<CaseResult> {
    let answer = problem.answer(input, grader.cancelled).ok()?;
    runner.judge(&Case::new("", input, &answer), grader.cancelled).ok()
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
    Some(Diagnosis::new("judged-as-a-program", message))
}

/// A submission without the calls that its file makes to test itself.
struct WithoutTestCalls<'a> {
    build: Box<Build>,
    /// Smallest first, and only as many as there was time for.
    retrials: Vec<Retrial<'a>>,
}

struct Retrial<'a> {
    case: &'a Case,
    with_calls: &'a CaseResult,
    without_calls: CaseResult,
}

impl<'a> WithoutTestCalls<'a> {
    /// `None` if the calls make no difference, or if the submission does worse without them.
    fn judge(grader: &Grader<'_>, submission: &Submission<'_>, judged: &[(&'a Case, &'a CaseResult)]) -> Option<Self> {
        let mut ended = judged.to_vec();
        ended.retain(|(_, result)| matches!(result.verdict, Verdict::Ac | Verdict::Wa | Verdict::Re));
        ended.sort_by_key(|(case, _)| case.size);
        let failures: Vec<_> = ended.iter().filter(|(_, result)| result.verdict.is_failure()).collect();
        if failures.is_empty() {
            return None;
        }

        let build = built(grader, &submission.without_test_calls()?)?;
        let mut runner = Runner::new(grader, &build);
        // Of all sizes: stale state may show only on small inputs, or only on large ones.
        let stride = failures.len().div_ceil(CASES_TRIED_WITHOUT_TEST_CALLS);
        let calls_matter = failures.into_iter().step_by(stride).any(|(case, with_calls)| {
            runner.judge(case, grader.cancelled).is_ok_and(|without_calls| !ends_alike(with_calls, &without_calls))
        });
        if !calls_matter {
            return None;
        }

        let retrials = retry(&ended, &mut runner, grader)?;
        drop(runner);
        let without_calls = Self { build, retrials };
        let does_no_worse = without_calls.gain_in(Verdict::Ac) > 0
            || (without_calls.gain_in(Verdict::Ac) == 0 && without_calls.gain_in(Verdict::Re) <= 0);
        does_no_worse.then_some(without_calls)
    }

    /// How many more cases get that verdict without the calls.
    fn gain_in(&self, verdict: Verdict) -> isize {
        let without = self.retrials.iter().filter(|retrial| retrial.without_calls.verdict == verdict).count();
        let with = self.retrials.iter().filter(|retrial| retrial.with_calls.verdict == verdict).count();
        without as isize - with as isize
    }

    /// The calls are the cause only of a failure that goes away with them. One that merely changes has another.
    fn blame(&self, grader: &Grader<'_>, with_calls: &Build) -> Option<Diagnosis> {
        let failures: Vec<_> = self.retrials.iter().filter(|retrial| retrial.with_calls.verdict.is_failure()).collect();
        let cured: Vec<_> = failures.iter().filter(|retrial| retrial.without_calls.verdict == Verdict::Ac).collect();
        let may_be_luck = cured.len() < FEWEST_CURED && 2 * cured.len() < failures.len();
        if may_be_luck || self.gain_in(Verdict::Ac) <= 0 || !self.is_repeatable(&cured, grader, with_calls) {
            return None;
        }

        let message = format!(
            "The test calls at the top level of the file run first, as on the official judge, and change the answer. \
             Without them it is right on {} of {} that it failed, such as {}. Remove them, or reset the global state \
             in each call.",
            cured.len(),
            counted(failures.len(), "case"),
            cured[0].case.name
        );
        Some(Diagnosis::new("test-calls-change-answer", message))
    }

    /// A submission that leaves things to chance passes some cases on any second try.
    fn is_repeatable(&self, cured: &[&&Retrial<'_>], grader: &Grader<'_>, with_calls: &Build) -> bool {
        let mut with_calls = Runner::new(grader, with_calls);
        let mut without_calls = Runner::new(grader, &self.build);
        cured.iter().take(FEWEST_CURED).all(|Retrial { case, .. }| {
            with_calls.judge(case, grader.cancelled).is_ok_and(|result| result.verdict.is_failure())
                && without_calls.judge(case, grader.cancelled).is_ok_and(|result| result.verdict == Verdict::Ac)
        })
    }

    /// What is still wrong once the calls are gone.
    fn other_faults(
        &self,
        grader: &Grader<'_>,
        problem: &dyn Problem,
        judged: &[(&Case, &CaseResult)],
    ) -> Vec<Diagnosis> {
        let mut results: Vec<_> = self.retrials.iter().map(|retrial| (retrial.case, &retrial.without_calls)).collect();
        // Cases that went over a limit were too dear to run again.
        results.extend(judged.iter().filter(|(_, result)| is_over_a_limit(result.verdict)));

        let mut findings = examine(grader, problem, &self.build, &results);
        for finding in &mut findings {
            finding.message += " That is without its top-level test calls.";
        }
        findings
    }
}

fn is_over_a_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole)
}

fn ends_alike(first: &CaseResult, second: &CaseResult) -> bool {
    first.verdict == second.verdict && first.actual == second.actual
}

fn retry<'a>(
    judged: &[(&'a Case, &'a CaseResult)],
    runner: &mut Runner<'_>,
    grader: &Grader<'_>,
) -> Option<Vec<Retrial<'a>>> {
    let mut retrials = Vec::new();
    let mut spent_ms = 0;
    for &(case, with_calls) in judged {
        // Once half the time is spent, the rest goes to the failures.
        let allowed_ms = if with_calls.verdict.is_failure() { MOST_RETRIAL_MS } else { MOST_RETRIAL_MS / 2 };
        if spent_ms > allowed_ms {
            continue;
        }

        let without_calls = runner.judge(case, grader.cancelled).ok()?;
        spent_ms += time_ms(&without_calls);
        retrials.push(Retrial { case, with_calls, without_calls });
    }
    Some(retrials)
}
