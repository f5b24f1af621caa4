//! One part of `judge check`.

use super::layout::{dim, laid_out, verdict_colour};
use crate::model::{Check, Detail, Verdict};
use crate::wording::printable_line;

const FAILURES_SHOWN: usize = 10;
/// Under the check's name.
const INDENT: &str = "       ";

pub fn check(check: &Check) -> String {
    let mut lines: Vec<String> = check.failures.iter().take(FAILURES_SHOWN).map(|line| printable_line(line)).collect();
    lines.extend(check.warnings.iter().take(FAILURES_SHOWN).map(|line| printable_line(line)));
    if check.failures.len().max(check.warnings.len()) > FAILURES_SHOWN {
        lines.push(dim("… and more; --json lists them"));
    }
    lines.extend(check.skipped.iter().map(|reason| format!("skipped {}", printable_line(reason))));
    for detail in &check.details {
        match detail {
            Detail::Line(line) => lines.push(printable_line(line)),
            Detail::Table(table) => {
                let mut table = table.clone();
                table.rows.iter_mut().flatten().for_each(|cell| *cell = printable_line(cell));
                lines.extend(laid_out(&table).lines().map(str::to_owned));
            }
        }
    }

    let state = match (check.passed, check.warnings.is_empty()) {
        (true, true) => verdict_colour(Verdict::Ac, "ok    "),
        (true, false) => verdict_colour(Verdict::Tle, "weak  "),
        (false, _) => verdict_colour(Verdict::Wa, "FAILED"),
    };
    let mut text = format!("{state} {:<13} {}\n", check.name, printable_line(&check.summary));
    for line in lines {
        text += &format!("{INDENT}{line}\n");
    }
    text
}
