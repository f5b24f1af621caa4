//! One submission: a line for each group, and the first failure in full.

use super::failure::{Failure, diagnoses};
use super::layout::{bold, dim, laid_out, quoted, verdict_colour, verdict_in_full};
use crate::model::{Align, CaseResult, SubmissionResult, Table, Verdict, format_size, format_time};
use crate::report::view::{View, group_title, score_text, unmet_in_words, why_full_score};
use crate::wording::{counted, printable_line};
use std::time::Duration;

const WARM_TIMES: &str =
    "Quick cases ran warm, so their times leave out the start of the runtime. `--fresh` includes it.";

pub fn submission(view: &View<'_>, result: &SubmissionResult) -> String {
    let style = result.style.map(|style| format!(" {style}")).unwrap_or_default();
    let about = printable_line(&format!("({}{style}, sandbox: {})", result.language, view.report.sandbox));
    let heading = format!("{} {}\n", bold(&printable_line(&result.path)), dim(&about));
    let verdict = verdict_in_full(result.verdict);

    if let (Some(why_it_never_ran), None) = (&result.message, result.first_failure()) {
        return format!("{heading}{verdict}\n{}", quoted(why_it_never_ran));
    }

    let mut text = format!("{heading}{}{verdict}: {}\n", groups(view, result), totals(view, result));
    if result.cases.iter().any(|case| case.warm) {
        text += &format!("{}\n", dim(WARM_TIMES));
    }
    if let Some(reason) = why_full_score(view.report, result) {
        text += &format!("It {}. `points` in judge.yaml would make that count.\n", printable_line(&reason));
    }
    for sentence in result.groups.iter().filter_map(unmet_in_words) {
        text += &format!("{}.\n", printable_line(&sentence));
    }
    if let Some((place, case)) = result.first_failure() {
        text += &first_failure(view, result, place, case);
    }
    text
}

fn first_failure(view: &View<'_>, result: &SubmissionResult, place: usize, case: &CaseResult) -> String {
    let message = case.message.as_deref().unwrap_or_default();
    let (first_line, more_lines) = message.split_once('\n').unwrap_or((message, ""));
    let mut text =
        format!("\n{} {}: {}\n", bold("First failure:"), printable_line(&case.name), printable_line(first_line));
    text += &quoted(more_lines);

    let failure = Failure {
        verdict: case.verdict,
        style: result.style,
        input: view.report.suite.cases[place].input.as_deref(),
        expected: case.expected.as_deref(),
        actual: case.actual.as_deref(),
        output: case.output.as_deref(),
        dialogue: case.dialogue.as_deref(),
    };
    text += &failure.describe(view.problem);

    // A missing `return`, say, is only a warning, and then the likeliest cause of a crash.
    if let (Verdict::Re, Some(warnings)) = (case.verdict, &result.warnings) {
        text += &format!("\n  The compiler warned:\n{}", quoted(warnings));
    }
    text += &diagnoses(&result.diagnosis);

    if case.verdict != Verdict::Je && has_smaller_inputs(view, place) {
        text += &format!("\n{}\n", dim("`judge stress FILE` looks for the smallest input that fails."));
    }
    text
}

fn has_smaller_inputs(view: &View<'_>, place: usize) -> bool {
    match (view.problem, view.input(place)) {
        (Some(problem), Some(input)) => input.size > problem.smallest_size(),
        // Only a long input is not held whole.
        (Some(_), None) => true,
        (None, _) => false,
    }
}

fn groups(view: &View<'_>, result: &SubmissionResult) -> String {
    let mut table = Table::new([Align::Left, Align::Left, Align::Right, Align::Right, Align::Right, Align::Right]);
    let mut start = 0;
    for (group, score) in view.report.suite.groups.iter().zip(&result.groups) {
        let cases = &result.cases[start..start + score.total];
        start += score.total;

        let points = if cases.iter().any(|case| case.verdict == Verdict::Je) {
            "no score".to_owned()
        } else {
            format!("{}/{} points", score_text(score.score), score_text(group.points))
        };
        let most_cpu_ms = cases.iter().map(|case| case.cpu_ms).max().unwrap_or(0);
        let most_memory_kib = cases.iter().map(|case| case.memory_kib).max().unwrap_or(0);
        table.add([
            printable_line(group_title(&group.name)),
            verdict_colour(score.verdict, &score.verdict.to_string()),
            format!("{}/{} passed", score.passed, score.total),
            points,
            dim(&format_time(Duration::from_millis(most_cpu_ms))),
            dim(&format_size(most_memory_kib.saturating_mul(1024))),
        ]);
    }
    laid_out(&table)
}

fn totals(view: &View<'_>, result: &SubmissionResult) -> String {
    let mut text = if result.has_judge_error() {
        "no score".to_owned()
    } else {
        format!("score {}/{}", score_text(result.score), score_text(view.report.max_score))
    };
    text += &format!(", passed {} of {}", result.passed(), counted(result.cases.len(), "case"));

    let partly_right = result.cases.iter().filter(|case| case.is_partly_right()).count();
    if partly_right > 0 {
        text += &format!(", {partly_right} partly right");
    }
    let skipped = result.cases.iter().filter(|case| case.verdict == Verdict::Skip).count();
    if skipped > 0 {
        text += &format!(", skipped {skipped}");
    }
    text
}
