//! What `judge stress` found, or exactly what it tried without finding anything.

use super::failure::{Failure, diagnoses};
use super::layout::{bold, dim, verdict_colour, verdict_in_full};
use crate::model::{Counterexample, Coverage, StressReport, Verdict, format_time};
use crate::problem::Problem;
use crate::wording::{counted, printable, printable_line, with_commas};
use std::time::Duration;

pub fn stress(report: &StressReport, problem: &dyn Problem) -> String {
    let about = format!("({} {}, sandbox: {}, seed {})", report.language, report.style, report.sandbox, report.seed);
    let mut text = format!("{} {}\n", bold(&printable_line(&report.path)), dim(&printable_line(&about)));

    let effort =
        format!("{} in {}", counted(report.tried, "case"), format_time(Duration::from_millis(report.elapsed_ms)));
    match &report.counterexample {
        Some(found) => {
            text += &counterexample(found, problem, &effort);
            text += &diagnoses(&report.diagnosis);
        }
        None => {
            text += &format!("{} among {effort}.\n", verdict_colour(Verdict::Ac, "No counterexample"));
            text += &coverage(report);
        }
    }

    if report.partial {
        text += &format!("\n{} interrupted.\n", bold("Partial:"));
    }
    text
}

fn counterexample(found: &Counterexample, problem: &dyn Problem, effort: &str) -> String {
    let mut text = format!("Found after {effort}");
    if found.found_at_size > found.size {
        text += &format!(", shrunk from {}", problem.describe_size(found.found_at_size));
    }

    let message = printable_line(found.message.as_deref().unwrap_or_default());
    text += &format!(".\n{} on {}: {message}\n", verdict_in_full(found.verdict), problem.describe_size(found.size));

    let failure = Failure {
        verdict: found.verdict,
        input: Some(&found.input),
        expected: Some(&found.expected),
        actual: Some(&found.actual),
        output: found.output.as_deref(),
    };
    text + &failure.describe(Some(problem)) + &how_to_repeat(found)
}

fn how_to_repeat(found: &Counterexample) -> String {
    let expected = printable_line(&found.expected);
    match &found.call {
        Some(call) => format!("\n  This call should return {expected}:\n    {}\n", printable_line(call)),
        None => {
            let input = textwrap::indent(&printable(found.input.trim_end()), "    ");
            format!("\n  With this input it should print {expected}:\n{input}\n")
        }
    }
}

fn coverage(report: &StressReport) -> String {
    if report.coverage.is_empty() {
        return "That is a sample, so it does not show that the submission is right.\n".to_owned();
    }

    let share = report.shard.as_ref().map(|shard| format!("shard {shard} of ")).unwrap_or_default();
    let mut text = String::new();
    for Coverage { description, tried, total, .. } in &report.coverage {
        let cases = counted(*total, "case");
        if tried == total {
            text += &format!("  Complete: {share}{description} ({cases})\n");
        } else {
            text += &format!("  Incomplete, {} of {cases}: {share}{description}\n", with_commas(*tried));
        }
    }
    text + "Nothing is known about any other input.\n"
}
