//! What every report of a run is made from.

pub use crate::model::score_text;
use crate::model::{Cell, GroupScore, Input, RunReport, Style, SubmissionResult};
use crate::problem::Problem;

pub const DIALOGUE_TITLE: &str = "The dialogue (> from the program, < to it)";

/// A run's results, and how they are wanted.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub report: &'a RunReport,
    /// It draws the inputs and explains the answers, where it is known.
    pub problem: Option<&'a dyn Problem>,
    /// One row for each student's folder, with its best file.
    pub by_folder: bool,
    /// The roster with the scores in it, from its header down.
    pub roster: Option<&'a [Vec<Cell>]>,
}

impl View<'_> {
    /// The input of the case at that place in the suite, if the report holds all of it.
    pub(super) fn input(&self, place: usize) -> Option<Input> {
        self.problem?.read(self.report.suite.cases[place].input.as_deref()?).ok()
    }

    /// What one row of the results stands for.
    pub(super) fn row_noun(&self) -> &'static str {
        if self.has_students() { "student" } else { "submission" }
    }

    pub fn has_students(&self) -> bool {
        self.by_folder || self.report.class.is_some()
    }
}

/// Explains a failure that comes with a full score, which otherwise looks like the judge's mistake.
pub fn why_full_score(report: &RunReport, result: &SubmissionResult) -> Option<String> {
    if report.max_score == 0.0 || result.score < report.max_score || result.has_judge_error() {
        return None;
    }
    let failed = result.groups.iter().filter(|group| group.verdict.is_failure());
    // A group that takes its best case may fail others.
    if failed.clone().any(|group| group.score > 0.0) {
        return None;
    }
    let names: Vec<String> = failed.map(|group| format!("`{}`", group_title(&group.name))).collect();
    match &names[..] {
        [] => None,
        [name] => Some(format!("fails only in {name}, which has no points")),
        _ => Some(format!("fails only in {}, which have no points", names.join(" and "))),
    }
}

/// Explains a group that passes cases and earns nothing.
pub fn unmet_in_words(group: &GroupScore) -> Option<String> {
    let required: Vec<String> = group.unmet.iter().map(|name| format!("`{name}`")).collect();
    (!required.is_empty() && group.passed > 0)
        .then(|| format!("`{}` earns nothing, since it requires {}", group.name, required.join(" and ")))
}

pub fn group_title(name: &str) -> &str {
    if name.is_empty() { "cases" } else { name }
}

/// Arguments get their names, and a program its own layout if `text` is the whole input.
pub fn input_as_seen(problem: Option<&dyn Problem>, style: Option<Style>, text: &str) -> String {
    let Some(problem) = problem else { return text.to_owned() };
    let Some((translation, signature)) = problem.translation().zip(problem.signature()) else { return text.to_owned() };
    if style == Some(Style::Program)
        && let Ok(whole) = problem.read(text)
        && let Ok(input) = translation.program_input(&whole)
    {
        return input.text.to_string();
    }
    let arguments = signature.parameters.iter().zip(text.lines());
    arguments.map(|(parameter, value)| format!("{} = {value}\n", parameter.name)).collect()
}

/// Of a path or a case's name.
pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}
