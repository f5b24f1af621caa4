//! What `judge stress` found, or exactly what it tried without finding anything.

use super::failure::{Failure, diagnoses};
use super::layout::{bold, dim, verdict_colour};
use crate::model::{Counterexample, Problem, StressReport, Verdict, format_time};
use crate::wording::{counted, printable_line, with_commas};
use std::time::Duration;

pub fn hunt(report: &StressReport, problem: &dyn Problem) -> String {
    let about = format!("({} {}, sandbox: {}, seed {})", report.language, report.style, report.sandbox, report.seed);
    let effort =
        format!("{} in {}", counted(report.tried, "case"), format_time(Duration::from_millis(report.elapsed_ms)));
    let mut text = format!("{} {}\n", bold(&printable_line(&report.path)), dim(&printable_line(&about)));
    match &report.counterexample {
        Some(found) => text += &(counterexample(found, problem, &effort) + &diagnoses(&report.diagnosis)),
        None => {
            text +=
                &format!("{} among {effort}.\n{}", verdict_colour(Verdict::Ac, "No counterexample"), coverage(report))
        }
    }
    if report.partial {
        text += &format!("\n{} interrupted.\n", bold("Partial:"));
    }
    text
}

fn counterexample(found: &Counterexample, problem: &dyn Problem, effort: &str) -> String {
    let title = verdict_colour(found.verdict, &format!("{} {}", found.verdict, found.verdict.title()));
    let shrunk = if found.found_at_size > found.size {
        format!(", shrunk from {}", problem.describe_size(found.found_at_size))
    } else {
        String::new()
    };
    let message = printable_line(found.message.as_deref().unwrap_or_default());
    let failure = Failure {
        verdict: found.verdict,
        input: Some(&found.input),
        expected: Some(&found.expected),
        actual: Some(&found.actual),
        output: found.output.as_deref(),
    };
    let again = match (&found.call, problem.read(&found.input)) {
        (Some(call), _) => format!("\n  This call should return {}:\n    {}\n", found.expected, printable_line(call)),
        (None, Ok(input)) => format!(
            "\n  With this input it should print {}:\n    {}\n",
            found.expected,
            input.text.trim_end().replace('\n', "\n    ")
        ),
        (None, Err(_)) => String::new(),
    };
    format!(
        "Found after {effort}{shrunk}.\n{title} on {}: {message}\n{}{again}",
        problem.describe_size(found.size),
        failure.describe(Some(problem))
    )
}

fn coverage(report: &StressReport) -> String {
    let share = report.shard.as_ref().map(|shard| format!("shard {shard} of ")).unwrap_or_default();
    let line = |size: &crate::model::Coverage| match size.tried == size.total {
        true => format!("  Complete: {share}{} ({})\n", size.description, counted(size.total, "case")),
        false => format!(
            "  Incomplete, {} of {}: {share}{}\n",
            with_commas(size.tried),
            counted(size.total, "case"),
            size.description
        ),
    };
    match report.coverage.is_empty() {
        true => "That is a sample, so it does not show that the submission is right.\n".to_owned(),
        false => report.coverage.iter().map(line).collect::<String>() + "Nothing is known about any other input.\n",
    }
}
