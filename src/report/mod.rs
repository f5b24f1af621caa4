//! Results in, bytes out. Whatever came from a file name or a program is shown as text alone.

pub mod csv;
pub mod html;
pub mod json;
pub mod junit;
pub mod merge;
mod standing;
pub mod terminal;

use crate::model::{Input, Problem, RunReport};

/// A run's results, and how they are wanted.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub report: &'a RunReport,
    pub problem: Option<&'a dyn Problem>,
    /// One row for each student's folder, with its best file.
    pub by_folder: bool,
}

impl View<'_> {
    /// The input of the case at that place in the suite, if the problem is known and some submission failed it.
    fn input(&self, case: usize) -> Option<Input> {
        self.problem?.read(self.report.suite.cases[case].input.as_deref()?).ok()
    }
}

/// With at most two decimals, and rounded down so that only a full score looks like one.
fn score_text(score: f64) -> String {
    ((score * 100.0 + 1e-6).floor() / 100.0).to_string()
}

fn group_title(name: &str) -> &str {
    if name.is_empty() { "cases" } else { name }
}
