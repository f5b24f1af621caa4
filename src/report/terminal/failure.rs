//! One failing case in full, and what is thought to cause it.

use super::layout::{bold, dim, paint, quoted, wrapped};
use super::picture::{drawn, steps_in_brief};
use crate::model::{Diagnosis, Style, Verdict};
use crate::problem::{Advice, Problem};
use crate::report::view::{DIALOGUE_TITLE, input_as_seen};
use crate::wording::{printable, printable_line};
use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

const INPUT_LINES: usize = 10;
/// At each end, since a traceback's cause comes last.
const OUTPUT_LINES: usize = 15;

pub struct Failure<'a> {
    pub verdict: Verdict,
    pub style: Option<Style>,
    pub input: Option<&'a str>,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
    pub output: Option<&'a str>,
    pub dialogue: Option<&'a str>,
}

impl Failure<'_> {
    pub fn describe(&self, problem: Option<&dyn Problem>) -> String {
        let known = match (problem, self.input) {
            (Some(problem), Some(text)) => problem.read(text).ok().map(|input| (problem, input)),
            _ => None,
        };

        let mut paragraphs = Vec::new();
        match known.as_ref().and_then(|(problem, input)| problem.picture(input)) {
            Some(picture) => paragraphs.push(drawn(&picture)),
            None => paragraphs.extend(self.input.map(|text| start_of_input(&input_as_seen(problem, self.style, text)))),
        }

        if let (Verdict::Wa, Some(expected), Some(actual)) = (self.verdict, self.expected, self.actual) {
            paragraphs.push(diff(expected, actual));
            if let Some((problem, input)) = &known
                && let Some(Advice { sentence, steps }) = problem.advice(input, expected, actual)
            {
                paragraphs.push(format!("  {}\n{}", printable_line(&sentence), steps_in_brief(&steps)));
            }
        }

        match self.dialogue {
            Some("") => paragraphs.push("  Neither side said anything.\n".to_owned()),
            Some(dialogue) => paragraphs.push(format!("  {DIALOGUE_TITLE}:\n{}", quoted(&ends_of_output(dialogue)))),
            None => {}
        }
        if let Some(output) = self.output {
            paragraphs.push(format!("  It printed:\n{}", quoted(&ends_of_output(output))));
        }
        paragraphs.iter().map(|paragraph| format!("\n{paragraph}")).collect()
    }
}

fn start_of_input(input: &str) -> String {
    let mut lines: Vec<&str> = input.lines().take(INPUT_LINES + 1).collect();
    if let Some(one_too_many) = lines.get_mut(INPUT_LINES) {
        *one_too_many = "…";
    }
    format!("  Input:\n{}", quoted(&lines.join("\n")))
}

fn ends_of_output(output: &str) -> String {
    let lines: Vec<&str> = output.lines().collect();
    if lines.len() <= 2 * OUTPUT_LINES + 1 {
        return output.to_owned();
    }
    [&lines[..OUTPUT_LINES], &["… (cut short) …"], &lines[lines.len() - OUTPUT_LINES..]].concat().join("\n")
}

fn diff(expected: &str, actual: &str) -> String {
    let expected = as_whole_lines(expected);
    let actual = as_whole_lines(actual);

    let mut text = format!("  {}\n", dim("- expected, + actual"));
    for change in TextDiff::from_lines(&expected, &actual).iter_all_changes() {
        let line = format!("{} {}", change.tag(), change.value().trim_end_matches('\n'));
        let line = match change.tag() {
            ChangeTag::Delete => paint(AnsiColor::Green.on_default(), &line),
            ChangeTag::Insert => paint(AnsiColor::Red.on_default(), &line),
            ChangeTag::Equal => line,
        };
        text += &format!("  {line}\n");
    }
    text
}

/// So that a last line with no newline does not count as changed.
fn as_whole_lines(text: &str) -> String {
    printable(text).lines().map(|line| format!("{line}\n")).collect()
}

pub fn diagnoses(findings: &[Diagnosis]) -> String {
    let mut text = String::new();
    for Diagnosis { fault, message, .. } in findings {
        text += &format!("\n{} {}\n{}", bold("Diagnosis:"), printable_line(fault), wrapped(message));
    }
    text
}
