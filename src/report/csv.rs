//! A gradebook that Excel opens as it is.

use super::standing::{Row, rows};
use super::view::{View, group_title, score_text};
use crate::model::RunReport;
use crate::wording::printable_line;
use std::io::{self, Write};

/// Without it Excel takes the file for the local code page, and Hangul is lost.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const COLUMNS: [&str; 9] = ["student", "path", "language", "verdict", "score", "max_score", "passed", "cases", "note"];
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn is_ours(start: &str) -> bool {
    start.strip_prefix(BYTE_ORDER_MARK).is_some_and(|rest| rest.starts_with(&COLUMNS.join(",")))
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    // Made in memory, since the library would hide the kind of a failed write from our caller.
    let mut sheet = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    sheet.write_record(header(view.report))?;
    for row in rows(view) {
        sheet.write_record(cells(&row, view.report))?;
    }
    out.write_all(&sheet.into_inner().map_err(io::Error::other)?)
}

fn header(report: &RunReport) -> Vec<String> {
    let mut titles = COLUMNS.map(str::to_owned).to_vec();
    titles.extend(report.suite.groups.iter().map(|group| text_cell(&format!("score: {}", group_title(&group.name)))));
    titles
}

fn cells(row: &Row<'_>, report: &RunReport) -> Vec<String> {
    let scored = row.scored_result();
    let mut cells = vec![
        text_cell(row.folder.rsplit('/').next().unwrap_or_default()),
        text_cell(row.path()),
        text_cell(row.language()),
        row.status.to_string(),
        row.score().map(score_text).unwrap_or_default(),
        score_text(report.max_score),
        scored.map(|result| result.passed().to_string()).unwrap_or_default(),
        report.suite.cases.len().to_string(),
        text_cell(&row.note),
    ];
    for group in 0..report.suite.groups.len() {
        cells.push(scored.map(|result| score_text(result.groups[group].score)).unwrap_or_default());
    }
    cells
}

/// Text that no spreadsheet takes for a formula, even one that splits the line at semicolons.
fn text_cell(text: &str) -> String {
    let mut cell = String::new();
    for part in printable_line(text).split_inclusive(';') {
        if part.trim_start_matches(|first: char| first.is_whitespace() || first == '"').starts_with(FORMULA_STARTS) {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}
