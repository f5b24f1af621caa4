//! A run's results: in full for one submission, and as a table for more.

use super::layout::bold;
use super::{class, single};
use crate::report::view::View;
use crate::wording::{counted, printable_line};

const PASSED_OVER_SHOWN: usize = 8;

pub fn run(view: &View<'_>) -> String {
    let report = view.report;
    let mut text = match &report.submissions[..] {
        [only] if !view.by_folder && !report.partial => single::submission(view, only),
        _ => class::class(view),
    };

    if !report.passed_over.is_empty() {
        text += &passed_over(&report.passed_over);
    }
    if report.partial {
        let left = counted(report.unfinished.len(), "submission");
        text += &format!(
            "\n{} interrupted with {left} unfinished. `--resume` goes on from a JSON report.\n",
            bold("Partial:")
        );
    }
    text
}

fn passed_over(paths: &[String]) -> String {
    let mut text = format!("\nPassed over {}:\n", counted(paths.len(), "file"));
    for path in paths.iter().take(PASSED_OVER_SHOWN) {
        text += &format!("  {}\n", printable_line(path));
    }
    if paths.len() > PASSED_OVER_SHOWN {
        text += "  … (--json lists them all)\n";
    }
    text
}
