//! A run's results: in full for one submission, and as a table for more.

use super::layout::{bold, laid_out};
use super::{class, single};
use crate::model::{Align, Class, Table};
use crate::report::view::{View, last_part};
use crate::wording::{counted, printable_line};
use indexmap::IndexMap;

const PASSED_OVER_SHOWN: usize = 8;

pub fn run(view: &View<'_>) -> String {
    let report = view.report;
    let mut text = match &report.submissions[..] {
        [only] if !view.has_students() && !report.partial => single::submission(view, only),
        _ => class::class(view),
    };

    match &report.class {
        Some(class) => text += &not_judged(class),
        None if !report.passed_over.is_empty() => text += &passed_over(&report.passed_over),
        None => {}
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

/// A line for each student and reason, since one repository may hold hundreds of files.
fn not_judged(class: &Class) -> String {
    let of_students = class.students.iter().map(|student| (student.full_name(), &student.not_judged));
    let mut table = Table::new([Align::Left, Align::Left, Align::Left]);
    for (name, files) in of_students.chain([("(nobody's)", &class.not_judged)]) {
        let mut by_reason: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for file in files {
            by_reason.entry(&file.reason).or_default().push(last_part(&file.path));
        }
        for (reason, names) in by_reason {
            let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
            table.add([name, &format!("{}{others}", names[0]), reason].map(printable_line));
        }
    }
    if table.rows.is_empty() { String::new() } else { format!("\n{}\n{}", bold("Not judged"), laid_out(&table)) }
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
