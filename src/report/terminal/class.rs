//! Many submissions: a ranked table, and the faults that they share.

use super::layout::{Align, Table, bold, dim, shortened, verdict_colour};
use crate::report::standing::{common_faults, ranked, shared_folder};
use crate::report::{View, score_text};
use crate::wording::{counted, printable_line};
use std::collections::BTreeMap;

const NOTE_WIDTH: usize = 70;
const FAULTS_SHOWN: usize = 8;

pub fn class(view: &View<'_>) -> String {
    let (report, rows) = (view.report, ranked(view));
    let folder = shared_folder(rows.iter().map(|(_, row)| row.name));
    let mut table =
        Table::new([Align::Right, Align::Left, Align::Left, Align::Left, Align::Right, Align::Right, Align::Left]);
    table.add(
        [
            "#",
            if view.by_folder { "best file" } else { "submission" },
            "language",
            "verdict",
            "score",
            "passed",
            "note",
        ]
        .map(dim),
    );
    let mut tally: BTreeMap<_, usize> = BTreeMap::new();
    for (rank, row) in &rows {
        let path = row.result.map_or(row.name, |result| &result.path);
        *tally.entry((row.result.is_none(), row.result.map(|result| result.verdict), &row.status)).or_default() += 1;
        table.add([
            rank.map(|rank| rank.to_string()).unwrap_or_default(),
            printable_line(path.strip_prefix(folder).unwrap_or(path)),
            printable_line(row.result.map_or("", |result| &result.language)),
            row.result.map_or(dim(&row.status), |result| verdict_colour(result.verdict, &row.status)),
            row.score().map(score_text).unwrap_or_default(),
            row.result
                .filter(|_| rank.is_some())
                .map(|result| format!("{}/{}", result.passed(), result.cases.len()))
                .unwrap_or_default(),
            shortened(&printable_line(&row.note), NOTE_WIDTH),
        ]);
    }
    let shard =
        report.shard.as_ref().map(|shard| format!(", shard {}/{}", shard.index, shard.count)).unwrap_or_default();
    let about = format!(
        "({}, {} points, sandbox: {}{shard})",
        counted(report.suite.cases.len(), "case"),
        score_text(report.max_score),
        report.sandbox
    );
    let tally: String = tally.iter().map(|((.., status), count)| format!(", {count} {status}")).collect();
    let heading = [bold(&printable_line(folder)), dim(&printable_line(&about))];
    let mut text = format!(
        "{}\n{table}\n{}{tally}\n",
        heading[usize::from(folder.is_empty())..].join(" "),
        counted(rows.len(), if view.by_folder { "student" } else { "submission" })
    );
    let mut faults = Table::new([Align::Right, Align::Left, Align::Left]);
    let common = common_faults(rows.iter().map(|(_, row)| row));
    for (fault, count, sentence) in common.iter().take(FAULTS_SHOWN) {
        faults.add([count.to_string(), printable_line(fault), printable_line(sentence)]);
    }
    if !common.is_empty() {
        text += &format!("\n{}\n{faults}", bold("Most common faults"));
    }
    text
}
