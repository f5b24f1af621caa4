//! A gradebook that Excel opens as it is.

use super::standing::rows;
use super::{View, group_title, score_text};
use crate::wording::printable_line;
use std::io::{self, Write};

/// Without it Excel takes the file for the local code page, and Hangul is lost.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const COLUMNS: [&str; 9] = ["student", "path", "language", "verdict", "score", "max_score", "passed", "cases", "note"];

pub fn is_ours(start: &str) -> bool {
    start.strip_prefix(BYTE_ORDER_MARK).is_some_and(|rest| rest.starts_with(&COLUMNS.join(",")))
}

/// Text that no spreadsheet takes for a formula, even one that splits the line at semicolons.
fn cell(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part
            .trim_start_matches(|first: char| first.is_whitespace() || first == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable_line(text).split_inclusive(';').map(guard).collect()
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    let suite = &view.report.suite;
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut sheet = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    let mut write_row = |cells: Vec<String>| {
        sheet.write_record(cells).and_then(|()| Ok(sheet.flush()?)).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    };
    let groups = suite.groups.iter().map(|group| cell(&format!("score: {}", group_title(&group.name))));
    write_row(COLUMNS.map(str::to_owned).into_iter().chain(groups).collect())?;
    for row in rows(view) {
        let scored = row.result.filter(|_| row.score().is_some());
        let mut cells = vec![
            cell(row.folder.rsplit('/').next().unwrap_or_default()),
            cell(row.result.map_or(row.name, |result| &result.path)),
            cell(row.result.map_or("", |result| &result.language)),
            row.status.clone(),
            row.score().map(score_text).unwrap_or_default(),
            score_text(view.report.max_score),
            scored.map(|result| result.passed().to_string()).unwrap_or_default(),
            suite.cases.len().to_string(),
            cell(&row.note),
        ];
        cells.extend(
            (0..suite.groups.len())
                .map(|group| scored.map(|result| score_text(result.groups[group].score)).unwrap_or_default()),
        );
        write_row(cells)?;
    }
    Ok(())
}
