//! From the results of a submission's cases to its verdict and score.

use super::sources::own_sources;
use crate::execute::language::{Entry, Submission, likeness_of};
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
    if let Some(cause) = why_nothing_was_called(suite, &cases) {
        return never_ran(entry, submission, suite, Verdict::Ce, cause);
    }
    shorten_later_prints(&mut cases);

    let (groups, score) = group_scores(suite, &cases);
    let sources = submission.map(|submission| own_sources(entry, submission)).unwrap_or_default();
    SubmissionResult {
        path: entry.shown_path.clone(),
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
        likeness: likeness_of(&sources, &entry.language.id),
        sources,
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

/// With their sum.
fn group_scores(suite: &Suite, mut cases: &[CaseResult]) -> (Vec<GroupScore>, f64) {
    let mut groups = Vec::new();
    for (group, members) in suite.by_group() {
        let results = cases.split_off(..members.len()).unwrap_or_default();
        groups.push(GroupScore {
            name: group.name.clone(),
            verdict: overall_verdict(results),
            passed: results.iter().filter(|case| case.verdict == Verdict::Ac).count(),
            total: results.len(),
            score: points_earned(group, results),
            unmet: Vec::new(),
        });
    }

    for (place, group) in suite.groups.iter().enumerate() {
        groups[place].unmet = unmet_requirements(group, suite, &groups);
        if !groups[place].unmet.is_empty() {
            groups[place].score = 0.0;
        }
    }
    let total = groups.iter().map(|group| group.score).sum();
    for group in &mut groups {
        group.score = rounded(group.score);
    }
    (groups, total)
}

fn unmet_requirements(group: &Group, suite: &Suite, scores: &[GroupScore]) -> Vec<String> {
    let required = suite.required_by(group).into_iter().map(|place| &scores[place]);
    required.filter(|score| score.verdict != Verdict::Ac).map(|score| score.name.clone()).collect()
}

fn points_earned(group: &Group, results: &[CaseResult]) -> f64 {
    let shares = results.iter().map(CaseResult::share);
    let count = results.len() as f64;
    match group.scoring {
        Scoring::Each => group.points * shares.sum::<f64>() / count,
        Scoring::Prefix => {
            let unbroken = results.iter().take_while(|case| !case.is_rejected());
            group.points * unbroken.map(CaseResult::share).sum::<f64>() / count
        }
        Scoring::All if results.iter().all(|case| case.verdict == Verdict::Ac) => group.points,
        Scoring::All => 0.0,
        Scoring::Min => group.points * shares.reduce(f64::min).unwrap_or(0.0),
        Scoring::Max => group.points * shares.fold(0.0, f64::max),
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

/// Students are shown it, and it comes from the program's own process, which could put a hidden input in it.
fn why_nothing_was_called(suite: &Suite, cases: &[CaseResult]) -> Option<String> {
    let uncalled = cases.iter().zip(suite.hidden_cases()).filter(|(case, _)| case.verdict == Verdict::Ce);
    match uncalled.min_by_key(|(_, is_hidden)| *is_hidden)? {
        (_, true) => Some("the function to call was not found".to_owned()),
        (case, false) => Some(case.message.as_deref().unwrap_or_default().to_owned()),
    }
}

fn first_message(cases: &[CaseResult], verdict: Verdict) -> Option<String> {
    let case = cases.iter().find(|case| case.verdict == verdict)?;
    Some(case.message.as_deref().unwrap_or_default().to_owned())
}

fn shorten_later_prints(cases: &mut [CaseResult]) {
    let with_prints = cases.iter_mut().filter(|case| case.output.is_some() || case.dialogue.is_some());
    for output in with_prints.skip(FAILURES_IN_FULL).flat_map(|case| [&mut case.output, &mut case.dialogue]).flatten() {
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
        let entry = Entry::alone(&PathBuf::from("a.c"), &languages.sources()[0]);
        let suite = Suite::evenly_scored(Vec::new());

        assert!(never_read(&entry, &suite, Error::input("it is too large")).is_unreadable());
        assert!(!never_read(&entry, &suite, Error::judge("the parser's process failed")).is_unreadable());
    }
}
