//! Many submissions: a ranked table, and the faults that they share.

use super::layout::{bold, dim, laid_out, shortened, verdict_colour};
use crate::model::{Align, RunReport, Student, Table};
use crate::report::common_faults::common_faults;
use crate::report::standing::{Row, Status, ranked, shared_folder};
use crate::report::view::{View, score_text};
use crate::wording::{counted, printable_line};
use std::collections::BTreeMap;

const NOTE_WIDTH: usize = 80;
const FAULTS_SHOWN: usize = 8;

pub fn class(view: &View<'_>) -> String {
    let rows = ranked(view);
    let folder = shared_folder(&rows);
    format!(
        "{}\n{}\n{}\n{}",
        heading(view.report, folder),
        ranking(view, &rows, folder),
        tally(view, &rows),
        faults(&rows)
    )
}

fn heading(report: &RunReport, folder: &str) -> String {
    let cases = counted(report.suite.cases.len(), "case");
    let shard =
        report.shard.as_ref().map(|shard| format!(", shard {}/{}", shard.index, shard.count)).unwrap_or_default();
    let site =
        report.class.as_ref().and_then(|class| class.site).map(|site| format!("from {site}, ")).unwrap_or_default();
    let about = format!("({site}{cases}, {} points, sandbox: {}{shard})", score_text(report.max_score), report.sandbox);
    let about = dim(&printable_line(&about));
    if folder.is_empty() { about } else { format!("{} {about}", bold(&printable_line(folder))) }
}

fn ranking(view: &View<'_>, rows: &[Row<'_>], folder: &str) -> String {
    let name_title = match (&view.report.class, view.by_folder) {
        (Some(_), _) => "student",
        (None, true) => "best file",
        (None, false) => "submission",
    };
    let mut table =
        Table::new([Align::Right, Align::Left, Align::Left, Align::Left, Align::Right, Align::Right, Align::Left])
            .with_header(["#", name_title, "language", "verdict", "score", "passed", "note"]);

    for row in rows {
        let status = match row.status {
            Status::Judged(verdict) => verdict_colour(verdict, &verdict.to_string()),
            other => dim(&other.to_string()),
        };
        let passed = row.scored_result().map(|result| format!("{}/{}", result.passed(), result.cases.len()));
        table.add([
            row.rank.map(|rank| rank.to_string()).unwrap_or_default(),
            printable_line(&name_with_id(row, folder)),
            printable_line(row.language()),
            status,
            score_before_and_after(row),
            passed.unwrap_or_default(),
            shortened(&printable_line(&note_with_lateness(row)), NOTE_WIDTH),
        ]);
    }
    laid_out(&table)
}

/// Two students may share a name.
fn name_with_id(row: &Row<'_>, folder: &str) -> String {
    let name = row.label(folder);
    match row.student.and_then(Student::any_id) {
        Some(id) if id != name => format!("{name} ({id})"),
        _ => name.to_owned(),
    }
}

fn score_before_and_after(row: &Row<'_>) -> String {
    let scores: Vec<String> = row.score_if_on_time().into_iter().chain(row.score()).map(score_text).collect();
    scores.join(" → ")
}

fn note_with_lateness(row: &Row<'_>) -> String {
    match row.student.and_then(|student| student.grade.lateness.as_ref()) {
        Some(lateness) if row.note.is_empty() => lateness.clone(),
        Some(lateness) => format!("{lateness}; {}", row.note),
        None => row.note.clone(),
    }
}

/// "4 submissions, 1 AC, 3 WA".
fn tally(view: &View<'_>, rows: &[Row<'_>]) -> String {
    let mut counts: BTreeMap<Status, usize> = BTreeMap::new();
    for row in rows {
        *counts.entry(row.status).or_default() += 1;
    }

    let mut text = counted(rows.len(), view.row_noun());
    for (status, count) in counts {
        text += &format!(", {count} {status}");
    }
    text
}

fn faults(rows: &[Row<'_>]) -> String {
    let faults = common_faults(rows);
    if faults.is_empty() {
        return String::new();
    }

    let mut table = Table::new([Align::Right, Align::Left, Align::Left]);
    for fault in faults.iter().take(FAULTS_SHOWN) {
        table.add([fault.rows.len().to_string(), printable_line(fault.id), printable_line(fault.description)]);
    }
    format!("\n{}\n{}", bold("Most common faults"), laid_out(&table))
}
