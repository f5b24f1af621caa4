//! One failing case in full, and what is thought to cause it.

use super::layout::{bold, dim, paint, quoted, wrapped};
use super::picture::{drawn, keys};
use crate::model::{Diagnosis, Problem, Verdict};
use crate::wording::{printable, printable_line};
use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

const INPUT_LINES: usize = 10;

pub struct Failure<'a> {
    pub verdict: Verdict,
    pub input: Option<&'a str>,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
    pub output: Option<&'a str>,
}

fn diff(expected: &str, actual: &str) -> String {
    let [expected, actual] =
        [expected, actual].map(|text| printable(text).lines().map(|line| format!("{line}\n")).collect::<String>());
    let line = |change: similar::Change<&str>| {
        let text = format!("{} {}", change.tag(), change.value().trim_end_matches('\n'));
        match change.tag() {
            ChangeTag::Delete => format!("  {}\n", paint(AnsiColor::Green.on_default(), &text)),
            ChangeTag::Insert => format!("  {}\n", paint(AnsiColor::Red.on_default(), &text)),
            ChangeTag::Equal => format!("  {text}\n"),
        }
    };
    format!(
        "  {}\n{}",
        dim("- expected, + actual"),
        TextDiff::from_lines(&expected, &actual).iter_all_changes().map(line).collect::<String>()
    )
}

impl Failure<'_> {
    pub fn describe(&self, problem: Option<&dyn Problem>) -> String {
        let known = problem.and_then(|problem| Some((problem, problem.read(self.input?).ok()?)));
        let mut parts = Vec::new();
        match (known.as_ref().and_then(|(problem, input)| problem.picture(input)), self.input) {
            (Some(picture), _) => parts.push(drawn(&picture)),
            (None, Some(input)) => {
                let mut lines: Vec<&str> = input.lines().take(INPUT_LINES).collect();
                lines.extend(input.lines().nth(INPUT_LINES).map(|_| "…"));
                parts.push(format!("  Input:\n{}", quoted(&lines.join("\n"))));
            }
            (None, None) => {}
        }
        if let (Verdict::Wa, Some(expected), Some(actual)) = (self.verdict, self.expected, self.actual) {
            parts.push(diff(expected, actual));
            let number = |text: &str| text.trim().parse::<i64>().ok();
            let steps = known
                .as_ref()
                .map(|(problem, input)| (problem.explain(input), &input.line))
                .filter(|(steps, _)| !steps.is_empty());
            parts.extend(steps.map(|(steps, line)| match number(actual) > number(expected) {
                true => format!("  These {} keys are enough:\n{}", steps.len(), keys(&steps)),
                false => format!("  To see an optimal play: judge solve --explain '{line}'\n"),
            }));
        }
        parts.extend(self.output.map(|output| format!("  It printed:\n{}", quoted(output))));
        parts.iter().map(|part| format!("\n{part}")).collect()
    }
}

pub fn diagnoses(findings: &[Diagnosis]) -> String {
    findings
        .iter()
        .map(|finding| {
            format!("\n{} {}\n{}", bold("Diagnosis:"), printable_line(&finding.fault), wrapped(&finding.message))
        })
        .collect()
}
