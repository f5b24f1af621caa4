//! One page that needs no other file: a grid of submissions by cases, and each failure in detail.

use super::standing::{Row, common_faults, ranked, shared_folder};
use super::{View, group_title, json, score_text};
use crate::model::{CaseResult, Picture, SubmissionResult, Verdict, format_size, format_time};
use crate::wording::{counted, printable, printable_line};
use askama::Template;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::time::Duration;

pub fn is_ours(start: &str) -> bool {
    start.contains("<meta name=\"generator\" content=\"card-judge\">")
}

#[derive(Template)]
#[template(path = "page.html", config = "src/report/html/askama.toml")]
struct Page {
    title: String,
    facts: Vec<String>,
    unfinished: Option<usize>,
    name_title: &'static str,
    /// Each group's name, and its number of cases.
    groups: Vec<(String, usize)>,
    cases: Vec<String>,
    lines: Vec<Line>,
    faults: Vec<(String, usize, String)>,
    passed_over: Vec<String>,
    data: String,
}

struct Line {
    rank: String,
    name: String,
    language: String,
    status: String,
    score: String,
    note: String,
    verdicts: Vec<Verdict>,
}

impl Page {
    const STYLE: &str = include_str!("page.css");
    const SCRIPT: &str = include_str!("page.js");
    const LEGEND: [Verdict; 8] =
        [Verdict::Ac, Verdict::Wa, Verdict::Tle, Verdict::Mle, Verdict::Ole, Verdict::Re, Verdict::Je, Verdict::Skip];

    /// The end of a case's name, which is all that its column has room for.
    fn number(name: &str) -> &str {
        let own = name.rsplit('/').next().unwrap_or_default();
        &own[own.char_indices().nth_back(1).map_or(0, |(at, _)| at)..]
    }

    /// Tells the verdicts apart without colour.
    fn mark(verdict: &Verdict) -> char {
        match verdict {
            Verdict::Ac => '·',
            Verdict::Skip => '–',
            other => other.to_string().chars().next().unwrap_or('?'),
        }
    }
}

fn line(rank: Option<usize>, row: &Row<'_>, folder: &str, cases: usize) -> Line {
    let path = row.result.map_or(row.name, |result| &result.path);
    Line {
        rank: rank.map(|rank| rank.to_string()).unwrap_or_default(),
        name: printable_line(path.strip_prefix(folder).unwrap_or(path)),
        language: printable_line(row.result.map_or("", |result| &result.language)),
        status: row.status.clone(),
        score: row.score().map(score_text).unwrap_or_default(),
        note: printable_line(&row.note),
        verdicts: row
            .result
            .map_or(vec![Verdict::Skip; cases], |result| result.cases.iter().map(|case| case.verdict).collect()),
    }
}

fn picture(picture: &Picture) -> Value {
    json!({ "rows": picture.rows, "cursor": picture.cursor, "selected": picture.selected })
}

fn case_data(view: &View<'_>, place: usize) -> Value {
    let case = &view.report.suite.cases[place];
    let known = view.problem.zip(view.input(place));
    let steps = known.iter().flat_map(|(problem, input)| problem.explain(input));
    json!({
        "name": printable_line(&case.name),
        "input": case.input.as_deref().map(printable),
        "picture": known.as_ref().and_then(|(problem, input)| problem.picture(input)).as_ref().map(picture),
        "steps": steps.map(|step| json!({ "action": step.action, "picture": picture(&step.picture) })).collect::<Vec<_>>(),
    })
}

/// The script reads a case as a list, since there may be 100,000 of them.
fn submission_data(result: &SubmissionResult) -> Value {
    let case = |case: &CaseResult| {
        let texts =
            [&case.message, &case.expected, &case.actual, &case.output].map(|text| text.as_deref().map(printable));
        if case.verdict.is_failure() {
            json!([case.cpu_ms, case.memory_kib, texts])
        } else {
            json!([case.cpu_ms, case.memory_kib])
        }
    };
    json!({
        "message": result.message.as_deref().map(printable),
        "diagnosis": result.diagnosis.iter().map(|finding| [printable_line(&finding.fault), printable(&finding.message)]).collect::<Vec<_>>(),
        "cases": result.cases.iter().map(case).collect::<Vec<_>>(),
    })
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (report, rows) = (view.report, ranked(view));
    let (suite, folder) = (&report.suite, shared_folder(rows.iter().map(|(_, row)| row.name)));
    let cases: Vec<Value> = (0..suite.cases.len()).map(|place| case_data(view, place)).collect();
    let submissions: io::Result<Vec<String>> =
        rows.iter().map(|(_, row)| json::for_page(&row.result.map(submission_data))).collect();
    let members =
        |name: &str| suite.cases.iter().filter(|case| crate::model::Group::of_case(&case.name) == name).count();
    let accepted = rows.iter().filter(|(_, row)| row.status == "AC").count();
    let page = Page {
        title: printable_line(if folder.is_empty() { "Results" } else { folder.trim_end_matches('/') }),
        facts: vec![
            format!(
                "{accepted} of {} accepted",
                counted(rows.len(), if view.by_folder { "student" } else { "submission" })
            ),
            format!("{}, {} points", counted(suite.cases.len(), "case"), score_text(report.max_score)),
            format!(
                "{}, {}",
                format_time(Duration::from_millis(report.settings.time_limit_ms)),
                format_size(report.settings.memory_limit_kib.saturating_mul(1024))
            ),
            format!("sandbox: {}", printable_line(&report.sandbox)),
        ],
        unfinished: report.partial.then_some(report.unfinished.len()),
        name_title: if view.by_folder { "Best file" } else { "Submission" },
        groups: suite
            .groups
            .iter()
            .map(|group| (printable_line(group_title(&group.name)), members(&group.name)))
            .collect(),
        cases: suite.cases.iter().map(|case| printable_line(&case.name)).collect(),
        lines: rows.iter().map(|(rank, row)| line(*rank, row, folder, suite.cases.len())).collect(),
        faults: common_faults(rows.iter().map(|(_, row)| row))
            .into_iter()
            .map(|(fault, count, sentence)| (printable_line(fault), count, printable_line(sentence)))
            .collect(),
        passed_over: report.passed_over.iter().map(|path| printable_line(path)).collect(),
        data: format!("{{\"cases\":{},\"submissions\":[{}]}}", json::for_page(&cases)?, submissions?.join(",")),
    };
    page.write_into(out)
}
