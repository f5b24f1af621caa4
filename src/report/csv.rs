//! A gradebook that Excel opens as it is.

use super::gradebook::{COLUMNS, gradebook};
use super::view::{View, score_text};
use crate::model::Cell;
use crate::wording::printable_line;
use std::io::{self, Write};

/// Without it Excel takes the file for the local code page, and Hangul is lost.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn is_ours(start: &str) -> bool {
    start.strip_prefix(BYTE_ORDER_MARK).is_some_and(|rest| rest.starts_with(&COLUMNS.join(",")))
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    // Made in memory, since the library would hide the kind of a failed write from our caller.
    let mut sheet = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in gradebook(view) {
        sheet.write_record(row.iter().map(cell_text))?;
    }
    out.write_all(&sheet.into_inner().map_err(io::Error::other)?)
}

fn cell_text(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => text_cell(text),
        Cell::Number(number) => number.map(score_text).unwrap_or_default(),
    }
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
