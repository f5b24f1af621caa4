//! One submission: a line for each group, and the first failure in full.

use super::failure::{Failure, diagnoses};
use super::layout::{Align, Table, bold, dim, quoted, verdict_colour};
use crate::model::{CaseResult, SubmissionResult, Verdict, format_size, format_time};
use crate::report::{View, group_title, score_text};
use crate::wording::{counted, printable_line};
use std::time::Duration;

pub fn submission(view: &View<'_>, result: &SubmissionResult) -> String {
    let style = result.style.map(|style| format!(" {style}")).unwrap_or_default();
    let about = printable_line(&format!("({}{style}, sandbox: {})", result.language, view.report.sandbox));
    let title = verdict_colour(result.verdict, &format!("{} {}", result.verdict, result.verdict.title()));
    let heading = format!("{} {}\n", bold(&printable_line(&result.path)), dim(&about));
    let Some((place, case)) = result.first_failure() else {
        return match &result.message {
            Some(message) => format!("{heading}{title}\n{}", quoted(message)),
            None => format!("{heading}{}{title}: {}\n", groups(view, result), totals(view, result)),
        };
    };
    let mut text = format!("{heading}{}{title}: {}\n", groups(view, result), totals(view, result));
    let message = case.message.as_deref().unwrap_or_default();
    let (gist, details) = message.split_once('\n').map_or((message, None), |(gist, rest)| (gist, Some(rest)));
    text += &format!("\n{} {}: {}\n", bold("First failure:"), printable_line(&case.name), printable_line(gist));
    text += &details.map(quoted).unwrap_or_default();
    let failure = Failure {
        verdict: case.verdict,
        input: view.report.suite.cases[place].input.as_deref(),
        expected: case.expected.as_deref(),
        actual: case.actual.as_deref(),
        output: case.output.as_deref(),
    };
    text += &failure.describe(view.problem);
    // A missing `return`, say, is only a warning, and then the likeliest cause of a crash.
    if let Some(warnings) = result.warnings.as_deref().filter(|_| case.verdict == Verdict::Re) {
        text += &format!("\n  The compiler warned:\n{}", quoted(warnings));
    }
    text += &diagnoses(&result.diagnosis);
    if view.problem.zip(view.input(place)).is_some_and(|(problem, input)| input.size > *problem.sizes().start())
        && case.verdict != Verdict::Je
    {
        text += &format!("\n{}\n", dim("`judge stress FILE` looks for the smallest input that fails."));
    }
    text
}

fn groups(view: &View<'_>, result: &SubmissionResult) -> String {
    let mut table = Table::new([Align::Left, Align::Left, Align::Right, Align::Right, Align::Right, Align::Right]);
    let mut rest = &result.cases[..];
    for (group, score) in view.report.suite.groups.iter().zip(&result.groups) {
        let cases: &[CaseResult];
        (cases, rest) = rest.split_at(score.total);
        let most = |figure: fn(&CaseResult) -> u64| cases.iter().map(figure).max().unwrap_or(0);
        table.add([
            printable_line(group_title(&group.name)),
            verdict_colour(score.verdict, &score.verdict.to_string()),
            format!("{}/{} passed", score.passed, score.total),
            match cases.iter().any(|case| case.verdict == Verdict::Je) {
                true => "no score".to_owned(),
                false => format!("{}/{} points", score_text(score.score), score_text(group.points)),
            },
            dim(&format_time(Duration::from_millis(most(|case| case.cpu_ms)))),
            dim(&format_size(most(|case| case.memory_kib).saturating_mul(1024))),
        ]);
    }
    table.to_string()
}

fn totals(view: &View<'_>, result: &SubmissionResult) -> String {
    let skipped = result.cases.iter().filter(|case| case.verdict == Verdict::Skip).count();
    let score = match result.has_judge_error() {
        true => "no score".to_owned(),
        false => format!("score {}/{}", score_text(result.score), score_text(view.report.max_score)),
    };
    format!(
        "{score}, passed {} of {}{}",
        result.passed(),
        counted(result.cases.len(), "case"),
        if skipped > 0 { format!(", skipped {skipped}") } else { String::new() },
    )
}
