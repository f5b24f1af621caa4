//! Fills the template in `page.html`.

use super::alike::Alike;
use super::details::details_json;
use super::faults::{FaultGroup, fault_groups};
use super::fragment::fragments;
use super::grid::Grid;
use super::hardest::{HardCase, hardest_cases};
use super::not_judged::{UnjudgedFile, unjudged_files};
use crate::model::{format_size, format_time};
use crate::report::listing::LISTING_STYLE;
use crate::report::standing::{Row, ranked, shared_folder};
use crate::report::view::{DIALOGUE_TITLE, View, score_text};
use crate::wording::{counted, printable_line};
use askama::Template;
use std::io::{self, Write};
use std::time::Duration;

pub fn is_ours(start: &str) -> bool {
    start.contains(concat!("<meta name=\"generator\" content=\"", env!("CARGO_PKG_NAME"), "\">"))
}

#[derive(Template)]
#[template(path = "page.html", config = "src/report/html/askama.toml")]
struct Page {
    title: String,
    facts: Vec<String>,
    /// What a row stands for.
    noun: &'static str,
    /// How many submissions an interruption left.
    unfinished: Option<usize>,
    has_hidden_groups: bool,
    has_sources: bool,
    grid: Grid,
    hardest: Vec<HardCase>,
    faults: Vec<FaultGroup>,
    alike: Alike,
    not_judged: Vec<UnjudgedFile>,
    details_json: String,
    fragments: Vec<String>,
}

impl Page {
    const STYLES: [&str; 6] = [
        LISTING_STYLE,
        include_str!("styles/page.css"),
        include_str!("styles/grid.css"),
        include_str!("styles/lists.css"),
        include_str!("styles/panel.css"),
        include_str!("styles/print.css"),
    ];
    /// Each uses only those before it.
    const SCRIPTS: [&str; 6] = [
        include_str!("scripts/elements.js"),
        include_str!("scripts/grid.js"),
        include_str!("scripts/picture.js"),
        include_str!("scripts/panel.js"),
        include_str!("scripts/tabs.js"),
        include_str!("scripts/search.js"),
    ];
    const DIALOGUE_TITLE: &str = DIALOGUE_TITLE;
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    let report = view.report;
    let rows = ranked(view);
    let folder = shared_folder(&rows);
    let alike = Alike::among(&rows);

    let page = Page {
        title: printable_line(if folder.is_empty() { "Results" } else { folder.trim_end_matches('/') }),
        facts: facts(view, &rows),
        noun: view.row_noun(),
        unfinished: if report.partial { Some(report.unfinished.len()) } else { None },
        has_hidden_groups: report.suite.has_hidden_groups(),
        has_sources: rows.iter().filter_map(|row| row.result).any(|result| !result.sources.is_empty()),
        grid: Grid::new(view, &rows, folder),
        hardest: hardest_cases(&report.suite, &rows),
        faults: fault_groups(&rows),
        not_judged: unjudged_files(report, &rows),
        details_json: details_json(view, &rows)?,
        fragments: fragments(view, &rows, folder, &alike)?,
        alike,
    };
    page.write_into(out)
}

fn facts(view: &View<'_>, rows: &[Row<'_>]) -> Vec<String> {
    let report = view.report;
    let accepted = rows.iter().filter(|row| row.is_accepted()).count();
    let time_limit = format_time(Duration::from_millis(report.settings.time_limit_ms));
    let memory_limit = format_size(report.settings.memory_limit_kib.saturating_mul(1024));
    let mut facts = vec![
        format!("{accepted} of {} accepted", counted(rows.len(), view.row_noun())),
        format!("{}, {} points", counted(report.suite.cases.len(), "case"), score_text(report.max_score)),
        format!("{time_limit}, {memory_limit}"),
        format!("sandbox: {}", report.sandbox),
    ];
    if let Some(class) = &report.class {
        facts.extend(class.rules.due.as_ref().map(|due| format!("due {due}")));
        facts.extend(class.rules.late_penalty.as_ref().map(|penalty| format!("late penalty {penalty}")));
    }
    facts.iter().map(|fact| printable_line(fact)).collect()
}
