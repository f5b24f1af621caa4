//! What `judge stress` found in a folder.

use super::layout::{bold, dim, verdict_colour};
use super::stress::stress;
use crate::model::{ClassStressReport, Input, SharedCase, Verdict};
use crate::problem::Problem;
use crate::wording::{beginning, counted, printable_line};

const LONGEST_INPUT_SHOWN: usize = 100;

pub fn stress_class(report: &ClassStressReport, problem: &dyn Problem) -> String {
    let broken: Vec<_> = report.hunts.iter().filter(|hunt| hunt.counterexample.is_some()).collect();
    let mut text: String = broken.iter().map(|hunt| stress(hunt, problem) + "\n").collect();

    let submissions = counted(report.submissions, "submission");
    text += &format!("The suite accepts {} of {submissions} in {}.\n", report.accepted, printable_line(&report.folder));
    let unbroken = report.hunts.iter().filter(|hunt| hunt.counterexample.is_none());
    if let Some(fewest_tried) = unbroken.clone().map(|hunt| hunt.tried).min() {
        let found = verdict_colour(Verdict::Ac, "No counterexample");
        text += &format!(
            "{found} for {} of the {}, each tried on at least {}.\n",
            unbroken.count(),
            report.accepted,
            counted(fewest_tried, "case")
        );
    }
    if !broken.is_empty() {
        let found = verdict_colour(Verdict::Wa, &format!("{} of the {}", broken.len(), report.accepted));
        let verb = if broken.len() == 1 { "is" } else { "are" };
        text += &format!("{found} {verb} wrong, and {} would show it:\n", counted(report.cases.len(), "more case"));
        text.extend(report.cases.iter().map(|case| shared_case(case, problem)));
    }
    text.extend(
        report
            .errors
            .iter()
            .map(|error| format!("Not finished: {}\n", printable_line(error.lines().next().unwrap_or_default()))),
    );
    if report.partial {
        text += &format!("\n{} interrupted after {} of {}.\n", bold("Partial:"), report.hunts.len(), report.accepted);
    }
    text
}

fn shared_case(case: &SharedCase, problem: &dyn Problem) -> String {
    let line = problem.one_line(&Input::new(case.input.as_str(), case.size));
    let line =
        line.unwrap_or_else(|| beginning(case.input.trim_end().as_bytes(), LONGEST_INPUT_SHOWN).replace('\n', " ⏎ "));
    format!("  {}\n    {}\n", printable_line(&line), dim(&printable_line(&format!("fails {}", case.fails.join(", ")))))
}
