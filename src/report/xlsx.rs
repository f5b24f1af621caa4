//! The gradebook as a workbook. Its cells have types, so an id like `0012345` or `3-1` stays as it is.

use super::gradebook::gradebook;
use super::view::{View, score_text};
use crate::model::Cell;
use crate::wording::{beginning, printable_line};
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use std::io::{self, Write};

/// Excel allows 32,767 characters.
const LONGEST_TEXT: usize = 5000;
const WIDEST_COLUMN_IN_PIXELS: u32 = 400;
/// Keeps a cell text when someone edits it, too.
const AS_TEXT: &str = "@";

/// Any ZIP archive starts so.
pub fn may_be_ours(start: &str) -> bool {
    start.starts_with("PK")
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&workbook(view).map_err(io::Error::other)?)
}

fn workbook(view: &View<'_>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet().set_name("Results")?, &gradebook(view))?;
    if let Some(roster) = view.roster {
        fill(workbook.add_worksheet().set_name("Roster")?, roster)?;
    }
    workbook.save_to_buffer()
}

fn fill(sheet: &mut Worksheet, rows: &[Vec<Cell>]) -> Result<(), XlsxError> {
    let plain = Format::new().set_num_format(AS_TEXT);
    let title = plain.clone().set_bold();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..u16::MAX).zip(cells) {
            match cell {
                Cell::Text(text) => {
                    let text = beginning(printable_line(text).as_bytes(), LONGEST_TEXT);
                    sheet.write_string_with_format(row, column, text, if row == 0 { &title } else { &plain })?;
                }
                // As every other report rounds it.
                Cell::Number(Some(number)) => {
                    _ = sheet.write_number(row, column, score_text(*number).parse().unwrap_or(*number))?
                }
                Cell::Number(None) => {}
            }
        }
    }
    sheet.set_freeze_panes(1, 1)?.set_autofit_max_width(WIDEST_COLUMN_IN_PIXELS).autofit();
    Ok(())
}
