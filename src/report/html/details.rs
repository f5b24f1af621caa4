//! The JSON from which the page's script shows a cell in detail.

use super::cause::cause_of_crash;
use super::hardest::is_hidden;
use crate::model::CaseResult;
use crate::problem::{Picture, Tile, Walkthrough};
use crate::report::json;
use crate::report::listing::sentence_html;
use crate::report::standing::Row;
use crate::report::view::View;
use crate::wording::{printable, printable_line};
use indexmap::IndexSet;
use serde::Serialize;
use serde_json::{Value, json};
use std::io;

#[derive(Serialize)]
struct CaseDetails {
    name: String,
    is_hidden: bool,
    input: Option<String>,
    /// For copying, where `input` spells out a control character.
    exact_input: Option<String>,
    is_cut: bool,
    picture: Option<Value>,
    walkthrough: Option<Value>,
}

/// Each submission becomes text at once, since a tree of a whole class would take far more memory.
pub fn details_json(view: &View<'_>, rows: &[Row<'_>]) -> io::Result<String> {
    let cases: Vec<CaseDetails> = (0..view.report.suite.cases.len()).map(|place| case_details(view, place)).collect();
    let mut results = Vec::new();
    for row in rows {
        results.push(json::for_page(&row_details(row))?);
    }
    Ok(format!("{{\"cases\":{},\"results\":[{}]}}", json::for_page(&cases)?, results.join(",")))
}

fn case_details(view: &View<'_>, place: usize) -> CaseDetails {
    let case = &view.report.suite.cases[place];
    let (picture, walkthrough) = match (view.problem, view.input(place)) {
        (Some(problem), Some(input)) => (problem.picture(&input), problem.walkthrough(&input)),
        _ => (None, None),
    };
    CaseDetails {
        name: printable_line(&case.name),
        is_hidden: is_hidden(&view.report.suite, &case.name),
        input: case.input.as_deref().map(printable),
        exact_input: case.input.clone().filter(|input| printable(input) != *input),
        is_cut: case.input.as_ref().is_some_and(|input| input.lines().any(|line| line.ends_with('…'))),
        picture: picture.as_ref().map(picture_details),
        walkthrough: walkthrough.as_ref().map(walkthrough_details),
    }
}

fn walkthrough_details(walkthrough: &Walkthrough) -> Value {
    let steps = walkthrough.steps.iter().map(|step| json!([step.action, picture_details(&step.picture)]));
    json!({ "noun": walkthrough.step_noun, "steps": steps.collect::<Vec<_>>() })
}

/// A short list, since every step of every case has one. Each row is a string, with a space for an empty tile.
fn picture_details(picture: &Picture) -> Value {
    let rows = picture.rows.iter().map(|row| row.iter().map(|tile| tile.symbol.unwrap_or(' ')).collect());
    let framed = places_of(picture, |tile| tile.is_framed);
    let highlighted = places_of(picture, |tile| tile.is_highlighted);
    json!([rows.collect::<Vec<String>>(), framed, highlighted, picture.description])
}

/// Counted row by row.
fn places_of(picture: &Picture, is_wanted: fn(&Tile) -> bool) -> Vec<usize> {
    let tiles = picture.rows.iter().flatten().enumerate();
    tiles.filter(|(_, tile)| is_wanted(tile)).map(|(place, _)| place).collect()
}

/// A submission often prints the same traceback on every case, so its texts are listed once, and cases give their places.
fn row_details(row: &Row<'_>) -> Value {
    let mut texts = IndexSet::new();
    let mut cases = Vec::new();
    for case in row.result.iter().flat_map(|result| &result.cases) {
        // A list and not an object, since there may be 100,000 of them.
        let mut details = vec![json!(case.cpu_ms), json!(case.memory_kib), json!(case.warm.then_some(1))];
        if case.verdict.is_failure() {
            details.extend(texts_of(case).into_iter().map(|text| json!(text.map(|text| texts.insert_full(text).0))));
        }
        while details.last() == Some(&Value::Null) {
            details.pop();
        }
        cases.push(details);
    }
    json!({ "cases": cases, "texts": texts })
}

/// In the order that `panel.js` reads them. The first is HTML, and the rest are plain.
fn texts_of(case: &CaseResult) -> Vec<Option<String>> {
    let plain = [&case.expected, &case.actual, &case.output, &case.dialogue].map(Option::as_deref);
    let mut texts = vec![case.message.as_deref().map(sentence_html)];
    texts.extend(plain.into_iter().chain([cause_of_crash(case)]).map(|text| text.map(printable)));
    texts
}
