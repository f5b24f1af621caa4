//! Draws a picture with its cursor, and an optimal solution step by step.

use super::layout::{bold, dim};
use crate::model::{Input, Picture, Problem, Step};
use crate::wording::counted;

fn lines(picture: &Picture) -> Vec<String> {
    let cell = |row: usize, (column, symbol): (usize, char)| match symbol {
        _ if picture.cursor == (row, column) => bold(&format!("[{symbol}]")),
        '.' => dim(" . "),
        _ => format!(" {symbol} "),
    };
    picture
        .rows
        .iter()
        .enumerate()
        .map(|(row, symbols)| symbols.chars().enumerate().map(|place| cell(row, place)).collect())
        .collect()
}

pub fn drawn(picture: &Picture) -> String {
    lines(picture).iter().map(|line| format!("    {line}\n")).collect()
}

fn actions(steps: &[Step]) -> String {
    steps.iter().map(|step| &step.action[..]).collect::<Vec<_>>().join(" ")
}

fn stages(steps: &[Step]) -> impl Iterator<Item = (&[Step], &Step)> {
    steps.split_inclusive(|step| step.milestone.is_some()).filter_map(|stage| Some((stage, stage.last()?)))
}

/// A line for each milestone.
pub fn keys(steps: &[Step]) -> String {
    stages(steps)
        .map(|(stage, last)| {
            format!("    {}  {}\n", actions(stage), dim(&format!("({})", last.milestone.as_deref().unwrap_or("end"))))
        })
        .collect()
}

/// The picture at the start, and after each milestone.
pub fn walkthrough(problem: &dyn Problem, input: &Input) -> String {
    let steps = problem.explain(input);
    let mut text = format!("\n{}", problem.picture(input).as_ref().map(drawn).unwrap_or_default());
    let mut spent = 0;
    for (stage, last) in stages(&steps) {
        spent += stage.len();
        let summary = format!(
            "({}: {}, {spent} so far)",
            last.milestone.as_deref().unwrap_or("end"),
            counted(stage.len(), "key")
        );
        text += &format!("\n  {}  {}\n\n{}", actions(stage), dim(&summary), drawn(&last.picture));
    }
    text
}
