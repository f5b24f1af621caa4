//! From the results of a submission's cases to its verdict and score.

use crate::execute::language::{Entry, Submission};
use crate::files::path_text;
use crate::model::{Blame, CaseResult, Error, Group, GroupScore, Scoring, SubmissionResult, Suite, Verdict, rounded};
use crate::wording::both_ends;

/// Later failures keep less of what was printed, or a class's report would run to gigabytes.
const FAILURES_IN_FULL: usize = 3;
const PRINTS_OF_LATER_FAILURES: usize = 400;

/// `submission` is `None` if the file could not be read.
pub fn scored(
    entry: &Entry<'_>,
    submission: Option<&Submission<'_>>,
    suite: &Suite,
    mut cases: Vec<CaseResult>,
) -> SubmissionResult {
    // Sometimes only the harness can tell that there is nothing to call.
    if let Some(cause) = first_message(&cases, Verdict::Ce) {
        return never_ran(entry, submission, suite, Verdict::Ce, cause);
    }
    shorten_later_prints(&mut cases);

    let mut groups = Vec::new();
    let mut score = 0.0;
    let mut start = 0;
    for (group, members) in suite.by_group() {
        let results = &cases[start..start + members.len()];
        start += members.len();

        let passed = results.iter().filter(|case| case.verdict == Verdict::Ac).count();
        let earned = points_earned(group, passed, results.len());
        score += earned;
        groups.push(GroupScore {
            name: group.name.clone(),
            verdict: overall_verdict(results),
            passed,
            total: results.len(),
            score: rounded(earned),
        });
    }

    SubmissionResult {
        path: path_text(&entry.path),
        folder: entry.folder.clone(),
        language: entry.language.id.clone(),
        style: submission.and_then(|submission| submission.form.style()),
        digest: submission.map(|submission| submission.digest.clone()).unwrap_or_default(),
        verdict: overall_verdict(&cases),
        score: rounded(score),
        message: first_message(&cases, Verdict::Je),
        warnings: None,
        diagnosis: Vec::new(),
        groups,
        cases,
    }
}

pub fn never_ran(
    entry: &Entry<'_>,
    submission: Option<&Submission<'_>>,
    suite: &Suite,
    verdict: Verdict,
    message: String,
) -> SubmissionResult {
    let skipped = suite.cases.iter().map(|case| CaseResult::new(&case.name, Verdict::Skip)).collect();
    SubmissionResult { verdict, message: Some(message), ..scored(entry, submission, suite, skipped) }
}

pub fn never_read(entry: &Entry<'_>, suite: &Suite, error: Error) -> SubmissionResult {
    let mut result = never_ran(entry, None, suite, Verdict::Je, error.message);
    // With no digest at all, it would count as the file's fault.
    if error.blame == Blame::Judge {
        result.digest = "unknown".to_owned();
    }
    result
}

fn points_earned(group: &Group, passed: usize, total: usize) -> f64 {
    match group.scoring {
        Scoring::All if passed < total => 0.0,
        Scoring::All | Scoring::Each => group.points * passed as f64 / total as f64,
    }
}

/// That of the first failure in suite order.
fn overall_verdict(cases: &[CaseResult]) -> Verdict {
    match cases.iter().find(|case| case.verdict.is_failure()) {
        Some(failure) => failure.verdict,
        None if cases.iter().any(|case| case.verdict == Verdict::Skip) => Verdict::Skip,
        None => Verdict::Ac,
    }
}

fn first_message(cases: &[CaseResult], verdict: Verdict) -> Option<String> {
    let case = cases.iter().find(|case| case.verdict == verdict)?;
    Some(case.message.as_deref().unwrap_or_default().to_owned())
}

fn shorten_later_prints(cases: &mut [CaseResult]) {
    for output in cases.iter_mut().filter_map(|case| case.output.as_mut()).skip(FAILURES_IN_FULL) {
        // What was shortened once, and then recalled from a report, stays as it is.
        if output.len() > 2 * PRINTS_OF_LATER_FAILURES {
            *output = both_ends(output.as_bytes(), PRINTS_OF_LATER_FAILURES).into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::language::Languages;
    use std::path::PathBuf;

    #[test]
    fn a_file_is_unreadable_only_if_the_judge_is_not_to_blame() {
        let languages = Languages::new(&[]);
        let entry = Entry {
            path: PathBuf::from("a.c"),
            language: &languages.sources()[0],
            folder: "a.c".to_owned(),
            refusal: None,
        };
        let suite = Suite::evenly_scored(Vec::new());

        assert!(never_read(&entry, &suite, Error::input("it is too large")).is_unreadable());
        assert!(!never_read(&entry, &suite, Error::judge("the parser's process failed")).is_unreadable());
    }
}
