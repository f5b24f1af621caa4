//! Reports for a terminal. They hold colour codes, which are stripped when printed elsewhere.

mod class;
mod failure;
mod hunt;
mod layout;
mod picture;
mod single;

pub use hunt::hunt;
pub use layout::{Align, Table, bold, dim, verdict_colour};
pub use picture::walkthrough;

use super::View;
use crate::wording::{counted, printable_line};
use std::fmt::Write;

const PASSED_OVER_SHOWN: usize = 8;

/// In full for one submission, and as a table for more.
pub fn run(view: &View<'_>) -> String {
    let report = view.report;
    let mut text = match &report.submissions[..] {
        [only] if !view.by_folder && !report.partial => single::submission(view, only),
        _ => class::class(view),
    };
    if !report.passed_over.is_empty() {
        let mut names: Vec<String> =
            report.passed_over.iter().take(PASSED_OVER_SHOWN).map(|path| printable_line(path)).collect();
        names.extend(report.passed_over.get(PASSED_OVER_SHOWN).map(|_| "… (--json lists them all)".to_owned()));
        let _ =
            write!(text, "\nPassed over {}:\n  {}\n", counted(report.passed_over.len(), "file"), names.join("\n  "));
    }
    if report.partial {
        let left = counted(report.unfinished.len(), "submission");
        let _ = writeln!(
            text,
            "\n{} interrupted with {left} unfinished. `--resume` goes on from a JSON report.",
            bold("Partial:")
        );
    }
    text
}
