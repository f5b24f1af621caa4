//! From the results of a submission's cases to its verdict and score.

use crate::execute::language::{Entry, Submission};
use crate::files::path_text;
use crate::model::{CaseResult, GroupScore, Scoring, SubmissionResult, Suite, Verdict, rounded};
use crate::wording::both_ends;

/// Later failures keep less of what was printed, or a class's report would run to gigabytes.
const FAILURES_IN_FULL: usize = 3;
const PRINTS_OF_LATER_FAILURES: usize = 400;

fn verdict_of(cases: &[CaseResult]) -> Verdict {
    let verdicts = || cases.iter().map(|case| case.verdict);
    verdicts()
        .find(|verdict| verdict.is_failure())
        .or(verdicts().find(|&verdict| verdict == Verdict::Skip))
        .unwrap_or(Verdict::Ac)
}

pub fn scored(
    entry: &Entry<'_>,
    submission: Option<&Submission<'_>>,
    suite: &Suite,
    mut cases: Vec<CaseResult>,
) -> SubmissionResult {
    // Only a harness can tell that there is nothing to call.
    if let Some(case) = cases.iter().find(|case| case.verdict == Verdict::Ce) {
        return unrun(entry, submission, suite, Verdict::Ce, case.message.as_deref().unwrap_or_default().to_owned());
    }
    for output in cases.iter_mut().filter_map(|case| case.output.as_mut()).skip(FAILURES_IN_FULL) {
        if output.len() > 2 * PRINTS_OF_LATER_FAILURES {
            *output = both_ends(output.as_bytes(), PRINTS_OF_LATER_FAILURES).into();
        }
    }
    let (mut groups, mut score, mut rest) = (Vec::new(), 0.0, &cases[..]);
    for (group, members) in suite.by_group() {
        let results;
        (results, rest) = rest.split_at(members.len());
        let (passed, total) = (results.iter().filter(|case| case.verdict == Verdict::Ac).count(), results.len());
        let earned = if group.scoring == Scoring::All && passed < total {
            0.0
        } else {
            group.points * passed as f64 / total as f64
        };
        score += earned;
        groups.push(GroupScore {
            name: group.name.clone(),
            verdict: verdict_of(results),
            passed,
            total,
            score: rounded(earned),
        });
    }
    SubmissionResult {
        path: path_text(&entry.path),
        folder: entry.folder.clone(),
        language: entry.language.id.clone(),
        style: submission.and_then(|submission| submission.style.clone().ok()),
        digest: submission.map(|submission| submission.digest.clone()).unwrap_or_default(),
        verdict: verdict_of(&cases),
        score: rounded(score),
        message: cases
            .iter()
            .find(|case| case.verdict == Verdict::Je)
            .and_then(|case| case.message.as_deref())
            .map(str::to_owned),
        warnings: None,
        diagnosis: Vec::new(),
        groups,
        cases,
    }
}

/// The result of a submission that never ran.
pub fn unrun(
    entry: &Entry<'_>,
    submission: Option<&Submission<'_>>,
    suite: &Suite,
    verdict: Verdict,
    message: String,
) -> SubmissionResult {
    let skipped = suite.cases.iter().map(|case| CaseResult::new(&case.name, Verdict::Skip)).collect();
    SubmissionResult { verdict, message: Some(message), ..scored(entry, submission, suite, skipped) }
}
