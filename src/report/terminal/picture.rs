//! Draws a problem's picture, and the steps of a solution.

use super::layout::{bold, dim};
use crate::problem::{Picture, Step, Tile, Walkthrough};
use crate::wording::counted;

pub fn drawn(picture: &Picture) -> String {
    let mut text = String::new();
    for row in &picture.rows {
        text += &format!("    {}\n", row.iter().map(drawn_tile).collect::<String>());
    }
    text
}

fn drawn_tile(tile: &Tile) -> String {
    match tile.symbol {
        symbol if tile.is_framed => bold(&format!("[{}]", symbol.unwrap_or('.'))),
        Some(symbol) => format!(" {symbol} "),
        None => dim(" . "),
    }
}

/// The steps up to one milestone.
struct Stretch<'a> {
    steps: &'a [Step],
    last: &'a Step,
}

impl Stretch<'_> {
    fn actions(&self) -> String {
        self.steps.iter().map(|step| step.action.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn milestone(&self) -> &str {
        self.last.milestone.as_deref().unwrap_or("end")
    }
}

fn stretches(steps: &[Step]) -> impl Iterator<Item = Stretch<'_>> {
    let parts = steps.split_inclusive(|step| step.milestone.is_some());
    parts.filter_map(|steps| Some(Stretch { steps, last: steps.last()? }))
}

/// A line for each milestone.
pub fn steps_in_brief(steps: &[Step]) -> String {
    let mut text = String::new();
    for stretch in stretches(steps) {
        text += &format!("    {}  {}\n", stretch.actions(), dim(&format!("({})", stretch.milestone())));
    }
    text
}

/// The picture at the start, and after each milestone.
pub fn walkthrough(start: Option<&Picture>, walkthrough: &Walkthrough) -> String {
    let mut text = format!("\n{}", start.map(drawn).unwrap_or_default());
    let mut so_far = 0;
    for stretch in stretches(&walkthrough.steps) {
        so_far += stretch.steps.len();
        let taken = counted(stretch.steps.len(), &walkthrough.step_noun);
        let summary = dim(&format!("({}: {taken}, {so_far} so far)", stretch.milestone()));
        text += &format!("\n  {}  {summary}\n\n{}", stretch.actions(), drawn(&stretch.last.picture));
    }
    text
}
