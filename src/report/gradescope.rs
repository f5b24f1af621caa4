//! The `results.json` of a Gradescope autograder, for the best of one student's files.

use super::json;
use super::standing::ranked;
use super::view::{View, group_title, last_part, score_text, unmet_in_words};
use crate::model::{CaseResult, Group, GroupScore, SubmissionResult, Verdict};
use crate::wording::{counted, printable, printable_line};
use serde::Serialize;
use std::io::{self, Write};

const NAME: &str = env!("CARGO_PKG_NAME");
/// Any other format would have Gradescope take a program's output for markup.
const AS_TEXT: &str = "text";

#[derive(Serialize)]
struct Results {
    extra_data: ExtraData,
    /// With no score and no tests, Gradescope shows that the autograder failed, and records no grade.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct ExtraData {
    generator: &'static str,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
}

pub fn is_ours(start: &str) -> bool {
    start.starts_with(&format!("{{\"extra_data\":{{\"generator\":\"{NAME}\""))
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    let report = view.report;
    let rows = ranked(view);
    // A file that could not be judged might have been the best.
    let is_settled = !report.partial && !report.submissions.iter().any(SubmissionResult::has_judge_error);
    let best = rows.first().filter(|row| is_settled || row.is_accepted());
    let score = best.and_then(|row| row.score());
    let best = best.and_then(|row| row.scored_result());

    let results = Results {
        extra_data: ExtraData { generator: NAME },
        score,
        output: best.map_or_else(|| why_unjudged(view), |result| summary(result, score, report.max_score)),
        output_format: AS_TEXT,
        test_output_format: AS_TEXT,
        test_name_format: AS_TEXT,
        tests: best.map(|result| tests(result, &report.suite.groups)).unwrap_or_default(),
    };
    json::write(&results, out)
}

fn why_unjudged(view: &View<'_>) -> String {
    let failed = view.report.submissions.iter().find(|result| result.has_judge_error());
    let cause = match failed.and_then(|result| result.message.as_deref()) {
        // A checker that failed may have quoted an answer.
        Some(_) if view.report.suite.has_hidden_groups() => "the judge failed, which is not your fault",
        Some(message) => message,
        None => "the run was interrupted",
    };
    format!("The submission could not be judged, so it has no score: {}", printable(cause))
}

/// `final_score` is after any penalty.
fn summary(result: &SubmissionResult, final_score: Option<f64>, max_score: f64) -> String {
    let name = last_part(&result.path);
    let mut lines = vec![format!(
        "{name}: {}, {} of {} points",
        result.verdict.title(),
        score_text(result.score),
        score_text(max_score)
    )];
    let lowered = final_score.filter(|score| *score != result.score);
    lines.extend(lowered.map(|score| format!("It was late, which leaves {} points.", score_text(score))));
    lines.extend(result.message.clone());
    printable(&lines.join("\n"))
}

fn tests(result: &SubmissionResult, groups: &[Group]) -> Vec<Test> {
    let mut cases = &result.cases[..];
    let test = |(score, group): (&GroupScore, &Group)| Test {
        name: printable_line(group_title(&group.name)),
        score: score.score,
        max_score: group.points,
        status: if score.verdict == Verdict::Ac && score.unmet.is_empty() { "passed" } else { "failed" },
        output: printable(&account_of(score, group, cases.split_off(..score.total).unwrap_or_default())),
    };
    result.groups.iter().zip(groups).map(test).collect()
}

fn account_of(score: &GroupScore, group: &Group, cases: &[CaseResult]) -> String {
    let mut lines = vec![format!("Passed {} of {}.", score.passed, counted(score.total, "case"))];
    lines.extend(unmet_in_words(score));
    match cases.iter().find(|case| case.verdict.is_failure()) {
        Some(case) if group.hidden => lines.push(format!("{} on a hidden case.", case.verdict.title())),
        Some(case) => {
            let cause = case.message.as_deref().unwrap_or_default();
            lines.push(format!("{} on {}: {cause}", case.verdict.title(), case.name));
        }
        None => {}
    }
    lines.join("\n")
}
