//! The gradebook's cells, which the CSV file and the workbook share.

use super::standing::{Row, rows};
use super::view::{View, group_title, last_part};
use crate::model::{Cell, RunReport};

pub const COLUMNS: [&str; 9] =
    ["student", "path", "language", "verdict", "score", "max_score", "passed", "cases", "note"];
/// Last, so that the others have the same places in every gradebook.
const COLUMNS_OF_A_CLASS: [&str; 3] = ["id", "score_before_penalty", "late"];

/// The header comes first.
pub fn gradebook(view: &View<'_>) -> Vec<Vec<Cell>> {
    let mut sheet = vec![header(view.report)];
    sheet.extend(rows(view).iter().map(|row| cells(row, view.report)));
    sheet
}

fn text(text: &str) -> Cell {
    Cell::Text(text.to_owned())
}

fn header(report: &RunReport) -> Vec<Cell> {
    let mut titles = COLUMNS.map(text).to_vec();
    titles.extend(report.suite.groups.iter().map(|group| Cell::Text(format!("score: {}", group_title(&group.name)))));
    if report.class.is_some() {
        titles.extend(COLUMNS_OF_A_CLASS.map(text));
    }
    titles
}

fn cells(row: &Row<'_>, report: &RunReport) -> Vec<Cell> {
    let scored = row.scored_result();
    let (name, path) = match row.student {
        Some(student) => (student.full_name(), student.grade.path.as_deref().unwrap_or(row.folder)),
        None => (last_part(row.folder), row.path()),
    };
    let mut cells = vec![
        text(name),
        text(path),
        text(row.language()),
        Cell::Text(row.status.to_string()),
        Cell::Number(row.score()),
        Cell::Number(Some(report.max_score)),
        Cell::Number(scored.map(|result| result.passed() as f64)),
        Cell::Number(Some(report.suite.cases.len() as f64)),
        text(&row.note),
    ];
    for group in 0..report.suite.groups.len() {
        cells.push(Cell::Number(scored.map(|result| result.groups[group].score)));
    }
    if let Some(student) = row.student {
        cells.push(text(student.any_id().unwrap_or_default()));
        cells.push(Cell::Number(student.grade.score_before_penalty));
        cells.push(text(student.grade.lateness.as_deref().unwrap_or_default()));
    }
    cells
}
